package festivals

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// The acts of the sections' logs. Neither names the other section, which may be private.
const (
	actMovedOut = "moved_out"
	actMovedIn  = "moved_in"
)

// SectionMove takes an entrant from one section to another.
type SectionMove struct {
	Player string `json:"player" doc:"The entrant's handle."`
	From   string `json:"from" doc:"The id of the section that they are in."`
	To     string `json:"to"`
}

// Move moves an entrant between two sections that have not started, with their club, category, rating and ticks.
func (s *Service) Move(ctx context.Context, actor auth.Actor, id string, move SectionMove) error {
	return s.across(ctx, actor, id, []string{move.From, move.To}, func(tx *storage.Tx, changes map[string]*running.Change) error {
		from, to := changes[move.From], changes[move.To]
		if err := fault.CheckLine("player", move.Player, 1, events.MaxName); err != nil {
			return err
		}
		entry, err := from.EntryOf(move.Player)
		if err != nil {
			return err
		}
		player, err := tx.Player(entry.PlayerID)
		if err != nil {
			return err
		}
		if err := refuseMove(from.State, to.State, player); err != nil {
			return err
		}
		enrolment := entries.Enrolment{Player: player, Club: entry.Club, Category: entry.Category}
		if entry.RatingGiven {
			enrolment.Rating = entry.Rating
		}
		if err := entries.Enrol(to, []entries.Enrolment{enrolment}); err != nil {
			return err
		}
		// What the desk had cleared must not come back from the person's record.
		arrived := to.EditEntry(to.Entry(player.ID))
		arrived.Club, arrived.Category, arrived.CheckedIn = entry.Club, entry.Category, entry.CheckedIn
		entry.State, entry.Seed, entry.CheckedIn = storage.EntryLeft, 0, false
		return cmp.Or(entries.FillPlaces(from), applications.MoveFee(tx, player.ID, move.From, move.To),
			from.Log(storage.DeskAct{Act: actMovedOut, PlayerID: player.ID}), to.Log(storage.DeskAct{Act: actMovedIn, PlayerID: player.ID}))
	})
}

func refuseMove(from, to *state.State, player *storage.Player) error {
	there := to.Entry(player.ID)
	switch {
	case from.Row.Status != storage.Pending || to.Row.Status != storage.Pending:
		return fault.Conflict("section_started")
	case from.HasTeams() || to.HasTeams():
		return fault.Conflict("teams_stay_in_section")
	case !state.TakesPart(from.Entry(player.ID)):
		return fault.Conflict("already_out")
	case there != nil && state.TakesPart(there):
		return fault.Conflict("in_that_section")
	case there != nil && there.Disqualified:
		return fault.Conflict("cannot_be_entered")
	case to.NoRoom():
		return fault.Conflict("tournament_full")
	case player.Kind == storage.Guest && !to.Plan.OverTheBoard:
		return fault.Invalid("to", "account_needed")
	case player.Kind == storage.Guest:
		return nil
	}
	if code := entries.RefuseParticipant(to, player); code != "" {
		return fault.Conflict(code)
	}
	return nil
}
