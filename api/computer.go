package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/computer"
)

const computerTag = "Computer"

func computerRoutes(s *server) {
	handle(s, route{
		at: "GET /computers", id: "listComputers", tag: computerTag,
		summary: "List the computer's levels, which accept any challenge at once",
	}, func(_ *call, in *paging.Request) (paging.List[computer.Opponent], error) {
		return paging.Slice(*in, computer.Opponents())
	})
	handle(s, route{
		at: "GET /games/{id}/analysis", id: "getAnalysis", tag: computerTag, summary: "Read a finished game's analysis",
		linkedFromPages: true,
	}, func(c *call, in *byID) (*computer.Analysis, error) { return s.Computer.Analysis(c, in.ID) })
	handleAct(s, route{
		at: "POST /games/{id}/analysis", id: "requestAnalysis", tag: computerTag, scope: auth.ScopePlay,
		status: http.StatusAccepted, summary: "Have a finished game analysed",
	}, s.Computer.RequestAnalysis)
	handle(s, route{
		at: "GET /evaluation", id: "evaluatePosition", tag: computerTag, scope: auth.ScopeRead,
		summary: "Evaluate a position that is not from a game in progress",
	}, func(c *call, in *computer.EvaluationRequest) (*computer.Judgement, error) {
		return s.Computer.Evaluate(c, c.actor, *in)
	})
}
