package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/play/fairplay"
)

func fairPlayRoutes(s *server) {
	const caution = "It proves nothing, and its rate of false alarms on people is unknown."
	handle(s, forAdmins("GET /admin/players/{username}/fair-play", "getPlayerFairPlay", "Read the fair-play report on a player", caution),
		func(c *call, in *pageOfUsername) (*fairplay.FairPlayReport, error) {
			return s.FairPlay.OfPlayer(c, c.actor, in.Username, in.Request)
		})
	ofEvent := atDesk("GET /tournaments/{id}/fair-play", "getTournamentFairPlay", "Read the fair-play report on its games")
	ofEvent.description = caution
	handle(s, ofEvent, func(c *call, in *pageOfID) (*fairplay.FairPlayReport, error) {
		return s.FairPlay.OfTournament(c, c.actor, in.ID, in.Request)
	})
	handle(s, route{
		at: "GET /games/{id}/fair-play", id: "getGameFairPlay", tag: gamesTag, summary: "Read the fair-play report on a rated game",
		description: "For administrators, and the organisers of its tournament. One game flags nobody.", scope: auth.ScopeOrganise,
	}, func(c *call, in *pageOfID) (*fairplay.FairPlayReport, error) {
		return s.FairPlay.OfGame(c, c.actor, in.ID, in.Request)
	})
}

func cheatRoutes(s *server) {
	const path = " /admin/players/{username}/cheating"
	handle(s, forAdmins("GET"+path, "getCheatMark", "See whether a player is marked as a cheat, and what their victims are owed", ""),
		func(c *call, in *pageOfUsername) (*moderation.CheatStanding, error) {
			return s.Moderation.CheatStanding(c, c.actor, in.Username, in.Request)
		})
	handleEmpty(s, forAdmins("PUT"+path, "markCheat", "Mark a player as a cheat", "It is not public, and does not suspend them."),
		func(c *call, in *usernameWithBody[moderation.CheatFinding]) error {
			return s.Moderation.MarkCheat(c, c.actor, in.Username, in.Body)
		})
	handleEmpty(s, forAdmins("DELETE"+path, "unmarkCheat", "Take the mark back", "Points that were given back stay."),
		func(c *call, in *byUsername) error { return s.Moderation.UnmarkCheat(c, c.actor, in.Username) })
	handle(s, forAdmins("POST"+path+"/refunds", "giveBackPoints", "Give a cheat's victims their rating points back",
		"Each game's points are given back once, however often this is asked. It cannot be undone.",
	), func(c *call, in *byUsername) (moderation.Restitution, error) {
		return s.Moderation.GiveBackPoints(c, c.actor, in.Username)
	})
}
