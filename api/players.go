package api

import (
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
)

const playersTag = "Players"

type (
	playerSearch struct {
		Prefix string `query:"prefix" doc:"The start of the username, in any case."`
		paging.Request
	}
	ratingHistoryQuery struct {
		Username string `path:"username"`
		Variant  string `query:"variant" enum:"$variants" default:"italian"`
		paging.Request
	}
	rivalsQuery struct {
		Username string `path:"username"`
		Against  string `query:"against" doc:"Only the score against this username."`
		paging.Request
	}
	leaderboardQuery struct {
		Variant     string `path:"variant" enum:"$variants"`
		Provisional bool   `query:"provisional" doc:"Include provisional ratings."`
		paging.Request
	}
)

func playerRoutes(s *server) {
	handle(s, route{at: "GET /players", id: "listPlayers", tag: playersTag, summary: "List or search accounts"},
		func(c *call, in *playerSearch) (paging.List[players.Card], error) {
			return s.Players.Search(c, in.Prefix, in.Request)
		})
	handle(s, route{at: "GET /online", id: "listOnline", tag: playersTag, summary: "List who is online"},
		func(c *call, page *paging.Request) (paging.List[players.Card], error) {
			return s.Players.Online(c, *page)
		})
	handle(s, route{at: "GET /players/{username}", id: "getPlayer", tag: playersTag, summary: "Read a profile"},
		func(c *call, in *byUsername) (*players.Profile, error) { return s.Players.Profile(c, in.Username) })
	handle(s, route{at: "GET /players/{username}/games", id: "listPlayerGames", tag: playersTag, summary: "List a player's games"},
		func(c *call, in *pageOfUsername) (paging.List[play.GameSummary], error) {
			return s.Play.PlayerGames(c, c.actor, in.Username, in.Request)
		})
	handle(s, route{at: "GET /players/{username}/matches", id: "listPlayerMatches", tag: playersTag, summary: "List a player's matches"},
		func(c *call, in *pageOfUsername) (paging.List[*play.Match], error) {
			return s.Play.PlayerMatches(c, c.actor, in.Username, in.Request)
		})
	handle(s, route{
		at: "GET /players/{username}/ratings", id: "listRatingHistory", tag: playersTag, summary: "List a player's rating after each game",
	}, func(c *call, in *ratingHistoryQuery) (paging.List[players.RatingPoint], error) {
		return s.Players.RatingHistory(c, c.actor, in.Username, in.Variant, in.Request)
	})
	handle(s, route{at: "GET /players/{username}/rivals", id: "listRivals", tag: playersTag, summary: "List head-to-head scores"},
		func(c *call, in *rivalsQuery) (paging.List[players.Rival], error) {
			return s.Players.Rivals(c, c.actor, in.Username, in.Against, in.Request)
		})
	handle(s, route{at: "GET /leaderboards/{variant}", id: "getLeaderboard", tag: playersTag, summary: "List the best players"},
		func(c *call, in *leaderboardQuery) (paging.List[players.Leader], error) {
			return s.Players.Leaderboard(c, in.Variant, in.Provisional, in.Request)
		})
}
