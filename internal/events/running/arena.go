package running

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
)

// rematchWait gives someone else the time to join, and either player the time to take a break.
const rematchWait = 10 * time.Second

// timeRematch makes a decision's rematch due if its players have waited long
// enough, and otherwise stores a job for when they will have.
func (s *Runner) timeRematch(ctx context.Context, d *decision) error {
	for _, p := range slices.Backward(d.from.Pairings) {
		if !d.rematch.Has(p.FirstID) && !d.rematch.Has(p.SecondID) {
			continue
		}
		last, err := s.DB.Read(ctx).Match(p.MatchID)
		if err != nil {
			return err
		}
		if due := last.FinishedAt.Add(rematchWait); s.DB.Estimate().Wall < due {
			return s.DB.Write(ctx, func(tx *storage.Tx) error { return s.Jobs.Schedule(tx, AdvanceJob, p.TournamentID, due) })
		}
		d.step.Due = append(d.step.Due, d.rematch)
		break
	}
	return nil
}

// endArena closes an arena, or waits on if a pause or an outage has moved its end.
func (s *Runner) endArena(ctx context.Context, id string) error {
	return s.Act(ctx, auth.Actor{}, id, func(c *Change) error {
		switch {
		case c.Row.Status != storage.Active || c.Row.Closed:
			return ErrUnchanged
		case c.Tx.Now.Play < c.Row.EndsAt:
			return c.ScheduleArenaEnd()
		}
		c.Row.Closed = true
		return nil
	})
}

// ScheduleArenaEnd stores the job that closes an event with a running time.
func (c *Change) ScheduleArenaEnd() error {
	if c.Row.EndsAt == 0 {
		return nil
	}
	return c.Runner.Jobs.Schedule(c.Tx, arenaEndJob, c.Row.ID, c.Tx.Now.WallAt(c.Row.EndsAt))
}
