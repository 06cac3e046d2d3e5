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
		entry := c.Entry(playerID)
		if !state.TakesPart(entry) || c.Row.Status.Over() {
			return running.ErrUnchanged
		}
		return leave(c, c.EditEntry(entry))
	})
}

// actOnOwnEntry runs an act of someone who takes part in an unfinished tournament.
func (s *Service) actOnOwnEntry(
	ctx context.Context, actor auth.Actor, id string, act func(*running.Change, *storage.Entry) error,
) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	return s.Act(ctx, actor, id, func(c *running.Change) error {
		entry := c.Entry(actor.PlayerID)
		if entry == nil || !state.TakesPart(entry) {
			return fault.Conflict("not_entered")
		}
		if err := c.RequireUnfinished(); err != nil {
			return err
		}
		return act(c, c.EditEntry(entry))
	})
}

// Leave takes back the actor's entry or, after the draw, withdraws them.
func (s *Service) Leave(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnEntry(ctx, actor, id, leave)
}

func leave(c *running.Change, entry *storage.Entry) error {
	if err := remove(c, entry); err != nil || entry.State != storage.EntryDrawn {
		return err
	}
	return logExit(c, entry, storage.DeskAct{Act: events.ActWithdrawn})
}

// CheckIn says that the actor is there for the draw.
func (s *Service) CheckIn(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnEntry(ctx, actor, id, func(c *running.Change, entry *storage.Entry) error {
		if !c.CheckInOpen(c.Tx.Now.Wall) {
			return fault.Conflict("check_in_closed")
		}
		entry.CheckedIn = true
		return nil
	})
}

// SetPaused takes the actor out of an arena's pairing, or puts them back. A
// match that they are playing goes on.
func (s *Service) SetPaused(ctx context.Context, actor auth.Actor, id string, paused bool) error {
	return s.actOnOwnEntry(ctx, actor, id, func(c *running.Change, entry *storage.Entry) error {
		return setPaused(c, entry, paused)
	})
}

func setPaused(c *running.Change, entry *storage.Entry, paused bool) error {
	entry.Paused = paused
	return c.RefusePause()
}

// remove takes an entrant out. After the draw, the next advance deals with their matches.
func remove(c *running.Change, entry *storage.Entry) error {
	if entry.State != storage.EntryDrawn {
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
