package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/following"
)

type repertoireQuery struct {
	Username string `path:"username"`
	Against  string `query:"against" doc:"Only the games against this username."`
}

func followingRoutes(s *server) {
	own := func(at, id, summary string, scope auth.Scope) route {
		return route{at: at, id: id, tag: playersTag, summary: summary, scope: scope}
	}
	handle(s, own("GET /me/following/players", "listFollowedPlayers", "List the players whom you follow", auth.ScopeRead),
		func(c *call, page *paging.Request) (paging.List[following.Contact], error) {
			return s.Following.Players(c, c.actor, *page)
		})
	handleEmpty(s, own("PUT /me/following/players/{username}", "followPlayer", "Follow a player", auth.ScopePlay),
		func(c *call, in *byUsername) error { return s.Following.Follow(c, c.actor, in.Username, true) })
	handleEmpty(s, own("DELETE /me/following/players/{username}", "unfollowPlayer", "Stop following a player", auth.ScopePlay),
		func(c *call, in *byUsername) error { return s.Following.Follow(c, c.actor, in.Username, false) })
	handle(s, own("GET /me/following/clubs", "listFollowedClubs", "List the clubs that you follow", auth.ScopeRead),
		func(c *call, page *paging.Request) (paging.List[following.FollowedClub], error) {
			return pageOf[following.FollowedClub](*page)(s.Following.Clubs(c, c.actor))
		})
	handleEmpty(s, own("PUT /me/following/clubs/{id}", "followClub", "Follow a club", auth.ScopePlay),
		func(c *call, in *byID) error { return s.Following.FollowClub(c, c.actor, in.ID, true) })
	handleEmpty(s, own("DELETE /me/following/clubs/{id}", "unfollowClub", "Stop following a club", auth.ScopePlay),
		func(c *call, in *byID) error { return s.Following.FollowClub(c, c.actor, in.ID, false) })
	handle(s, own("GET /me/following/online", "listFollowedOnline", "List who is online, of those players and those clubs' members", auth.ScopeRead),
		func(c *call, page *paging.Request) (paging.List[following.Contact], error) {
			return s.Following.Online(c, c.actor, *page)
		})
}

func repertoireRoutes(s *server) {
	handle(s, route{
		at: "GET /players/{username}/openings", id: "getRepertoire", tag: playersTag, summary: "Read results by colour and opening",
		description: "Of public games only, whoever asks.",
	}, func(c *call, in *repertoireQuery) (*players.Repertoire, error) {
		return s.Players.Repertoire(c, c.actor, in.Username, in.Against)
	})
}
