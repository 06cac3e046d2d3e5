package api

import (
	"context"
	"io"
	"net/http"
	"reflect"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/exports"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/tournament"
)

const tournamentsTag = "Tournaments"

type (
	tournamentMatchSearch struct {
		ID string `path:"id"`
		reading.MatchQuery
	}
	standingsSearch struct {
		ID string `path:"id"`
		reading.StandingsQuery
		paging.Request
	}
	roundOfTournament struct {
		ID     string           `path:"id"`
		Stage  tournament.Stage `path:"stage" doc:"rounds, knockout, third_place, upper, lower, play_in or final."`
		Number int              `path:"number"`
	}
	entrantOfTournament struct {
		ID       string `path:"id"`
		Username string `path:"username"`
	}
	tournamentExport struct {
		ID   string `path:"id"`
		Lang string `query:"lang" enum:"en,it" doc:"By default, that of Accept-Language. Italian CSV has semicolons and decimal commas."`
	}
	tournamentCalendar struct {
		ID     string `path:"id"`
		Lang   string `query:"lang" enum:"en,it"`
		Player string `query:"player" maxLength:"100" doc:"Only this entrant's league matches."`
	}
	estimateRequest struct {
		Plan     events.Plan `json:"plan"`
		Entrants int         `json:"entrants"`
	}
)

func aboutTournaments(at, id, summary string) route {
	return route{at: at, id: id, tag: tournamentsTag, summary: summary}
}

// handleWholeList adds a route that pages a list which a reading of the tournament gives whole.
func handleWholeList[T any](s *server, r route, list func(*reading.Snapshot) []T) {
	handle(s, r, func(c *call, in *pageOfID) (paging.List[T], error) {
		return fromEvent(s, c, in.ID, func(snap *reading.Snapshot) (paging.List[T], error) { return paging.Slice(in.Request, list(snap)) })
	})
}

// fromEvent answers from one reading of a tournament.
func fromEvent[T any](s *server, c *call, id string, view func(*reading.Snapshot) (T, error)) (answer T, err error) {
	snap, err := s.Events.Reading.Read(c, id)
	if err != nil {
		return answer, err
	}
	return view(snap)
}

func (s *server) entrantCard(c *call, id, handle string) (events.PlayerCard, error) {
	return fromEvent(s, c, id, func(snap *reading.Snapshot) (events.PlayerCard, error) { return snap.PlayerCard(handle) })
}

// handlePagedList adds a route for a list that the service pages itself.
func handlePagedList[T any](s *server, r route, list func(context.Context, string, paging.Request) (paging.List[T], error)) {
	handle(s, r, func(c *call, in *pageOfID) (paging.List[T], error) { return list(c, in.ID, in.Request) })
}

func tournamentReadRoutes(s *server) {
	about, e := aboutTournaments, s.Events
	handle(s, about("GET /tournaments", "listTournaments", "List tournaments"),
		func(c *call, in *reading.ListQuery) (paging.List[events.Summary], error) {
			return e.Reading.List(c, c.actor, *in)
		})
	handleAct(s, withCode(about("GET /tournaments/{id}", "getTournament", "Read a tournament")), e.Reading.Get)
	handle(s, about("GET /tournaments/{id}/matches", "listTournamentMatches", "List its matches, as they were published"),
		func(c *call, in *tournamentMatchSearch) (paging.List[events.PlacedMatch], error) {
			return e.Reading.Matches(c, in.ID, in.MatchQuery)
		})
	handle(s, about("GET /tournaments/{id}/standings", "listStandings", "List its entrants in rank order"),
		func(c *call, in *standingsSearch) (paging.List[events.Standing], error) {
			return fromEvent(s, c, in.ID, func(snap *reading.Snapshot) (none paging.List[events.Standing], _ error) {
				chosen, err := snap.Select(in.StandingsQuery)
				if err != nil {
					return none, err
				}
				return chosen.Page(in.Request)
			})
		})
	handleWholeList(s, about("GET /tournaments/{id}/entries", "listEntries", "List its entrants and waiting list"),
		(*reading.Snapshot).EntryList)
	handle(s, about("GET /tournaments/{id}/entries/{username}", "getEntry", "Read an entrant's standing and matches"),
		func(c *call, in *entrantOfTournament) (events.PlayerCard, error) {
			return s.entrantCard(c, in.ID, in.Username)
		})
	handleWholeList(s, about("GET /tournaments/{id}/bracket", "listBracketStages", "Read its bracket, stage by stage"),
		(*reading.Snapshot).Bracket)
	handleWholeList(s, about("GET /tournaments/{id}/tables", "listCrosstables", "List its crosstables"),
		(*reading.Snapshot).Tables)
	handleWholeList(s, about("GET /tournaments/{id}/rounds", "listRounds", "List its rounds"),
		(*reading.Snapshot).Rounds)
	handle(s, about("GET /tournaments/{id}/rounds/{stage}/{number}", "getRound", "Read a round's pairings"),
		func(c *call, in *roundOfTournament) (events.Round, error) {
			return fromEvent(s, c, in.ID, func(snap *reading.Snapshot) (events.Round, error) { return snap.Round(in.Stage, in.Number) })
		})
	handleWholeList(s, about("GET /tournaments/{id}/boards", "listBoards", "List its matches that lack a result"),
		(*reading.Snapshot).Boards)
	handlePagedList(s, about("GET /tournaments/{id}/log", "listTournamentLog", "Read its public log, newest first"), e.Reading.Log)
	handlePagedList(s, about("GET /tournaments/{id}/announcements", "listAnnouncements", "List its announcements"),
		e.Reading.Announcements)
	handle(s, about("GET /matches/{id}/fixture", "getFixture", "Read a match's place in its tournament"),
		func(c *call, in *byID) (events.Fixture, error) { return e.Reading.Fixture(c, in.ID) })
	handle(s, about("POST /tournament-estimates", "estimateTournament", "Check a plan and estimate its length"),
		func(_ *call, in *withBody[estimateRequest]) (events.Estimate, error) {
			return events.EstimatePlan(in.Body.Plan, in.Body.Entrants)
		})
}

func tournamentExportRoutes(s *server) {
	about, e := aboutTournaments, s.Events
	whole := about("GET /tournaments/{id}/export.json", "exportTournamentJSON", "Download the whole event")
	whole.shape = reflect.TypeFor[exports.Export]()
	handleDownload(s, whole, "application/json",
		func(c *call, in *byID) (download, error) { return downloadOf(e.Exports.ExportJSON(c, in.ID)) })
	handleDownload(s, about("GET /tournaments/{id}/calendar.ics", "exportCalendar", "Download the event's dates"),
		"text/calendar; charset=utf-8", func(c *call, in *tournamentCalendar) (download, error) {
			site := s.siteAddress(c.echo.Scheme(), c.echo.Request())
			return downloadOf(e.Exports.Calendar(c, in.ID, in.Player, site, i18n.Match(in.Lang, c.language().Tag())))
		})
}

func downloadOf(file events.File, err error) (download, error) {
	return download{filename: file.Name, write: func(w io.Writer) error {
		_, err := w.Write(file.Body)
		return err
	}}, err
}

// siteAddress is what links to the site begin with.
func (s *server) siteAddress(scheme string, request *http.Request) string {
	if s.Config.PublicURL != "" {
		return s.Config.PublicURL
	}
	return scheme + "://" + request.Host
}
