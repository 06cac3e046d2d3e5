package play

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/storage"
)

// The sweep reads the deadlines that are near, whichever process set them. A
// timer then meets each one on time.
const (
	sweepEvery = time.Second
	horizon    = 2500 * time.Millisecond
)

// deadlines are those within the horizon, by game.
type deadlines struct {
	mu      *sync.Mutex
	near    map[string]instant.Play
	changed chan struct{}
}

func newDeadlines() deadlines {
	return deadlines{mu: &sync.Mutex{}, near: map[string]instant.Play{}, changed: make(chan struct{}, 1)}
}

func (d deadlines) note(gameID string, at, now instant.Play) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if at == 0 || at.Sub(now) > horizon {
		delete(d.near, gameID)
		return
	}
	d.near[gameID] = at
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// takeDue removes the games that are due, and says how long the next one has.
func (d deadlines) takeDue(now instant.Play) (due []string, wait time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	wait = time.Hour
	for gameID, at := range d.near {
		if at <= now {
			due = append(due, gameID)
			delete(d.near, gameID)
		} else {
			wait = min(wait, at.Sub(now))
		}
	}
	return due, wait
}

func (s *Service) keepTime(ctx context.Context) {
	for {
		due, wait := s.deadlines.takeDue(s.DB.Estimate().Play)
		if len(due) > 0 {
			s.Report("deadlines", jobs.Safely(func() error { return s.expire(ctx, due...) }))
			continue
		}
		select {
		case <-ctx.Done():
			return
		case <-s.deadlines.changed:
		case <-time.After(wait):
		}
	}
}

func (s *Service) sweep(ctx context.Context) error {
	now, err := s.DB.Now(ctx)
	if err != nil {
		return err
	}
	near, err := s.DB.Read(ctx).DeadlinesUntil(now.Play.Add(horizon))
	var overdue []string
	for _, game := range near {
		if game.Deadline <= now.Play {
			overdue = append(overdue, game.ID)
		} else {
			s.deadlines.note(game.ID, game.Deadline, now.Play)
		}
	}
	if len(overdue) == 0 {
		return err
	}
	return s.expire(ctx, overdue...)
}

// expire ends those of the games whose deadline has passed.
func (s *Service) expire(ctx context.Context, gameIDs ...string) error {
	// A fresh beat proves that the service was up when the time ran out.
	now, err := s.DB.Beat(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for _, gameID := range gameIDs {
		err := s.withGame(ctx, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
			switch {
			case g.Deadline == 0 || g.Deadline > min(now.Play, tx.Now.Play):
				s.deadlines.note(g.ID, g.Deadline, tx.Now.Play)
				return nil
			case g.RunsFrom == 0:
				return s.noShow(tx, m, g)
			}
			return s.flagFall(tx, m, g)
		})
		if err != nil && fault.From(err).Kind == fault.KindUnavailable {
			return err
		}
		if !fault.Is(err, "not_found") { // Its tournament may have been deleted.
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// refuseLate answers an act that came after the deadline, once that has taken effect.
func (s *Service) refuseLate(ctx context.Context, gameID string) error {
	if err := s.expire(ctx, gameID); err != nil {
		return err
	}
	game, err := s.DB.Read(ctx).Game(gameID)
	if err == nil && game.Status.Over() {
		return fault.Conflict("game_over")
	}
	// An outage or an arbiter has just given the time back.
	return cmp.Or[error](err, fault.Unavailable(errLate))
}
