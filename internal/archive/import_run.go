package archive

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const (
	// importLease is how long an import may be silent before another process carries it on.
	importLease       = 30 * time.Second
	maxImportAttempts = 10
	gamesPerWrite     = 200
	bytesPerWrite     = 512 << 10
)

// errStopped means that an import is no longer this worker's: it was cancelled,
// its collection was deleted, or another process took it over.
var errStopped = errors.New("the import was stopped")

// An importRun is one worker's turn at an import.
type importRun struct {
	*Service
	job    archivedb.Import // as last stored
	file   *chunkReader
	reader *pdn.Reader
	pace   *pace
}

// resumeImport takes an import that nobody holds, and runs it from where it had got to.
func (s *Service) resumeImport(ctx context.Context, id string) error {
	var job *archivedb.Import
	err := s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) (err error) {
		if job, err = archivedb.FindImport(tx, id); err != nil {
			return err
		}
		if job.Status.Over() || job.HeldUntil > tx.Now.Wall {
			return errStopped
		}
		hold(job, tx)
		return tx.Update(job)
	})
	if errors.Is(err, errStopped) || fault.Is(err, "not_found") {
		return nil
	} else if err != nil {
		return err
	}
	return s.runImport(ctx, job, func(*archivedb.Import) {})
}

func hold(job *archivedb.Import, tx *storage.Tx) {
	job.Status, job.Worker, job.HeldUntil = storage.Active, ids.New(), tx.Now.Wall.Add(importLease)
	job.Attempts++
}

func (s *Service) runImport(ctx context.Context, job *archivedb.Import, progress func(*archivedb.Import)) error {
	run := &importRun{Service: s, job: *job, file: &chunkReader{source: s.db.Read(ctx), importID: job.ID}, pace: s.newPace(gamesPerWrite)}
	run.reader = pdn.NewReader(run.file)
	run.reader.Strict = job.Strict
	if variant, err := engine.ParseVariant(job.Variant); err == nil {
		run.reader.Variant = &variant
	}
	err := run.all(ctx, progress)
	if err == nil || errors.Is(err, errStopped) {
		return nil
	}
	// Letting go spares the next worker the wait for the lease.
	release := run.update(context.WithoutCancel(ctx), func(_ *storage.Tx, _ *archivedb.ArchiveState, job *archivedb.Import) error {
		job.HeldUntil = 0
		return nil
	})
	return errors.Join(err, release)
}

func (r *importRun) all(ctx context.Context, progress func(*archivedb.Import)) error {
	if r.job.Attempts > maxImportAttempts {
		return r.finish(ctx, "internal")
	}
	// The file may hold a game that has only just ended here.
	if err := r.admitPlayed(ctx); err != nil {
		return err
	}
	for r.reader.Number() < r.job.GamesRead() {
		if err := r.reader.Skip(); err != nil && !isRefusal(err) {
			return err
		}
	}
	for {
		entries, end := r.readEntries()
		failure := ""
		switch {
		case errors.Is(end, pdn.ErrNoGames):
			failure = "no_games"
		case errors.Is(end, errTooManyGames):
			failure = "too_many_games"
		case end != nil && !errors.Is(end, io.EOF):
			return end
		}
		if err := r.store(ctx, entries); errors.Is(err, errOverQuota) {
			return r.finish(ctx, "over_quota")
		} else if err != nil {
			return err
		}
		if progress(&r.job); end != nil {
			return r.finish(ctx, failure)
		}
		if err := r.indexFullSegment(ctx); err != nil {
			return err
		}
	}
}

// indexFullSegment also lets in the games that have ended here meanwhile.
func (r *importRun) indexFullSegment(ctx context.Context) error {
	state, err := archivedb.ReadArchiveState(r.db.Read(ctx))
	if err != nil || state.Stored/index.SegmentSize == state.Indexed/index.SegmentSize {
		return err
	}
	return r.catchUp(ctx)
}

// finish ends the import only once its games can be searched for.
func (r *importRun) finish(ctx context.Context, failure string) error {
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	return r.update(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState, job *archivedb.Import) error {
		job.Status, job.Failure, job.FinishedAt = storage.Finished, failure, tx.Now.Wall
		return nil
	})
}

// update changes the import if it is still this worker's, and renews the lease.
func (r *importRun) update(
	ctx context.Context, change func(*storage.Tx, *archivedb.ArchiveState, *archivedb.Import) error,
) error {
	var job *archivedb.Import
	err := r.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) (err error) {
		if job, err = archivedb.FindImport(tx, r.job.ID); err != nil {
			return err
		}
		// A database that went back has fewer games read than this worker has.
		if job.Worker != r.job.Worker || job.Status.Over() || job.GamesRead() != r.job.GamesRead() {
			return errStopped
		}
		job.HeldUntil = tx.Now.Wall.Add(importLease)
		if err := change(tx, state, job); err != nil {
			return err
		}
		return tx.Update(job)
	})
	if fault.Is(err, "not_found") {
		return errStopped
	} else if err == nil {
		r.job = *job
	}
	return err
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*pdn.Error](err)
	return refused
}
