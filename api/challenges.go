package api

import (
	"context"
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/tournament/match"
)

const challengesTag = "Challenges"

type (
	challengeSearch struct {
		lobby.Filter
		paging.Request
	}
	quickPairingRequest struct {
		Rules match.Options `json:"rules" required:"false" doc:"Only players who ask for the same rules are paired."`
	}
)

// handleAct adds a route by which the caller acts on the thing in its path.
func handleAct[Out any](s *server, r route, act func(context.Context, auth.Actor, string) (Out, error)) {
	handle(s, r, func(c *call, in *byID) (Out, error) { return act(c, c.actor, in.ID) })
}

// orEmpty is the body of a route on which all of it is optional.
func orEmpty[B any](body *B) B {
	if body == nil {
		body = new(B)
	}
	return *body
}

func challengeRoutes(s *server) {
	playing := func(at, id, summary string, status int) route {
		return route{at: at, id: id, tag: challengesTag, summary: summary, scope: auth.ScopePlay, visitors: true, status: status}
	}
	handle(s, playing("POST /challenges", "createChallenge", "Challenge a player, or anyone", http.StatusCreated),
		func(c *call, in *withBody[*lobby.ChallengeRequest]) (*lobby.Challenge, error) {
			return s.Lobby.CreateChallenge(c, c.actor, orEmpty(in.Body))
		})
	quick := playing("POST /quick-pairings", "quickPair", "Wait for an opponent near your rating", http.StatusCreated)
	quick.visitors = false
	quick.description = "No socket is needed, but a caller who has had one open during the wait is paired only while one is. " +
		"In rated play, bots are paired only with bots."
	handle(s, quick,
		func(c *call, in *withBody[*quickPairingRequest]) (*lobby.Challenge, error) {
			return s.Lobby.QuickPair(c, c.actor, orEmpty(in.Body).Rules)
		})
	handleAct(s, playing("POST /challenges/{id}/accept", "acceptChallenge", "Accept a challenge", 0), s.Lobby.Accept)
	handleAct(s, playing("POST /challenges/{id}/decline", "declineChallenge", "Decline a challenge", 0), s.Lobby.Decline)
	handleAct(s, playing("POST /challenges/{id}/cancel", "cancelChallenge", "Withdraw your challenge", 0), s.Lobby.Cancel)
	handleAct(s, playing("POST /matches/{id}/rematch", "rematch", "Offer or accept a rematch", 0), s.Lobby.Rematch)

	handle(s, route{at: "GET /challenges", id: "listChallenges", tag: challengesTag, summary: "List the open challenges"},
		func(c *call, in *challengeSearch) (paging.List[*lobby.Challenge], error) {
			return s.Lobby.OpenChallenges(c, c.actor, in.Filter, in.Request)
		})
	handle(s, route{at: "GET /challenges/{id}", id: "getChallenge", tag: challengesTag, summary: "Read a challenge"},
		func(c *call, in *byID) (*lobby.Challenge, error) { return s.Lobby.Challenge(c, in.ID) })
	handle(s, route{
		at: "GET /me/agenda", id: "getAgenda", tag: challengesTag, scope: auth.ScopeRead, visitors: true,
		summary: "Read your challenges, games in progress and notices",
	}, func(c *call, _ *noInput) (*lobby.Agenda, error) { return s.Lobby.Agenda(c, c.actor) })
	handleEmpty(s, playing("DELETE /me/notices/{id}", "dismissNotice", "Dismiss a notice", 0),
		func(c *call, in *byID) error { return s.Lobby.DismissNotice(c, c.actor, in.ID) })
}
