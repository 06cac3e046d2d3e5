package events

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// actOnOwnEntry runs an act of someone who takes part in an unfinished tournament.
func (s *Service) actOnOwnEntry(
	ctx context.Context, actor auth.Actor, id string, act func(*change, *storage.Entry) error,
) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	return s.act(ctx, actor, id, func(c *change) error {
		entry := c.entry(actor.PlayerID)
		if entry == nil || !takesPart(entry) {
			return fault.Conflict("not_entered")
		}
		if err := c.requireUnfinished(); err != nil {
			return err
		}
		return act(c, c.editEntry(entry))
	})
}

// Leave takes back the actor's entry or, after the draw, withdraws them.
func (s *Service) Leave(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnEntry(ctx, actor, id, (*change).leave)
}

func (c *change) leave(entry *storage.Entry) error {
	if err := c.remove(entry); err != nil || entry.State != storage.EntryDrawn {
		return err
	}
	return c.logExit(entry, storage.DeskAct{Act: actWithdrawn})
}

// CheckIn says that the actor is there for the draw.
func (s *Service) CheckIn(ctx context.Context, actor auth.Actor, id string) error {
	return s.actOnOwnEntry(ctx, actor, id, func(c *change, entry *storage.Entry) error {
		if !c.checkInOpen(c.tx.Now.Wall) {
			return fault.Conflict("check_in_closed")
		}
		entry.CheckedIn = true
		return nil
	})
}

// SetPaused takes the actor out of an arena's pairing, or puts them back. A
// match that they are playing goes on.
func (s *Service) SetPaused(ctx context.Context, actor auth.Actor, id string, paused bool) error {
	return s.actOnOwnEntry(ctx, actor, id, func(c *change, entry *storage.Entry) error {
		return c.setPaused(entry, paused)
	})
}

func (c *change) setPaused(entry *storage.Entry, paused bool) error {
	entry.Paused = paused
	return c.refusePause()
}

func (s *state) refusePause() error {
	if !s.isArena() {
		return fault.Conflict("arena_only")
	}
	return s.requireRunning()
}

// remove takes an entrant out. After the draw, the next advance deals with their matches.
func (c *change) remove(entry *storage.Entry) error {
	if entry.State != storage.EntryDrawn {
		entry.State, entry.Seed, entry.CheckedIn = storage.EntryLeft, 0, false
		return c.fillPlaces()
	}
	entrant, err := c.event().Withdraw(entry.PlayerID)
	entry.Departure = entrant.Exit
	return err
}

// bringBack returns an entrant who withdrew from an arena or a Swiss.
func (c *change) bringBack(entry *storage.Entry, reason string) error {
	if _, err := c.event().Return(entry.PlayerID); err != nil {
		return fault.Conflict("no_return")
	}
	entry.Departure, entry.Paused = "", false
	return c.log(storage.DeskAct{Act: actReturned, PlayerID: entry.PlayerID, Text: reason})
}
