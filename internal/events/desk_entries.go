package events

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

// entriesOf finds the entries of distinct entrants, in the order of their handles.
func (c *change) entriesOf(field string, handles []string) ([]*storage.Entry, error) {
	if err := fault.CheckRange(field, len(handles), 0, maxEntries); err != nil {
		return nil, err
	}
	cards, err := entrantCards(c.tx.Reader, c.row.ID)
	if err != nil {
		return nil, err
	}
	byHandle := make(map[string]*storage.Entry, len(cards))
	for playerID, card := range cards {
		if entry := c.entry(playerID); entry.State != storage.EntryLeft {
			byHandle[strings.ToLower(card.Username)] = entry
		}
	}
	entries, seen := make([]*storage.Entry, len(handles)), map[*storage.Entry]bool{}
	for i, handle := range handles {
		if entries[i] = byHandle[strings.ToLower(handle)]; entries[i] == nil {
			return nil, fault.Invalid(field, "unknown_entrant", "Player", handle)
		}
		if seen[entries[i]] {
			return nil, fault.Invalid(field, "entrant_named_twice", "Player", handle)
		}
		seen[entries[i]] = true
	}
	return entries, nil
}

// actOnEntry runs an organiser's act on the entry of an unfinished tournament.
func (s *Service) actOnEntry(
	ctx context.Context, actor auth.Actor, id, handle string, act func(*change, *storage.Entry) error,
) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		entry, err := c.entryOf(handle)
		if err = cmp.Or(err, c.requireUnfinished()); err != nil {
			return err
		}
		return act(c, entry)
	})
}

// EntryEdit changes the fields of an entry that are given.
type EntryEdit struct {
	CheckedIn *bool   `json:"checked_in,omitempty" doc:"Before the draw."`
	Rating    *int    `json:"rating,omitempty" doc:"Before the draw; 0 for none."`
	Club      *string `json:"club,omitempty"`
	Paused    *bool   `json:"paused,omitempty" doc:"In a running arena."`
	DeskReason
}

// EditEntry changes an entry at the desk.
func (s *Service) EditEntry(ctx context.Context, actor auth.Actor, id, handle string, edit EntryEdit) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *change, entry *storage.Entry) (err error) {
		if edit.CheckedIn != nil {
			entry.CheckedIn, err = *edit.CheckedIn, c.require(storage.Pending)
		}
		if edit.Club != nil {
			entry.Club = strings.TrimSpace(*edit.Club)
			err = cmp.Or(err, fault.CheckLine("club", entry.Club, 0, roster.MaxText))
		}
		if edit.Paused != nil {
			err = cmp.Or(err, c.rest(entry, *edit.Paused, edit.Reason))
		}
		if edit.Rating == nil || *edit.Rating == entry.Rating {
			return err
		}
		entry.Rating, entry.RatingGiven = *edit.Rating, *edit.Rating != 0
		return cmp.Or(err, c.require(storage.Pending), fault.CheckRange("rating", entry.Rating, 0, MaxRating),
			c.log(storage.DeskAct{Act: actEntryChanged, PlayerID: entry.PlayerID, Text: edit.Reason}))
	})
}

// rest begins or ends an entrant's break.
func (c *change) rest(entry *storage.Entry, resting bool, reason string) error {
	was, line := entry.Paused, storage.DeskAct{Act: actRestEnded, PlayerID: entry.PlayerID, Text: reason}
	if err := c.setPaused(entry, resting); err != nil || was == resting {
		return err
	}
	if resting {
		line.Act = actRested
	}
	return c.log(line)
}

// Withdraw takes an entrant out of the event.
func (s *Service) Withdraw(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *change, entry *storage.Entry) error {
		if !takesPart(entry) {
			return fault.Conflict("already_out")
		}
		return c.expel(entry, storage.DeskAct{Act: actWithdrawn, Text: reason})
	})
}

// Disqualify takes an entrant out, ranks them last, and keeps them from entering again.
func (s *Service) Disqualify(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *change, entry *storage.Entry) error {
		if entry.Disqualified {
			return fault.Conflict("already_out")
		}
		err := c.expel(entry, storage.DeskAct{Act: actDisqualified, Text: reason})
		if entry.Disqualified = true; entry.State == storage.EntryLeft {
			entry.State = storage.EntryBarred
		}
		return err
	})
}

func (c *change) expel(entry *storage.Entry, act storage.DeskAct) error {
	if err := c.remove(entry); err != nil {
		return err
	}
	if err := c.logExit(entry, act); err != nil {
		return err
	}
	return c.notify(storage.Notice{Code: "tournament_" + act.Act}, entry.PlayerID)
}

// logExit logs that an entrant was taken out, with the open matches that they forfeit by it.
func (c *change) logExit(entry *storage.Entry, act storage.DeskAct) error {
	act.PlayerID = entry.PlayerID
	if open := c.forfeitedBy(entrantOf(entry)); len(open) > 0 {
		act.Details = map[string]string{"forfeits": strconv.Itoa(len(open))}
		if len(open) == 1 {
			act.MatchID = open[0].MatchID
		}
	}
	return c.log(act)
}

// forfeitedBy returns the open matches of someone who leaves, unless they are
// struck from a table, which resets them instead.
func (s *state) forfeitedBy(leaver tournament.Entrant) []*storage.Pairing {
	return slices.DeleteFunc(s.openPairings(), func(p *storage.Pairing) bool {
		return !plays(p, leaver.ID) || leaver.Exit == tournament.ExitStruck
	})
}

// Reinstate brings someone back into an arena or a Swiss. Before the draw it
// lifts a disqualification, so that they can enter again.
func (s *Service) Reinstate(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *change, entry *storage.Entry) error {
		entry.Disqualified = false
		switch {
		case entry.State == storage.EntryBarred:
			entry.State = storage.EntryLeft
			return c.log(storage.DeskAct{Act: actReturned, PlayerID: entry.PlayerID, Text: reason})
		case entry.Departure == "":
			return fault.Conflict("not_withdrawn")
		}
		return c.bringBack(entry, reason)
	})
}
