package entries

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

// actOnEntry runs an organiser's act on the entry of an unfinished tournament.
func (s *Service) actOnEntry(
	ctx context.Context, actor auth.Actor, id, handle string, act func(*running.Change, *storage.Entry) error,
) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		entry, err := c.EntryOf(handle)
		if err = cmp.Or(err, c.RequireUnfinished()); err != nil {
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
	Category  *string `json:"category,omitempty"`
	Paused    *bool   `json:"paused,omitempty" doc:"In a running arena."`
	events.DeskReason
}

// EditEntry changes an entry at the desk.
func (s *Service) EditEntry(ctx context.Context, actor auth.Actor, id, handle string, edit EntryEdit) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *running.Change, entry *storage.Entry) (err error) {
		if edit.CheckedIn != nil {
			entry.CheckedIn, err = *edit.CheckedIn, c.RequireStatus(storage.Pending)
		}
		if entry.CheckedIn {
			err = cmp.Or(err, state.RefuseMember(entry))
		}
		if edit.Club != nil {
			entry.Club = strings.TrimSpace(*edit.Club)
			err = cmp.Or(err, fault.CheckLine("club", entry.Club, 0, roster.MaxText))
		}
		if edit.Category != nil {
			entry.Category = strings.TrimSpace(*edit.Category)
			err = cmp.Or(err, fault.CheckLine("category", entry.Category, 0, persons.MaxCategory))
		}
		if err == nil && edit.Paused != nil {
			err = rest(c, entry, *edit.Paused, edit.Reason)
		}
		if err != nil || edit.Rating == nil || *edit.Rating == entry.Rating {
			return err
		}
		entry.Rating, entry.RatingGiven = *edit.Rating, *edit.Rating != 0
		if err := cmp.Or(c.RequireStatus(storage.Pending), fault.CheckRange("rating", entry.Rating, 0, events.MaxRating)); err != nil {
			return err
		}
		return c.Log(storage.DeskAct{Act: events.ActEntryChanged, PlayerID: entry.PlayerID, Text: edit.Reason})
	})
}

// rest begins or ends an entrant's break.
func rest(c *running.Change, entry *storage.Entry, resting bool, reason string) error {
	was, line := entry.Paused, storage.DeskAct{Act: events.ActRestEnded, PlayerID: entry.PlayerID, Text: reason}
	if err := setPaused(c, entry, resting); err != nil || was == resting {
		return err
	}
	if resting {
		line.Act = events.ActRested
	}
	return c.Log(line)
}

// Withdraw takes an entrant out of the event.
func (s *Service) Withdraw(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *running.Change, entry *storage.Entry) error {
		if !state.TakesPart(entry) && !state.InTeam(entry) {
			return fault.Conflict("already_out")
		}
		return expel(c, entry, storage.DeskAct{Act: events.ActWithdrawn, Text: reason})
	})
}

// Disqualify takes an entrant out, ranks them last, and keeps them from entering again.
func (s *Service) Disqualify(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *running.Change, entry *storage.Entry) error {
		if entry.Disqualified {
			return fault.Conflict("already_out")
		}
		err := expel(c, entry, storage.DeskAct{Act: events.ActDisqualified, Text: reason})
		switch entry.Disqualified = true; {
		case entry.State != storage.EntryLeft:
		case entry.TeamID != "":
			entry.State, entry.Departure = storage.EntryMember, tournament.ExitRetired
		default:
			entry.State = storage.EntryBarred
		}
		return err
	})
}

func expel(c *running.Change, entry *storage.Entry, act storage.DeskAct) error {
	// First, while a team still has its players.
	if err := c.Notify(storage.Notice{Code: "tournament_" + act.Act}, entry.PlayerID); err != nil {
		return err
	}
	if err := remove(c, entry); err != nil {
		return err
	}
	return logExit(c, entry, act)
}

// logExit logs that an entrant was taken out, with the open matches that they forfeit by it.
func logExit(c *running.Change, entry *storage.Entry, act storage.DeskAct) error {
	act.PlayerID = entry.PlayerID
	if open := forfeitedBy(c.State, state.EntrantOf(entry)); len(open) > 0 {
		act.Details = map[string]string{"forfeits": strconv.Itoa(len(open))}
		if len(open) == 1 {
			act.MatchID = open[0].MatchID
		}
	}
	return c.Log(act)
}

// forfeitedBy returns the open matches of someone who leaves, unless they are
// struck from a table, which resets them instead.
func forfeitedBy(s *state.State, leaver tournament.Entrant) []*storage.Pairing {
	return slices.DeleteFunc(s.OpenPairings(), func(p *storage.Pairing) bool {
		return !state.Plays(p, leaver.ID) || leaver.Exit == tournament.ExitStruck
	})
}

// Reinstate brings someone back into an arena or a Swiss. Before the draw it
// lifts a disqualification, so that they can enter again. It also lets in a team that missed the check-in.
func (s *Service) Reinstate(ctx context.Context, actor auth.Actor, id, handle, reason string) error {
	return s.actOnEntry(ctx, actor, id, handle, func(c *running.Change, entry *storage.Entry) error {
		entry.Disqualified = false
		switch {
		case entry.State == storage.EntryBarred:
			entry.State = storage.EntryLeft
			return c.Log(storage.DeskAct{Act: events.ActReturned, PlayerID: entry.PlayerID, Text: reason})
		case leftOut(c.State, entry):
			return admitTeam(c, entry, reason)
		case entry.Departure == "":
			return fault.Conflict("not_withdrawn")
		case entry.State == storage.EntryMember:
			return returnToTeam(c, entry, reason)
		}
		return bringBack(c, entry, reason)
	})
}
