package series

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

var creations = limits.Rate{Name: "series", Burst: 10, Every: 5 * time.Minute}

// RequireKeeper refuses an actor who may not change a series, or add to it.
func RequireKeeper(r storage.Reader, actor auth.Actor, id string) error {
	row, err := r.Series(id)
	if err != nil {
		return err
	}
	return requireKeeper(r, actor, row)
}

func requireKeeper(r storage.Reader, actor auth.Actor, row *storage.Series) error {
	if row.ClubID != "" {
		return clubs.RequireOfficer(r, actor, row.ClubID)
	}
	if err := actor.Require(auth.ScopeOrganise); err != nil || actor.PlayerID == row.OwnerID || actor.RequireAdmin() == nil {
		return err
	}
	return fault.Forbidden("not_series_keeper")
}

// Create makes a series, of a club or of the actor's own.
func (s *Service) Create(ctx context.Context, actor auth.Actor, terms SeriesTerms) (Series, error) {
	row := &storage.Series{ID: ids.New(), ClubID: terms.ClubID, OwnerID: actor.PlayerID}
	err := cmp.Or(actor.Require(auth.ScopeOrganise), fault.CheckLine("club_id", terms.ClubID, 0, 100), terms.applyTo(row))
	if err != nil {
		return Series{}, err
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := requireKeeper(tx.Reader, actor, row); err != nil {
			return err
		}
		owned, err := tx.CountSeriesOwnedBy(actor.PlayerID)
		if err = cmp.Or(err, s.Limits.Quota("series", owned, maxOwned)); err != nil {
			return err
		}
		if err := s.Limits.Take(tx, creations, actor.PlayerID); err != nil {
			return err
		}
		row.CreatedAt = tx.Now.Wall
		return tx.Insert(row)
	})
	if err != nil {
		return Series{}, err
	}
	return s.Get(ctx, actor, row.ID)
}

// Update replaces the terms of a series, unless it has changed since the version seen. Version 0 is any.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id string, terms SeriesTerms, seen int64) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockSeries(id)
		if err != nil {
			return err
		}
		switch err := requireKeeper(tx.Reader, actor, row); {
		case err != nil:
			return err
		case seen != 0 && seen != row.Version:
			return fault.Conflict("series_changed")
		case terms.ClubID != "" && terms.ClubID != row.ClubID:
			return fault.Invalid("club_id", "series_club_fixed")
		}
		if err := terms.applyTo(row); err != nil {
			return err
		}
		return tx.Update(row)
	})
}

// Delete removes a series. Its tournaments stay.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, id string) error {
	r := s.DB.Read(ctx)
	if err := RequireKeeper(r, actor, id); err != nil {
		return err
	}
	links, err := r.SeriesEvents(storage.SeriesEvent{SeriesID: id})
	if err != nil {
		return err
	}
	for _, link := range links {
		if err := s.Write(ctx, auth.Actor{}, link.TournamentID, func(c *running.Change) error { return leave(c, id) }); err != nil {
			return err
		}
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockSeries(id)
		if err != nil {
			return err
		}
		if err := tx.DeleteSeriesEvents(storage.SeriesEvent{SeriesID: id}); err != nil {
			return err
		}
		return tx.Delete(row)
	})
}
