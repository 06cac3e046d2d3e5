package deskpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/schedules"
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
	Event *eventpages.EventPage
	// Schedule is the one that is being edited, if any. Timing says how a new event repeats.
	Schedule  *editedSchedule
	Timing    schedules.Timing
	Venue     string
	Entrants  int
	Estimate  planEstimate
	Longer    [longerRounds]events.LongerMatch
	TieBreaks []tieBreakChooser
	Formats   planFormats
	Timetable timetableForm
	// Options and RareOptions are those of every format.
	Options, RareOptions []optionRow
	// Unfolded opens every part, so that a refused field cannot hide.
	Unfolded bool
}

// tieBreakChooser is an ordered choice among the tie-breaks of some formats.
type tieBreakChooser struct {
	Name     string
	ForTeams bool
	Formats  formatList
	Usual    []tournament.TieBreak
	Chosen   []tournament.TieBreak
	Options  []ui.Option
}

func newPlanForm(v *ui.Visit, plan events.Plan, event *eventpages.EventPage) planForm {
	f := planForm{Event: event, Venue: venueLive, Entrants: usualField, Unfolded: v.Refusal != nil}
	f.Timing = readTiming(&ui.Form{Values: v.Form.Values}, "", "")
	switch {
	case plan.OverTheBoard:
		f.Venue = venueRoom
	case plan.DaysPerRound > 0:
		f.Venue = venueLeague
	}
	rounds := plan.Rounds
	if event != nil {
		f.Entrants, rounds = event.Estimate.Entrants, event.Estimate.Rounds
	}
	f.Timetable = newTimetableForm(v, plan.Hall, rounds)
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
	for _, format := range tournament.Formats() {
		if family := tieBreakFamily(format); family[0] == format && len(format.TieBreaks()) > 0 {
			f.TieBreaks = append(f.TieBreaks, newTieBreakChooser(v, family, plan))
		}
	}
	f.TieBreaks = append(f.TieBreaks, newTeamChooser(v, plan))
	f.Formats, f.Options, f.RareOptions = newPlanFormats(), optionRows(v, plan, false), optionRows(v, plan, true)
	// The fields of the other formats and venues are ready too, should they be chosen.
	plan.DaysPerRound = cmp.Or(plan.DaysPerRound, usualDaysPerRound)
	plan.ArenaMinutes = cmp.Or(plan.ArenaMinutes, usualArenaMinutes)
	plan.Points = cmp.Or(plan.Points, &tournament.Points{Win: 2, Draw: 1})
	plan.BoardPoints = cmp.Or(plan.BoardPoints, &tournament.Points{Win: 2, Draw: 1})
	f.Plan = plan
	return f
}

func newTieBreakChooser(v *ui.Visit, family formatList, plan events.Plan) tieBreakChooser {
	format := family[0]
	chooser := tieBreakChooser{Name: string(format), Formats: family, Usual: format.DefaultTieBreaks()}
	if slices.Contains(family, plan.Format) && plan.Boards == 0 {
		chooser.Chosen = slices.Clone(plan.TieBreaks)
	}
	return chooser.offering(v, format.TieBreaks())
}

// offering gives a chooser its options, and a place for each.
func (c tieBreakChooser) offering(v *ui.Visit, tieBreaks []tournament.TieBreak) tieBreakChooser {
	c.Options = []ui.Option{{Label: "–"}}
	for _, tieBreak := range tieBreaks {
		c.Options = append(c.Options, ui.Option{Value: string(tieBreak), Label: v.T("event.tie_break." + string(tieBreak))})
	}
	for len(c.Chosen) < min(tieBreakRanks, len(tieBreaks)) {
		c.Chosen = append(c.Chosen, "")
	}
	return c
}
