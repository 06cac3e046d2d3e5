package festivals

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/festivaldb"
)

const (
	maxOwned      = 100
	maxOrganisers = 20
)

var creations = limits.Rate{Name: "festival", Burst: 10, Every: 5 * time.Minute}

// FestivalTerms are what its organisers write of a festival.
type FestivalTerms struct {
	Name        string `json:"name" doc:"Up to 100 characters."`
	Description string `json:"description,omitempty" doc:"Plain text, up to 5,000 characters."`
}

func (t FestivalTerms) applyTo(row *festivaldb.Festival) error {
	row.Name, row.Description = strings.TrimSpace(t.Name), strings.TrimSpace(strings.ReplaceAll(t.Description, "\r\n", "\n"))
	row.Version++
	return cmp.Or(fault.CheckLine("name", row.Name, 1, events.MaxName), fault.CheckText("description", row.Description, 0, events.MaxDescription))
}

func requireOrganiser(r storage.Reader, actor auth.Actor, id string) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	if _, err := festivaldb.Find(r, id); err != nil {
		return err
	}
	organisers, err := festivaldb.Organisers(r, id)
	if err == nil && !state.MayOrganise(actor, organisers) {
		return fault.Forbidden("not_festival_organiser")
	}
	return err
}

func mayOwn(actor auth.Actor, row *festivaldb.Festival) bool {
	return actor.PlayerID == row.OwnerID || actor.RequireAdmin() == nil
}

// organise runs an organiser's act under the festival's lock.
func (s *Service) organise(ctx context.Context, actor auth.Actor, id string, act func(*storage.Tx, *festivaldb.Festival) error) error {
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		row, err := festivaldb.Lock(tx, id)
		if err = cmp.Or(err, requireOrganiser(tx.Reader, actor, id)); err != nil {
			return err
		}
		return act(tx, row)
	})
}

// Create makes a festival without sections, and returns its id.
func (s *Service) Create(ctx context.Context, actor auth.Actor, terms FestivalTerms) (string, error) {
	row := &festivaldb.Festival{ID: ids.New(), OwnerID: actor.PlayerID}
	if err := cmp.Or(actor.Require(auth.ScopeOrganise), terms.applyTo(row)); err != nil {
		return "", err
	}
	return row.ID, s.DB.Write(ctx, func(tx *storage.Tx) error {
		owned, err := festivaldb.CountOwnedBy(tx, actor.PlayerID)
		if err = cmp.Or(err, s.Limits.Quota("festivals", owned, maxOwned)); err != nil {
			return err
		}
		if err := s.Limits.Take(tx, creations, actor.PlayerID); err != nil {
			return err
		}
		row.CreatedAt = tx.Now.Wall
		if err := tx.Insert(row); err != nil {
			return err
		}
		return tx.Insert(&festivaldb.FestivalOrganiser{FestivalID: row.ID, PlayerID: actor.PlayerID})
	})
}

// Update replaces a festival's terms, unless they have changed since the version seen. Version 0 is any.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id string, terms FestivalTerms, seen int64) error {
	return s.organise(ctx, actor, id, func(tx *storage.Tx, row *festivaldb.Festival) error {
		if seen != 0 && seen != row.Version {
			return fault.Conflict("festival_changed")
		}
		if err := terms.applyTo(row); err != nil {
			return err
		}
		return tx.Update(row)
	})
}

// Delete removes a festival, for its owner. Its sections stay, as tournaments by themselves.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, id string) error {
	return s.organise(ctx, actor, id, func(tx *storage.Tx, row *festivaldb.Festival) error {
		if !mayOwn(actor, row) {
			return fault.Forbidden("not_festival_owner")
		}
		return festivaldb.Delete(tx, row)
	})
}

// AddOrganiser lets another account run the festival and every section.
func (s *Service) AddOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.organise(ctx, actor, id, func(tx *storage.Tx, row *festivaldb.Festival) error {
		if !mayOwn(actor, row) {
			return fault.Forbidden("not_festival_owner")
		}
		if err := fault.CheckLine("username", handle, 1, events.MaxName); err != nil {
			return err
		}
		player, err := tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		organisers, err := festivaldb.Organisers(tx, id)
		switch {
		case err != nil || state.MayOrganise(auth.Actor{PlayerID: player.ID}, organisers):
			return err
		case player.Kind != storage.Account || player.Suspended:
			return fault.Invalid("username", "organiser_needs_account")
		case player.PupilOf != "":
			return fault.Invalid("username", "not_for_pupils")
		case len(organisers) >= maxOrganisers:
			return fault.Conflict("too_many_organisers", "Max", maxOrganisers)
		}
		return tx.Insert(&festivaldb.FestivalOrganiser{FestivalID: id, PlayerID: player.ID})
	})
}

// RemoveOrganiser undoes AddOrganiser. An organiser may also step down.
func (s *Service) RemoveOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.organise(ctx, actor, id, func(tx *storage.Tx, row *festivaldb.Festival) error {
		player, err := tx.PlayerByHandle(handle)
		switch {
		case err != nil:
			return err
		case !mayOwn(actor, row) && player.ID != actor.PlayerID:
			return fault.Forbidden("not_festival_owner")
		case player.ID == row.OwnerID:
			return fault.Conflict("festival_owner_stays")
		}
		return tx.Delete(&festivaldb.FestivalOrganiser{FestivalID: id, PlayerID: player.ID})
	})
}
