package web

import (
	"cmp"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
)

// runningPlan reads the fields that may still change once an event has started.
func (f *form) runningPlan(plan events.Plan) events.Plan {
	plan.Name, plan.Description = f.text("name"), f.text("description")
	plan.ManualRounds = f.checked("manual_rounds") && plan.Format != tournament.Arena
	if !plan.OverTheBoard {
		plan.TurnUpSeconds = f.number("turn_up_seconds", 0)
	}
	plan.MaxEntrants = f.number("max_entrants", 0)
	plan.MinRating, plan.MaxRating = f.number("min_rating", 0), f.number("max_rating", 0)
	return plan
}

// plan reads the whole form, but of the fields of each format only the chosen
// one's. What the form cannot show is kept from stored.
func (f *form) plan(stored events.Plan) events.Plan {
	plan := f.runningPlan(events.Plan{
		Format: tournament.Format(f.text("format")), Rules: f.matchOptions(), OverTheBoard: f.text("venue") == venueRoom,
	})
	if start := f.moment("starts_at"); !start.IsZero() {
		plan.StartsAt = &start
	}
	plan.Seeding = tournament.Seeding(f.text("seeding"))
	plan.SharedOpening = f.checked("shared_opening")
	plan.WaitingList, plan.ByInvitation = f.checked("waiting_list"), f.checked("by_invitation")
	if plan.CheckIn = f.checked("check_in"); plan.CheckIn {
		plan.CheckInMinutes = f.number("check_in_minutes", 0)
	}
	if f.text("venue") == venueLeague {
		// Zero would mean no league at all, and pass unnoticed.
		plan.DaysPerRound = cmp.Or(f.number("days_per_round", usualDaysPerRound), -1)
	}
	f.readFormat(&plan, stored)
	return plan
}

func (f *form) readFormat(plan *events.Plan, stored events.Plan) {
	switch plan.Format {
	case tournament.SingleElimination:
		plan.ThirdPlace, plan.LongerMatches = f.checked("third_place"), f.longerMatches(stored)
	case tournament.DoubleElimination:
		plan.SingleFinal, plan.LongerMatches = !f.checked("second_final"), f.longerMatches(stored)
	case tournament.GroupsKnockout:
		plan.Groups, plan.Qualifiers = f.number("groups", 0), f.number("qualifiers", 0)
		plan.ThirdPlace, plan.LongerMatches = f.checked("third_place"), f.longerMatches(stored)
		fallthrough
	case tournament.RoundRobin:
		plan.Cycles, plan.CountGames = f.number("cycles", 0), f.checked("count_games")
	case tournament.Arena:
		plan.ArenaMinutes = f.number("arena_minutes", 0)
	case tournament.Swiss:
		plan.Rounds, plan.Swiss = f.number("rounds", 0), stored.Swiss
		for _, read := range planReaders {
			read(f, plan)
		}
	}
	if len(plan.Format.TieBreaks()) == 0 {
		return
	}
	plan.Points = &tournament.Points{
		Win: f.decimal("points_win", 2), Draw: f.decimal("points_draw", 1), Loss: f.decimal("points_loss", 0),
	}
	for rank := range plan.Format.TieBreaks() {
		if chosen := f.text("tie_break_" + tieBreakFamily(plan.Format) + "_" + strconv.Itoa(rank+1)); chosen != "" {
			plan.TieBreaks = append(plan.TieBreaks, tournament.TieBreak(chosen))
		}
	}
}

func (f *form) longerMatches(stored events.Plan) []events.LongerMatch {
	var all []events.LongerMatch
	for last := 1; last <= longerRounds; last++ {
		suffix := strconv.Itoa(last)
		if wins := f.optionalNumber("longer_wins_" + suffix); wins != nil {
			all = append(all, events.LongerMatch{LastRounds: last, Wins: *wins, MaxGames: f.number("longer_cap_"+suffix, 0)})
		}
	}
	for _, longer := range stored.LongerMatches {
		if longer.LastRounds > longerRounds {
			all = append(all, longer)
		}
	}
	return all
}
