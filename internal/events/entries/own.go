package entries

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// WithdrawEverywhere takes a suspended or deleted account out of every
// unfinished tournament. It may be called again.
func (s *Service) WithdrawEverywhere(ctx context.Context, playerID string) error {
	return s.ActOnEach(ctx, playerID, storage.Reader.UnfinishedTournamentsOf, func(c *running.Change) error {
		switch entry := c.Entry(playerID); {
		case c.Row.Status.Over():
		case c.HasTeams() && hasTeamPart(c.State, playerID):
			return leaveTeams(c, playerID)
		case entry != nil && state.TakesPart(entry):
			return leave(c, c.EditEntry(entry))
		}
		return running.ErrUnchanged
	})
}

// actOnOwnPart runs a player's act on an unfinished tournament: on their entry or, in a team event, on their teams.
func (s *Service) actOnOwnPart(
	ctx context.Context, actor auth.Actor, id string,
	alone func(*running.Change, *storage.Entry) error, inTeams func(*running.Change, string) error,
) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	return s.Act(ctx, actor, id, func(c *running.Change) error {
		entry := c.Entry(actor.PlayerID)
		if (entry == nil || !state.TakesPart(entry)) && !hasTeamPart(c.State, actor.PlayerID) {
			return fault.Conflict("not_entered")
		}
		if err := c.RequireUnfinished(); err != nil {
			return err
		}
		if c.HasTeams() {
			return inTeams(c, actor.PlayerID)
		}
		return alone(c, c.EditEntry(entry))
	})
}

// Leave takes back the actor's entry or, after the draw, withdraws them. A team's player or captain leaves the team.
func (s *Service) Leave(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnPart(ctx, actor, id, leave, leaveTeams)
}

func leave(c *running.Change, entry *storage.Entry) error {
	if err := remove(c, entry); err != nil || entry.State != storage.EntryDrawn {
		return err
	}
	return logExit(c, entry, storage.DeskAct{Act: events.ActWithdrawn})
}

// CheckIn says that the actor, or their team, is there for the draw.
func (s *Service) CheckIn(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnPart(ctx, actor, id, checkIn, func(c *running.Change, playerID string) error {
		for _, team := range c.TeamsOf(playerID) {
			if err := checkIn(c, c.EditEntry(team)); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkIn(c *running.Change, entry *storage.Entry) error {
	if !c.CheckInOpen(c.Tx.Now.Wall) {
		return fault.Conflict("check_in_closed")
	}
	entry.CheckedIn = true
	return nil
}

// SetPaused takes the actor out of an arena's pairing, or puts them back. A
// match that they are playing goes on.
func (s *Service) SetPaused(ctx context.Context, actor auth.Actor, id string, paused bool) error {
	return s.actOnOwnPart(ctx, actor, id,
		func(c *running.Change, entry *storage.Entry) error { return setPaused(c, entry, paused) },
		func(c *running.Change, _ string) error { return c.RefusePause() })
}

func setPaused(c *running.Change, entry *storage.Entry, paused bool) error {
	entry.Paused = paused
	return c.RefusePause()
}

// remove takes an entrant out. After the draw, the next advance deals with their matches.
func remove(c *running.Change, entry *storage.Entry) error {
	if entry.State == storage.EntryMember {
		return dropMember(c, entry)
	}
	if entry.State != storage.EntryDrawn {
		disband(c, entry)
		entry.State, entry.Seed, entry.CheckedIn = storage.EntryLeft, 0, false
		return FillPlaces(c)
	}
	entrant, err := c.Event().Withdraw(entry.PlayerID)
	entry.Departure = entrant.Exit
	return err
}

// bringBack returns an entrant who withdrew from an arena or a Swiss.
func bringBack(c *running.Change, entry *storage.Entry, reason string) error {
	if _, err := c.Event().Return(entry.PlayerID); err != nil {
		return fault.Conflict("no_return")
	}
	entry.Departure, entry.Paused = "", false
	return c.Log(storage.DeskAct{Act: events.ActReturned, PlayerID: entry.PlayerID, Text: reason})
}
