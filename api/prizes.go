package api

import (
	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/platform/paging"
)

type awardedPrizes struct {
	paging.List[prizes.Award]
	prizes.Awarding
}

func prizeRoutes(s *server) {
	read := func(c *call, id string, page paging.Request) (awardedPrizes, error) {
		awards, err := s.Events.Prizes.Awards(c, id)
		if err != nil {
			return awardedPrizes{}, err
		}
		if page.Limit == 0 {
			page.Limit = prizes.MaxPrizes
		}
		list, err := paging.Slice(page, awards.Items)
		return awardedPrizes{list, awards.Awarding}, err
	}
	handle(s, aboutTournaments("GET /tournaments/{id}/prizes", "listPrizes", "List all its prizes, with who wins each and why"),
		func(c *call, in *pageOfID) (awardedPrizes, error) { return read(c, in.ID, in.Request) })
	handle(s, atDesk("PUT /tournaments/{id}/prizes", "setPrizes", "Replace its prizes"),
		func(c *call, in *idWithBody[prizes.PrizeTerms]) (awardedPrizes, error) {
			if err := s.Events.Prizes.Set(c, c.actor, in.ID, in.Body); err != nil {
				return awardedPrizes{}, err
			}
			return read(c, in.ID, paging.Request{})
		})
}
