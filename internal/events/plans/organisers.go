package plans

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/festivaldb"
)

// ForgetPlayer drops a deleted account's clubs and its place among organisers.
// A co-organiser inherits its events; one that is left without any, and cannot
// finish by itself, is cancelled. It may be called again.
func (s *Service) ForgetPlayer(ctx context.Context, playerID string) error {
	return s.ActOnEach(ctx, playerID, storage.Reader.TournamentsNaming, func(c *running.Change) error {
		if entry := c.Entry(playerID); entry != nil {
			entry = c.EditEntry(entry)
			entry.Club, entry.Category = "", ""
		}
		heirs, err := c.Tx.Organisers(c.Row.ID)
		err = cmp.Or(err, c.Tx.Delete(&storage.Organiser{TournamentID: c.Row.ID, PlayerID: playerID}))
		heirs = slices.DeleteFunc(heirs, func(p *storage.Player) bool { return p.Kind != storage.Account || p.ID == playerID })
		switch {
		case err != nil || c.Row.OwnerID != playerID:
			return err
		case len(heirs) > 0:
			c.Row.OwnerID = heirs[0].ID
		case !c.Row.Status.Over() && needsOrganiser(c.State):
			return c.Cancel("")
		}
		return nil
	})
}

func needsOrganiser(s *state.State) bool {
	return s.Plan.OverTheBoard || s.Plan.ManualRounds || s.Row.Attention != "" || s.Row.Status == storage.Paused ||
		s.Row.Status == storage.Pending && s.Row.StartsAt == 0
}

const maxOrganisers = 20

// RenewInvitation replaces the invitation code. Those who have entered stay.
func (s *Service) RenewInvitation(ctx context.Context, actor auth.Actor, id string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		c.Row.InvitationCode = ids.Random(invitationLength)
		return c.RequireUnfinished()
	})
}

// AddOrganiser lets another account do everything at the desk but choose organisers.
func (s *Service) AddOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		if !state.MayOwn(actor, c.Row) {
			return fault.Forbidden("not_owner")
		}
		player, err := c.Tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		organisers, err := c.Tx.Organisers(id)
		switch {
		case err != nil:
			return err
		case player.Kind != storage.Account || player.Suspended:
			return fault.Invalid("username", "organiser_needs_account")
		case player.PupilOf != "":
			return fault.Invalid("username", "not_for_pupils")
		case state.MayOrganise(auth.Actor{PlayerID: player.ID}, organisers):
			return running.ErrUnchanged
		case len(organisers) >= maxOrganisers:
			return fault.Conflict("too_many_organisers", "Max", maxOrganisers)
		}
		if err := c.Tx.Insert(&storage.Organiser{TournamentID: id, PlayerID: player.ID}); err != nil {
			return err
		}
		if err := c.Log(storage.DeskAct{Act: events.ActOrganiserAdded, PlayerID: player.ID}); err != nil {
			return err
		}
		return c.Notify(storage.Notice{Code: "tournament_organiser", Link: events.DeskPath(id)}, player.ID)
	})
}

// RemoveOrganiser undoes AddOrganiser. A co-organiser may also step down.
func (s *Service) RemoveOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		player, err := c.Tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		organisers, err := c.Tx.Organisers(id)
		switch {
		case err != nil:
			return err
		case !state.MayOwn(actor, c.Row) && player.ID != actor.PlayerID:
			return fault.Forbidden("not_owner")
		case player.ID == c.Row.OwnerID:
			return fault.Conflict("owner_stays")
		case !state.MayOrganise(auth.Actor{PlayerID: player.ID}, organisers):
			return running.ErrUnchanged
		}
		if role, err := c.Tx.Role(c.Row.ClubID, player.ID); err != nil || role == storage.Officer {
			return cmp.Or(err, error(fault.Conflict("officer_stays", "Name", player.Handle)))
		}
		if stays, err := festivaldb.OrganisesSection(c.Tx, player.ID, id); err != nil || stays {
			return cmp.Or(err, error(fault.Conflict("festival_organiser_stays", "Name", player.Handle)))
		}
		if err := c.Log(storage.DeskAct{Act: events.ActOrganiserRemoved, PlayerID: player.ID}); err != nil {
			return err
		}
		return c.Tx.Delete(&storage.Organiser{TournamentID: id, PlayerID: player.ID})
	})
}
