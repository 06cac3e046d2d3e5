package events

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
func (s *Service) timeRematch(ctx context.Context, d *decision) error {
	for _, p := range slices.Backward(d.from.pairings) {
		if !d.rematch.Has(p.FirstID) && !d.rematch.Has(p.SecondID) {
			continue
		}
		last, err := s.DB.Read(ctx).Match(p.MatchID)
		if err != nil {
			return err
		}
		if due := last.FinishedAt.Add(rematchWait); s.DB.Estimate().Wall < due {
			return s.DB.Write(ctx, func(tx *storage.Tx) error { return s.Jobs.Schedule(tx, advanceJob, p.TournamentID, due) })
		}
		d.step.Due = append(d.step.Due, d.rematch)
		break
	}
	return nil
}

// endArena closes an arena, or waits on if a pause or an outage has moved its end.
func (s *Service) endArena(ctx context.Context, id string) error {
	return s.act(ctx, auth.Actor{}, id, func(c *change) error {
		switch {
		case c.row.Status != storage.Active || c.row.Closed:
			return errUnchanged
		case c.tx.Now.Play < c.row.EndsAt:
			return c.scheduleArenaEnd()
		}
		c.row.Closed = true
		return nil
	})
}

func (c *change) scheduleArenaEnd() error {
	if c.row.EndsAt == 0 {
		return nil
	}
	return c.service.Jobs.Schedule(c.tx, arenaEndJob, c.row.ID, c.tx.Now.WallAt(c.row.EndsAt))
}
