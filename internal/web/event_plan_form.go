package web

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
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

// planReaders read the fields that the "plan" slot adds for a Swiss.
var planReaders []func(*form, *events.Plan)

// planForm is what the form of a new or an edited event starts with.
type planForm struct {
	Plan events.Plan
	// Event is nil for a new one.
	Event     *eventPage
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
	Options []option
}

func (v *visit) planForm(plan events.Plan, event *eventPage) planForm {
	f := planForm{Event: event, Venue: venueLive, Entrants: usualField, Unfolded: v.refusal != nil}
	switch {
	case plan.OverTheBoard:
		f.Venue = venueRoom
	case plan.DaysPerRound > 0:
		f.Venue = venueLeague
	}
	if event != nil {
		f.Entrants = event.Estimate.Entrants
	}
	f.Entrants = v.form.number("entrants", f.Entrants)
	if v.refusal != nil {
		f.Estimate = v.planEstimate(v.form.plan(plan), f.Entrants)
	} else {
		f.Estimate = v.planEstimate(plan, f.Entrants)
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
		f.TieBreaks = append(f.TieBreaks, v.tieBreakChooser(format, plan))
	}
	// The fields of the other formats and venues are ready too, should they be chosen.
	plan.Rounds = cmp.Or(plan.Rounds, usualSwissRounds)
	plan.DaysPerRound = cmp.Or(plan.DaysPerRound, usualDaysPerRound)
	plan.ArenaMinutes = cmp.Or(plan.ArenaMinutes, usualArenaMinutes)
	plan.Points = cmp.Or(plan.Points, &tournament.Points{Win: 2, Draw: 1})
	f.Plan = plan
	return f
}

func (v *visit) tieBreakChooser(format tournament.Format, plan events.Plan) tieBreakChooser {
	usual, _ := tournament.Settings{Format: format, Rounds: 1}.Normalise()
	chooser := tieBreakChooser{Name: tieBreakFamily(format), Usual: usual.TieBreaks, Options: []option{{"", "–"}}}
	for _, tieBreak := range format.TieBreaks() {
		chooser.Options = append(chooser.Options, option{string(tieBreak), v.t("event.tie_break." + string(tieBreak))})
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
