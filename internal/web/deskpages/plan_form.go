package deskpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// The ways to hold an event, as the form names them.
const (
	venueLive   = "live"
	venueLeague = "league"
	venueRoom   = "room"
)

const (
	// longerRounds is how many of a bracket's last rounds the form can lengthen.
	longerRounds  = 3
	tieBreakRanks = 6
)

// planForm is what the form of a new or an edited event starts with.
type planForm struct {
	Plan events.Plan
	// Event is nil for a new one.
	Event     *eventpages.EventPage
	Venue     string
	Entrants  int
	Estimate  planEstimate
	Longer    [longerRounds]events.LongerMatch
	TieBreaks []tieBreakChooser
	// Unfolded opens every part, so that a refused field cannot hide.
	Unfolded bool
}

// tieBreakChooser is an ordered choice among the tie-breaks of some formats.
type tieBreakChooser struct {
	Name    string
	Usual   []tournament.TieBreak
	Chosen  []tournament.TieBreak
	Options []ui.Option
}

func newPlanForm(v *ui.Visit, plan events.Plan, event *eventpages.EventPage) planForm {
	f := planForm{Event: event, Venue: venueLive, Entrants: usualField, Unfolded: v.Refusal != nil}
	switch {
	case plan.OverTheBoard:
		f.Venue = venueRoom
	case plan.DaysPerRound > 0:
		f.Venue = venueLeague
	}
	if event != nil {
		f.Entrants = event.Estimate.Entrants
	}
	f.Entrants = v.Form.Number("entrants", f.Entrants)
	if v.Refusal != nil {
		f.Estimate = estimateOf(v, readPlan(v.Form, plan), f.Entrants)
	} else {
		f.Estimate = estimateOf(v, plan, f.Entrants)
	}
	for i := range f.Longer {
		f.Longer[i].LastRounds = i + 1
	}
	for _, longer := range plan.LongerMatches {
		if longer.LastRounds >= 1 && longer.LastRounds <= longerRounds {
			f.Longer[longer.LastRounds-1] = longer
		}
	}
	for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss, tournament.Arena} {
		f.TieBreaks = append(f.TieBreaks, newTieBreakChooser(v, format, plan))
	}
	// The fields of the other formats and venues are ready too, should they be chosen.
	plan.Rounds = cmp.Or(plan.Rounds, usualSwissRounds)
	plan.DaysPerRound = cmp.Or(plan.DaysPerRound, usualDaysPerRound)
	plan.ArenaMinutes = cmp.Or(plan.ArenaMinutes, usualArenaMinutes)
	plan.Points = cmp.Or(plan.Points, &tournament.Points{Win: 2, Draw: 1})
	f.Plan = plan
	return f
}

func newTieBreakChooser(v *ui.Visit, format tournament.Format, plan events.Plan) tieBreakChooser {
	usual, _ := tournament.Settings{Format: format, Rounds: 1}.Normalise()
	chooser := tieBreakChooser{Name: tieBreakFamily(format), Usual: usual.TieBreaks, Options: []ui.Option{{Label: "–"}}}
	for _, tieBreak := range format.TieBreaks() {
		chooser.Options = append(chooser.Options, ui.Option{Value: string(tieBreak), Label: v.T("event.tie_break." + string(tieBreak))})
	}
	if tieBreakFamily(plan.Format) == chooser.Name {
		chooser.Chosen = slices.Clone(plan.TieBreaks)
	}
	for len(chooser.Chosen) < min(tieBreakRanks, len(format.TieBreaks())) {
		chooser.Chosen = append(chooser.Chosen, "")
	}
	return chooser
}

// tieBreakFamily names the chooser of a format; groups share the round robin's.
func tieBreakFamily(format tournament.Format) string {
	if format == tournament.GroupsKnockout {
		return string(tournament.RoundRobin)
	}
	return string(format)
}
