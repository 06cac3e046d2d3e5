package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
)

const gamesTag = "Matches and games"

type openGamesQuery struct {
	Tournament string `query:"tournament" doc:"Only the games of this tournament."`
	paging.Request
}

func playerAct(at, id, summary string) route {
	return route{at: at, id: id, tag: gamesTag, summary: summary, scope: auth.ScopePlay, visitors: true}
}

func gameRoutes(s *server) {
	handle(s, route{at: "GET /games", id: "listOpenGames", tag: gamesTag, summary: "List the games in progress"},
		func(c *call, in *openGamesQuery) (paging.List[play.GameSummary], error) {
			return s.Play.OpenGames(c, c.actor, in.Tournament, in.Request)
		})
	handle(s, route{at: "GET /games/{id}", id: "getGame", tag: gamesTag, summary: "Read a game"},
		func(c *call, in *byID) (*play.Game, error) { return s.Play.Game(c, in.ID) })
	moveRoute(s)
	handleAct(s, playerAct("POST /games/{id}/ready", "readyForGame", "Turn up for a game"), s.Play.Ready)
	handleAct(s, playerAct("POST /games/{id}/resign", "resignGame", "Resign a game"), s.Play.Resign)
	handleAct(s, playerAct("POST /games/{id}/claim", "claimGame", "Claim an untimed game from an opponent who has gone"), s.Play.Claim)
	handleAct(s, playerAct("POST /games/{id}/draw/offer", "offerDraw", "Offer a draw"), s.Play.OfferDraw)
	handle(s, playerAct("POST /games/{id}/draw/accept", "acceptDraw", "Accept a draw"),
		func(c *call, in *byID) (*play.Game, error) { return s.Play.AnswerDraw(c, c.actor, in.ID, true) })
	handle(s, playerAct("POST /games/{id}/draw/decline", "declineDraw", "Decline a draw"),
		func(c *call, in *byID) (*play.Game, error) { return s.Play.AnswerDraw(c, c.actor, in.ID, false) })

	stop := playerAct("POST /games/{id}/stop/offer", "offerStop", "Offer to stop a level match as a draw")
	stop.description = "Names the game in play, so an offer meant for another score is refused with game_over. " +
		"It lapses when the opponent moves. Other refusals (409) are stop_not_level, stop_in_tournament and stop_against_computer."
	handleAct(s, stop, s.Play.OfferStop)
	handle(s, playerAct("POST /games/{id}/stop/accept", "acceptStop", "Agree to stop a level match"),
		func(c *call, in *byID) (*play.Game, error) { return s.Play.AnswerStop(c, c.actor, in.ID, true) })
	handle(s, playerAct("POST /games/{id}/stop/decline", "declineStop", "Decline to stop a level match"),
		func(c *call, in *byID) (*play.Game, error) { return s.Play.AnswerStop(c, c.actor, in.ID, false) })
	takebackRoutes(s)
}

func takebackRoutes(s *server) {
	offer := playerAct("POST /games/{id}/takeback/offer", "offerTakeback", "Ask to take back your last move")
	offer.description = "In an unrated game. The opponent's reply is undone with it. A computer agrees at once; " +
		"a request to a person lapses with the next move. Sent again after the takeback, it is refused with stale_ply. " +
		"Other refusals (409) are takeback_rated, takeback_in_tournament, nothing_to_take_back, takeback_awaits_answer, " +
		"takeback_declined_recently and too_many_takebacks."
	handle(s, offer, func(c *call, in *idWithBody[play.GameSeen]) (*play.Game, error) {
		return s.Play.OfferTakeback(c, c.actor, in.ID, in.Body)
	})
	answer := func(accept bool) func(*call, *idWithBody[play.GameSeen]) (*play.Game, error) {
		return func(c *call, in *idWithBody[play.GameSeen]) (*play.Game, error) {
			return s.Play.AnswerTakeback(c, c.actor, in.ID, in.Body, accept)
		}
	}
	handle(s, playerAct("POST /games/{id}/takeback/accept", "acceptTakeback", "Let your opponent take back a move"), answer(true))
	handle(s, playerAct("POST /games/{id}/takeback/decline", "declineTakeback", "Decline a takeback"), answer(false))
}

func matchRoutes(s *server) {
	handle(s, route{at: "GET /matches/{id}", id: "getMatch", tag: gamesTag, summary: "Read a match"},
		func(c *call, in *byID) (*play.Match, error) { return s.Play.Match(c, in.ID) })
	handle(s, route{at: "GET /matches/{id}/games", id: "listMatchGames", tag: gamesTag, summary: "List a match's games"},
		func(c *call, in *pageOfID) (paging.List[play.GameSummary], error) {
			return s.Play.MatchGames(c, in.ID, in.Request)
		})
	handleAct(s, playerAct("POST /matches/{id}/resign", "resignMatch", "Resign a whole match"), s.Play.ResignMatch)
	handle(s, playerAct("POST /matches/{id}/ready", "readyForMatch", "Be ready to begin a scheduled match"),
		func(c *call, in *byID) (*play.Match, error) { return s.Play.ReadyForMatch(c, c.actor, in.ID, true) })
	handle(s, playerAct("DELETE /matches/{id}/ready", "notReadyForMatch", "Take back your Ready"),
		func(c *call, in *byID) (*play.Match, error) { return s.Play.ReadyForMatch(c, c.actor, in.ID, false) })
}
