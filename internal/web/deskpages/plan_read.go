package deskpages

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// readRunningPlan reads the fields that may still change once an event has started.
func readRunningPlan(f *ui.Form, plan events.Plan) events.Plan {
	plan.Name, plan.Description, plan.Place = f.Text("name"), f.Text("description"), f.Text("place")
	plan.Visibility = storage.Visibility(f.Text("visibility"))
	plan.ClubID, plan.LeavesClub, plan.MembersOnly = f.Text("club_id"), true, nil
	if plan.ClubID != "" && f.Checked("members_only") {
		plan.MembersOnly = new(true)
	}
	plan.SeriesID, plan.Hall = f.Text("series_id"), readHall(f)
	plan.ManualRounds = f.Checked("manual_rounds") && !plan.Format.Traits().Continuous
	if !plan.Format.Traits().Bracket {
		plan.ClubRanking = new(f.Number("club_ranking", 0))
	}
	if !plan.OverTheBoard {
		plan.TurnUpSeconds = f.Number("turn_up_seconds", 0)
	}
	if plan.Format.Traits().Attendance {
		plan.Rounds = f.Number("rounds", plan.Rounds)
		// In a room, only an organiser knows who has come.
		plan.ManualRounds = plan.ManualRounds || plan.OverTheBoard
	}
	plan.MaxEntrants = f.Number("max_entrants", 0)
	plan.MinRating, plan.MaxRating = f.Number("min_rating", 0), f.Number("max_rating", 0)
	plan.Requirements = new(playpages.ReadRequirements(f))
	return plan
}

// readPlan reads the whole form, but of the fields of each format only the chosen
// one's. What the form cannot show is kept from stored.
func readPlan(f *ui.Form, stored events.Plan) events.Plan {
	plan := readRunningPlan(f, events.Plan{
		Format: tournament.Format(f.Text("format")), Rules: playpages.ReadMatchOptions(f), OverTheBoard: f.Text("venue") == venueRoom,
	})
	if start := f.Moment("starts_at"); !start.IsZero() {
		plan.StartsAt = &start
	}
	plan.Seeding = tournament.Seeding(f.Text("seeding"))
	plan.SeedByClubRating = f.Checked("seed_by_club_rating")
	plan.SharedOpening = f.Checked("shared_opening")
	plan.WaitingList, plan.ByInvitation = f.Checked("waiting_list"), f.Checked("by_invitation")
	plan.Applications = new(f.Checked("applications"))
	if plan.CheckIn = f.Checked("check_in"); plan.CheckIn {
		plan.CheckInMinutes = f.Number("check_in_minutes", 0)
	}
	if f.Text("venue") == venueLeague {
		// Zero would mean no league at all, and pass unnoticed.
		plan.DaysPerRound = cmp.Or(f.Number("days_per_round", usualDaysPerRound), -1)
	}
	readFormat(f, &plan, stored)
	readTeams(f, &plan)
	return plan
}

func readFormat(f *ui.Form, plan *events.Plan, stored events.Plan) {
	traits := plan.Format.Traits()
	readOptions(f, plan)
	if traits.Bracket {
		plan.LongerMatches = readLongerMatches(f, stored)
	}
	if traits.Continuous {
		plan.ArenaMinutes = f.Number("arena_minutes", 0)
	}
	if traits.KeepsApart {
		plan.ApartRounds = f.Number("apart_rounds", 0)
	}
	if traits.Eliminates() || traits.PlaceValues {
		return
	}
	plan.CountGames = traits.CountsGames && f.Checked("count_games")
	plan.Points = &tournament.Points{
		Win: f.Decimal("points_win", 2), Draw: f.Decimal("points_draw", 1), Loss: f.Decimal("points_loss", 0),
	}
	if offered := plan.Format.TieBreaks(); len(offered) > 0 {
		plan.TieBreaks = readTieBreaks(f, string(tieBreakFamily(plan.Format)[0]), len(offered))
	}
}

func readTieBreaks(f *ui.Form, chooser string, ranks int) (tieBreaks []tournament.TieBreak) {
	for rank := range ranks {
		if chosen := f.Text(fmt.Sprintf("tie_break_%s_%d", chooser, rank+1)); chosen != "" {
			tieBreaks = append(tieBreaks, tournament.TieBreak(chosen))
		}
	}
	return tieBreaks
}

func readLongerMatches(f *ui.Form, stored events.Plan) []events.LongerMatch {
	var all []events.LongerMatch
	for last := 1; last <= longerRounds; last++ {
		suffix := strconv.Itoa(last)
		if wins := f.OptionalNumber("longer_wins_" + suffix); wins != nil {
			all = append(all, events.LongerMatch{LastRounds: last, Wins: *wins, MaxGames: f.Number("longer_cap_"+suffix, 0)})
		}
	}
	for _, longer := range stored.LongerMatches {
		if longer.LastRounds > longerRounds {
			all = append(all, longer)
		}
	}
	return all
}
