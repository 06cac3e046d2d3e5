package archive

import (
	"context"
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// write is a transaction after which SQLite's one writer is left to live games
// for as long as it was held.
func (s *Service) write(ctx context.Context, change func(*storage.Tx) error) error {
	var began time.Time
	err := s.db.Write(ctx, func(tx *storage.Tx) error {
		began = time.Now()
		return change(tx)
	})
	if err == nil && !s.db.Postgres() {
		time.Sleep(min(time.Since(began), time.Second))
	}
	return err
}

// change is write for a change to the archive, which takes its turn among all processes.
func (s *Service) change(ctx context.Context, change func(*storage.Tx, *archivedb.ArchiveState) error) error {
	return s.write(ctx, func(tx *storage.Tx) error {
		state, err := archivedb.LockArchive(tx)
		if err != nil {
			return err
		}
		return change(tx, state)
	})
}

// longPiece is the time beyond which a job's next transaction takes on less.
const longPiece = 20 * time.Millisecond

// A pace is how many items a long job takes to a transaction. What one costs depends on
// the machine, on the games' length and on their copies, so on SQLite it goes by the last.
type pace struct{ items, least, most int }

func (s *Service) newPace(most int) *pace {
	if s.db.Postgres() {
		return &pace{most, most, most}
	}
	return &pace{max(1, most/8), 1, most}
}

// since is told when the work of a transaction began, as that ends.
func (p *pace) since(began time.Time) {
	if time.Since(began) > longPiece {
		p.items = max(p.least, p.items/2)
	} else {
		p.items = min(p.most, 2*p.items)
	}
}

// inPieces changes the archive for a list of items, up to most of them to a transaction.
func inPieces[T any](
	ctx context.Context, s *Service, items []T, most int, change func(*storage.Tx, *archivedb.ArchiveState, []T) error,
) error {
	for pace := s.newPace(most); len(items) > 0; {
		some := items[:min(pace.items, len(items))]
		err := s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
			defer pace.since(time.Now())
			return change(tx, state, some)
		})
		if err != nil {
			return err
		}
		items = items[len(some):]
	}
	return nil
}
