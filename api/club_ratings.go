package api

import (
	"github.com/damiera/damiera/internal/events/clubratings"
	"github.com/damiera/damiera/internal/platform/paging"
)

type clubRatingQuery struct {
	ID      string `path:"id"`
	Variant string `query:"variant" maxLength:"100" doc:"By default, the one that the club has played most."`
	paging.Request
}

func clubRatingRoutes(s *server) {
	about := func(at, id, summary string) route {
		r := aboutSeasons(at, id, summary)
		r.description = "A club's members get the ratings from all its events over the board; anyone else, those from its public ones."
		return r
	}
	handle(s, about("GET /clubs/{id}/ratings", "listClubRatings", "List a club's ratings, from the highest down"),
		func(c *call, in *clubRatingQuery) (clubratings.ClubRatingList, error) {
			return s.Events.ClubRatings.List(c, c.actor, in.ID, in.Variant, in.Request)
		})
	handle(s, about("GET /players/{username}/club-ratings", "listPlayerClubRatings", "List a person's club ratings, with their histories"),
		func(c *call, in *pageOfUsername) (paging.List[clubratings.PlayerClubRating], error) {
			return pageOf[clubratings.PlayerClubRating](in.Request)(s.Events.ClubRatings.Of(c, c.actor, in.Username))
		})
}
