package app

import (
	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/events/clubratings"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/exports"
	"github.com/damiera/damiera/internal/events/feed"
	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/events/friendlies"
	"github.com/damiera/damiera/internal/events/league"
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/rollcall"
	"github.com/damiera/damiera/internal/events/rosters"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/events/webhooks"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/play"
)

// Events are the services of tournaments, one a job.
type Events struct {
	States  *state.Store
	Reading *reading.Service
	Plans   *plans.Service
	Entries *entries.Service
	Rosters *rosters.Service
	Desk    *desk.Service
	Swiss   *swissdesk.Service
	Rolls   *rollcall.Service
	League  *league.Service
	Exports *exports.Service
	Teams   *teams.Service

	BoardReports *boardreports.Service

	Applications *applications.Service
	Careers      *careers.Service
	Series       *series.Service
	Prizes       *prizes.Service
	Festivals    *festivals.Service
	Friendlies   *friendlies.Service
	ClubRatings  *clubratings.Service
	Schedules    *schedules.Service
	Feed         *feed.Service
	Webhooks     *webhooks.Service
}

func newEvents(c *core.Core, matches *play.Service, people *persons.Service, guard outbound.Guard) Events {
	states := state.NewStore(c.DB)
	reader, runner := reading.New(c, states), running.New(c, states, matches)
	planner := plans.New(runner, reader)
	return Events{
		States: states, Reading: reader, Plans: planner,
		Entries: entries.New(runner, reader), Rosters: rosters.New(runner, reader),
		Desk: desk.New(runner, reader), Swiss: swissdesk.New(runner, reader, planner), Rolls: rollcall.New(runner, reader),
		League: league.New(runner, reader), Exports: exports.New(reader),
		Teams:        teams.New(runner, reader),
		Applications: applications.New(runner, reader),
		BoardReports: boardreports.New(runner, reader),

		Careers:     careers.New(runner, reader, people),
		Series:      series.New(runner),
		Prizes:      prizes.New(runner, reader),
		Festivals:   festivals.New(runner, reader, planner),
		Friendlies:  friendlies.New(planner),
		ClubRatings: clubratings.New(runner),
		Schedules:   schedules.New(runner, reader, planner),
		Feed:        feed.New(runner),
		Webhooks:    webhooks.New(runner, guard),
	}
}
