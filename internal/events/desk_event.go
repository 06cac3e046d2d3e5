package events

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const maxOrganisers = 20

var announcing = limits.Rate{Name: "announcement", Burst: 20, Every: time.Minute}

// Pause stops every clock and all pairing.
func (s *Service) Pause(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := cmp.Or(c.require(storage.Active), c.log(storage.DeskAct{Act: actPaused, Text: reason})); err != nil {
			return err
		}
		c.row.Status, c.row.PausedAt = storage.Paused, c.tx.Now.Play
		return c.withOpenMatches(s.pauseMatch)
	})
}

// Resume undoes Pause. An arena's end and a league's dates move by its length.
func (s *Service) Resume(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if c.row.Status == storage.Active {
			return fault.Conflict("tournament_not_paused")
		}
		if err := cmp.Or(c.require(storage.Paused), c.log(storage.DeskAct{Act: actResumed, Text: reason})); err != nil {
			return err
		}
		pause := c.tx.Now.Play.Sub(c.row.PausedAt)
		if c.row.Status, c.row.PausedAt = storage.Active, 0; c.row.EndsAt != 0 {
			c.row.EndsAt = c.row.EndsAt.Add(pause)
		}
		if err := c.scheduleArenaEnd(); err != nil {
			return err
		}
		if err := c.postpone(c.openPairings(), pause); err != nil {
			return err
		}
		return c.withOpenMatches(s.resumeMatch)
	})
}

func (c *change) withOpenMatches(act func(*storage.Tx, *storage.Match) error) error {
	for _, p := range c.openPairings() {
		if err := c.withMatch(p, act); err != nil {
			return err
		}
	}
	return nil
}

// pauseMatch also keeps a league match that has not begun from beginning.
func (s *Service) pauseMatch(tx *storage.Tx, m *storage.Match) error {
	if m.Status != storage.Pending {
		return s.play.Pause(tx, m)
	}
	m.Terms.Held = true
	return s.play.SaveMatch(tx, m)
}

func (s *Service) resumeMatch(tx *storage.Tx, m *storage.Match) error {
	if m.Terms.Held && m.Status == storage.Pending {
		return s.play.Begin(tx, m)
	}
	return s.play.Resume(tx, m)
}

// Finish ends an event early, or at a dead end: nothing more is paired, and the
// standings are final once the matches under way are over.
func (s *Service) Finish(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.FinishIn(ctx, actor, id, reason, 0)
}

// FinishIn is Finish, unless a round has been published after the one given.
func (s *Service) FinishIn(ctx context.Context, actor auth.Actor, id, reason string, round int) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := cmp.Or(c.require(storage.Active), c.pass([]Guard{SawRound(round)})); err != nil {
			return err
		}
		if c.row.Closed {
			return errUnchanged
		}
		if err := c.log(storage.DeskAct{Act: actClosed, Text: reason}); err != nil {
			return err
		}
		c.row.Closed = true
		matches := c.matches()
		err := c.withOpenMatches(func(_ *storage.Tx, m *storage.Match) error {
			if m.Status != storage.Pending {
				return nil
			}
			return c.void(matches[m.ID])
		})
		if err != nil {
			return err
		}
		return c.voidLoneByes()
	})
}

// voidLoneByes takes back the byes of a last round whose every board was called
// off, since they would score in a round that nobody played.
func (c *change) voidLoneByes() error {
	var byes []*storage.Pairing
	last := c.lastRound()
	for _, p := range c.pairings {
		switch {
		case p.Voided || p.Round != last || p.Stage.NeedsWinner():
		case p.SecondID != "":
			return nil
		default:
			byes = append(byes, p)
		}
	}
	for _, p := range byes {
		if err := c.void(p); err != nil {
			return err
		}
	}
	return nil
}

// Cancel calls the event off. What was played stays on record.
func (s *Service) Cancel(ctx context.Context, actor auth.Actor, id, reason string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		return c.cancel(reason)
	})
}

func (c *change) cancel(reason string) error {
	if err := cmp.Or(c.requireUnfinished(), c.log(storage.DeskAct{Act: actCancelled, Text: reason})); err != nil {
		return err
	}
	for _, p := range c.openPairings() {
		if err := c.void(p); err != nil {
			return err
		}
	}
	if err := c.voidLoneByes(); err != nil {
		return err
	}
	c.row.Status, c.row.FinishedAt = storage.Cancelled, c.tx.Now.Wall
	c.row.Draft, c.row.DraftEdited, c.row.Attention = nil, false, ""
	return c.notifyEntrants("tournament_cancelled")
}

// Announce publishes a message, and tells the entrants.
func (s *Service) Announce(ctx context.Context, actor auth.Actor, id, text string) error {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := fault.CheckText("text", text, 1, MaxAnnouncement); err != nil {
			return err
		}
		if err := s.Limits.Take(c.tx, announcing, actor.PlayerID); err != nil {
			return err
		}
		return cmp.Or(c.log(storage.DeskAct{Act: actAnnounced, Text: text}), c.notifyEntrants("tournament_announcement"))
	})
}

// RenewInvitation replaces the invitation code. Those who have entered stay.
func (s *Service) RenewInvitation(ctx context.Context, actor auth.Actor, id string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		c.row.InvitationCode = ids.Random(invitationLength)
		return c.requireUnfinished()
	})
}

// AddOrganiser lets another account do everything at the desk but choose organisers.
func (s *Service) AddOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if !mayOwn(actor, c.row) {
			return fault.Forbidden("not_owner")
		}
		player, err := c.tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		organisers, err := c.tx.Organisers(id)
		switch {
		case err != nil:
			return err
		case player.Kind != storage.Account || player.Suspended:
			return fault.Invalid("username", "organiser_needs_account")
		case mayOrganise(auth.Actor{PlayerID: player.ID}, organisers):
			return errUnchanged
		case len(organisers) >= maxOrganisers:
			return fault.Conflict("too_many_organisers", "Max", maxOrganisers)
		}
		if err := c.tx.Insert(&storage.Organiser{TournamentID: id, PlayerID: player.ID}); err != nil {
			return err
		}
		return cmp.Or(c.log(storage.DeskAct{Act: actOrganiserAdded, PlayerID: player.ID}),
			c.notify(storage.Notice{Code: "tournament_organiser", Link: deskOf(id)}, player.ID))
	})
}

// RemoveOrganiser undoes AddOrganiser. A co-organiser may also step down.
func (s *Service) RemoveOrganiser(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		player, err := c.tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		organisers, err := c.tx.Organisers(id)
		switch {
		case err != nil:
			return err
		case !mayOwn(actor, c.row) && player.ID != actor.PlayerID:
			return fault.Forbidden("not_owner")
		case player.ID == c.row.OwnerID:
			return fault.Conflict("owner_stays")
		case !mayOrganise(auth.Actor{PlayerID: player.ID}, organisers):
			return errUnchanged
		}
		return cmp.Or(c.log(storage.DeskAct{Act: actOrganiserRemoved, PlayerID: player.ID}),
			c.tx.Delete(&storage.Organiser{TournamentID: id, PlayerID: player.ID}))
	})
}
