package api

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/seats"
	"github.com/damiera/damiera/internal/platform/paging"
)

const roundTag = "A round in a hall"

type (
	byShortCode struct {
		Code string `path:"code" doc:"What follows /t/, in any letter case."`
	}
	seatSearch struct {
		ID   string `path:"id"`
		Name string `query:"name" required:"true" maxLength:"100" doc:"Some words of a name, or their beginnings, in any order, case and accents."`
		paging.Request
	}
	seatOfEntrant struct {
		ID       string `path:"id"`
		Username string `path:"username"`
	}
	byCardToken struct {
		Token string `path:"token"`
	}
	cardReport struct {
		Token string `path:"token"`
		Body  boardreports.ReportedResult
	}
	byResultReport struct {
		ID     string `path:"id"`
		Report string `path:"report"`
	}
	// SeenReports are the reports that an arbiter has looked at.
	SeenReports struct {
		Reports []string `json:"reports" minItems:"1" maxItems:"500" doc:"Their ids."`
	}
)

func seatRoutes(s *server) {
	handle(s, route{at: "GET /short-addresses/{code}", id: "getTournamentByShortCode", tag: roundTag, summary: "Find the tournament at a short address"},
		func(c *call, in *byShortCode) (events.Tournament, error) {
			id, err := seats.Resolve(c, s.Core, c.actor, c.client().Address, in.Code)
			return s.tournamentAfter(c, id, err)
		})
	handle(s, route{at: "GET /tournaments/{id}/seats", id: "findSeats", tag: roundTag, summary: "Find by name where up to 20 entrants play"},
		func(c *call, in *seatSearch) (paging.List[seats.EntrantSeat], error) {
			snap, err := s.Events.Reading.Read(c, in.ID)
			if err != nil {
				return paging.List[seats.EntrantSeat]{}, err
			}
			entries, err := seats.Find(snap, in.Name)
			found := make([]seats.EntrantSeat, len(entries))
			for i, entry := range entries {
				found[i] = seats.Of(snap, snap.Entry(entry.Participant.ID))
			}
			return pageOf[seats.EntrantSeat](in.Request)(found, err)
		})
	handle(s, route{at: "GET /tournaments/{id}/entrants/{username}/seat", id: "getSeat", tag: roundTag, summary: "Get an entrant's board, colour, opponent and opening"},
		func(c *call, in *seatOfEntrant) (seats.EntrantSeat, error) {
			snap, err := s.Events.Reading.Read(c, in.ID)
			if err != nil {
				return seats.EntrantSeat{}, err
			}
			return seats.ByHandle(snap, in.Username)
		})
}

func boardReportRoutes(s *server) {
	reports := s.Events.BoardReports
	handle(s, route{at: "GET /board-cards/{token}", id: "getBoardCard", tag: roundTag, summary: "Get the board of a card, while it waits for its result"},
		func(c *call, in *byCardToken) (boardreports.BoardCard, error) { return reports.Card(c, in.Token) })
	handleEmpty(s, route{at: "POST /board-cards/{token}/reports", id: "reportResult", tag: roundTag, summary: "Send a board's result to the arbiter"},
		func(c *call, in *cardReport) error { return reports.Send(c, in.Token, c.echo.RealIP(), in.Body) })

	const event, report = "/tournaments/{id}", "/tournaments/{id}/result-reports/{report}"
	handle(s, atDesk("GET "+event+"/board-cards", "listBoardCards", "List the addresses for the cards of the open boards"),
		func(c *call, in *pageOfID) (paging.List[boardreports.CardAddress], error) {
			return pageOf[boardreports.CardAddress](in.Request)(reports.Addresses(c, c.actor, in.ID))
		})
	handle(s, atDesk("GET "+event+"/result-reports", "listResultReports", "List the results that players have sent"),
		func(c *call, in *pageOfID) (paging.List[boardreports.ResultReport], error) {
			return pageOf[boardreports.ResultReport](in.Request)(reports.List(c, c.actor, in.ID))
		})
	handle(s, atDesk("POST "+event+"/result-reports/confirm", "confirmResultReports", "Confirm those of some reports that conflict with none"),
		func(c *call, in *idWithBody[SeenReports]) (boardreports.ConfirmedReports, error) {
			return reports.ConfirmAll(c, c.actor, in.ID, in.Body.Reports)
		})
	handleEmpty(s, atDesk("POST "+report+"/confirm", "confirmResultReport", "Confirm one report, even against another"),
		func(c *call, in *byResultReport) error { return reports.Confirm(c, c.actor, in.ID, in.Report) })
	handleEmpty(s, atDesk("DELETE "+report, "dismissResultReport", "Dismiss a report"),
		func(c *call, in *byResultReport) error { return reports.Dismiss(c, c.actor, in.ID, in.Report) })
}
