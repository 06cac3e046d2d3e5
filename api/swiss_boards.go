package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/events/swissdesk"
)

// maxBoardsBody holds a whole round of the largest field.
const maxBoardsBody = 1 << 20

type boardsRequest struct {
	Boards  []swissdesk.HandPairing `json:"boards" doc:"They replace the boards on which their entrants sat."`
	DraftID string                  `json:"draft_id,omitempty" maxLength:"100" doc:"For a draft, its id as you read it: 409 if it has changed."`
	Round   int                     `json:"round,omitempty" doc:"For an amendment, the round that you mean: 409 if it is not the latest."`
	events.DeskReason
}

func swissBoardRoutes(s *server) {
	e := s.Events
	withBoards := func(at, id, summary string) route {
		r := aboutSwiss(at, id, summary, auth.ScopeOrganise)
		r.maxBody = maxBoardsBody
		return r
	}
	handle(s, withBoards("POST /tournaments/{id}/draft/edits", "editDraft", "Edit the draft, or pair a dead end by hand"),
		func(c *call, in *idWithBody[boardsRequest]) (events.Tournament, error) {
			saw := state.SawDraft(in.Body.DraftID)
			return s.tournamentAfter(c, in.ID, e.Swiss.PairByHand(c, c.actor, in.ID, in.Body.Boards, in.Body.Reason, saw))
		})
	handle(s, aboutSwiss("DELETE /tournaments/{id}/draft/edits", "discardDraftEdits",
		"Return to the draft that the rules give", auth.ScopeOrganise), func(c *call, in *idWithBody[*seenDraft]) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, e.Swiss.DiscardEdits(c, c.actor, in.ID, state.SawDraft(orEmpty(in.Body).DraftID)))
	})
	handleAct(s, aboutSwiss("GET /tournaments/{id}/amendable", "getAmendable", "Read the boards that have not begun",
		auth.ScopeOrganise), e.Swiss.Amendable)
	handle(s, withBoards("POST /tournaments/{id}/amend", "amendRound", "Replace published boards that have not begun"),
		func(c *call, in *idWithBody[boardsRequest]) (events.Tournament, error) {
			saw := state.SawRound(in.Body.Round)
			return s.tournamentAfter(c, in.ID, e.Swiss.Amend(c, c.actor, in.ID, in.Body.Boards, in.Body.Reason, saw))
		})
}
