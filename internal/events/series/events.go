package series

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// A tournament may count for several series. Its plan names one of them, which a copy joins too.

// SetEvent adds a tournament to a series, which takes an organiser of it, or changes
// its weight. A weight of 0 is 1 for a new one, and otherwise no change.
func (s *Service) SetEvent(ctx context.Context, actor auth.Actor, id, tournamentID string, weight float64) error {
	r := s.DB.Read(ctx)
	err := cmp.Or(RequireKeeper(r, actor, id), r.RequireVisible(actor, tournamentID), checkHundredths("weight", cmp.Or(weight, 1), minWeight, maxWeight))
	if err != nil {
		return err
	}
	return s.Write(ctx, actor, tournamentID, func(c *running.Change) error {
		if err := join(c, id, weight); err != nil {
			return err
		}
		return nameInPlan(c, cmp.Or(c.Plan.SeriesID, id))
	})
}

// RemoveEvent takes a tournament out of a series, for those who keep either.
func (s *Service) RemoveEvent(ctx context.Context, actor auth.Actor, id, tournamentID string) error {
	r := s.DB.Read(ctx)
	if err := cmp.Or(actor.Require(auth.ScopeOrganise), r.RequireVisible(actor, tournamentID)); err != nil {
		return err
	}
	row, err := r.Series(id)
	if err != nil {
		return err
	}
	if err := requireKeeper(r, actor, row); err != nil && state.RequireOrganiser(r, actor, tournamentID) != nil {
		return err
	}
	return s.Write(ctx, actor, tournamentID, func(c *running.Change) error { return leave(c, id) })
}

// followPlan moves a tournament to the series that its plan has come to name.
func followPlan(_ *storage.Tx, c *running.Change) error {
	before, id := c.Before.Plan.SeriesID, c.Plan.SeriesID
	if id == before || id == "" {
		return nil
	}
	if before != "" {
		if err := leave(c, before); err != nil {
			return err
		}
	}
	err := join(c, id, 0)
	if err != nil && slices.Contains([]fault.Kind{fault.KindNotFound, fault.KindConflict, fault.KindForbidden}, fault.From(err).Kind) {
		refusal := fault.From(err)
		refusal.Field = "series_id"
		return refusal
	}
	return err
}

func join(c *running.Change, id string, weight float64) error {
	row, err := c.Tx.LockSeries(id)
	if err != nil {
		return err
	}
	link := storage.SeriesEvent{SeriesID: id, TournamentID: c.Row.ID}
	links, err := c.Tx.SeriesEvents(link)
	if err != nil {
		return err
	}
	if len(links) > 0 {
		link.Weight = cmp.Or(weight, links[0].Weight)
		return c.Tx.Update(&link)
	}
	if err := admit(c, row); err != nil {
		return err
	}
	link.Weight = cmp.Or(weight, 1)
	if err := c.Tx.Insert(&link); err != nil {
		return err
	}
	// It may have finished under a release that kept no placings.
	return storePlacings(c)
}

// admit refuses a tournament that the actor may not add to a series, or for which there is no room.
func admit(c *running.Change, row *storage.Series) error {
	r := c.Tx.Reader
	err := requireKeeper(r, c.Actor, row)
	// Only an organiser can have named the series in the plan.
	if err == nil && c.Plan.SeriesID != row.ID {
		err = state.RequireOrganiser(r, c.Actor, c.Row.ID)
	}
	if err != nil {
		return err
	}
	held, err := r.SeriesEvents(storage.SeriesEvent{SeriesID: row.ID})
	if len(held) >= maxEvents {
		return fault.Conflict("series_full", "Max", maxEvents)
	}
	joined, joinedErr := r.SeriesEvents(storage.SeriesEvent{TournamentID: c.Row.ID})
	if len(joined) >= maxSeriesPerEvent {
		return fault.Conflict("too_many_series", "Max", maxSeriesPerEvent)
	}
	return cmp.Or(err, joinedErr)
}

func leave(c *running.Change, id string) error {
	if err := c.Tx.Delete(&storage.SeriesEvent{SeriesID: id, TournamentID: c.Row.ID}); err != nil || c.Plan.SeriesID != id {
		return err
	}
	return nameInPlan(c, "")
}

func nameInPlan(c *running.Change, id string) (err error) {
	c.Plan.SeriesID = id
	c.Row.Plan, err = json.Marshal(c.Plan)
	return err
}
