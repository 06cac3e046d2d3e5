package archive

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const (
	pollInterval = time.Second
	// restFactor keeps the upkeep of a busy server's archive to a tenth of one core.
	restFactor      = 9
	maxRest         = 10 * time.Second
	uploadLifetime  = 24 * time.Hour
	chunksPerDelete = 2
)

// run does the archive's work in the background until ctx ends. Every process
// that serves runs it.
func (s *Service) run(ctx context.Context) {
	for rest := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-time.After(rest):
		}
		began := time.Now()
		s.core.Report("archive", jobs.Safely(func() error { return s.Work(ctx) }))
		rest = min(max(pollInterval, restFactor*time.Since(began)), maxRest)
	}
}

func (s *Service) nudge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Work runs the imports that nobody is running, and brings the index up to date.
func (s *Service) Work(ctx context.Context) error {
	s.working.Lock()
	defer s.working.Unlock()
	open, err := archivedb.OpenImports(s.db.Read(ctx))
	if err != nil {
		return err
	}
	now, err := s.db.Now(ctx)
	if err != nil {
		return err
	}
	isHeld := func(job *archivedb.Import) bool { return job.HeldUntil > now.Wall }
	for _, job := range open {
		if !isHeld(job) {
			if err := s.resumeImport(ctx, job.ID); err != nil {
				return err
			}
		}
	}
	// A running import indexes whole segments, which is far less writing than following it.
	if slices.ContainsFunc(open, isHeld) {
		return nil
	}
	if err := s.catchUp(ctx); err != nil {
		return err
	}
	return s.tidy(ctx)
}

// catchUp makes every finished and imported game searchable.
func (s *Service) catchUp(ctx context.Context) error {
	if err := s.finishWithdrawals(ctx); err != nil {
		return err
	}
	if err := s.admitPlayed(ctx); err != nil {
		return err
	}
	return s.indexStored(ctx)
}

// tidy deletes what is no longer wanted, and merges the index.
func (s *Service) tidy(ctx context.Context) error {
	for _, step := range []func(context.Context) (bool, error){s.finishDeletion, s.purgeRemoved, s.deleteSpentChunks, s.mergeVolume} {
		for more := true; more; {
			var err error
			if more, err = step(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) deleteSpentChunks(ctx context.Context) (bool, error) {
	now, err := s.db.Now(ctx)
	if err != nil {
		return false, err
	}
	chunks, err := archivedb.SpentImportChunks(s.db.Read(ctx), now.Wall.Add(-uploadLifetime), chunksPerDelete)
	if err != nil || len(chunks) == 0 {
		return false, err
	}
	return true, s.write(ctx, func(tx *storage.Tx) error { return archivedb.DeleteImportChunks(tx, chunks) })
}
