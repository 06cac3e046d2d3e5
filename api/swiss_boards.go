package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
)

// maxBoardsBody holds a whole round of the largest field.
const maxBoardsBody = 1 << 20

type boardsRequest struct {
	Boards []events.HandPairing `json:"boards" doc:"They replace the boards on which their entrants sat."`
	events.DeskReason
}

func init() { addRoutes(swissBoardRoutes) }

func swissBoardRoutes(s *server) {
	e := s.Events
	withBoards := func(at, id, summary string) route {
		r := aboutSwiss(at, id, summary, auth.ScopeOrganise)
		r.maxBody = maxBoardsBody
		return r
	}
	handle(s, withBoards("POST /tournaments/{id}/draft/edits", "editDraft", "Edit the draft, or pair a dead end by hand"),
		func(c *call, in *idWithBody[boardsRequest]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.PairByHand(c, c.actor, in.ID, in.Body.Boards, in.Body.Reason))
		})
	handleTournamentAct(s, aboutSwiss("DELETE /tournaments/{id}/draft/edits", "discardDraftEdits",
		"Return to the draft that the rules give", auth.ScopeOrganise), e.DiscardEdits)
	handleAct(s, aboutSwiss("GET /tournaments/{id}/amendable", "getAmendable", "Read the boards that have not begun",
		auth.ScopeOrganise), e.Amendable)
	handle(s, withBoards("POST /tournaments/{id}/amend", "amendRound", "Replace published boards that have not begun"),
		func(c *call, in *idWithBody[boardsRequest]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Amend(c, c.actor, in.ID, in.Body.Boards, in.Body.Reason))
		})
}
