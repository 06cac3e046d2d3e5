package fairplay

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
)

// latestGames is how many a player's report counts, and how many any line lists.
const latestGames = 100

// FairPlayReport compares the players of some games with the site's others.
type FairPlayReport struct {
	paging.List[FairPlayLine]
	Waiting   int  `json:"waiting" doc:"Games that are still to be measured."`
	Measuring bool `json:"measuring" doc:"False if this server was told to measure none."`
}

// OfPlayer reports to an administrator on a player's latest games.
func (s *Service) OfPlayer(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (*FairPlayReport, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	player, err := r.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	measures, err := fairplaydb.OfPlayer(r, player.ID, paging.Window{Size: latestGames})
	if err != nil {
		return nil, err
	}
	return s.report(r, measures[:min(len(measures), latestGames)], page, player.ID, "white_id", "black_id")
}

// OfTournament reports to an organiser on a tournament's games, and on no others.
func (s *Service) OfTournament(ctx context.Context, actor auth.Actor, id string, page paging.Request) (*FairPlayReport, error) {
	r := s.DB.Read(ctx)
	if err := s.requireOrganiser(r, actor, id); err != nil {
		return nil, err
	}
	measures, err := fairplaydb.OfTournament(r, id)
	if err != nil {
		return nil, err
	}
	return s.report(r, measures, page, id, "tournament_id")
}

// OfGame reports on one game, to an administrator or an organiser of its tournament.
func (s *Service) OfGame(ctx context.Context, actor auth.Actor, id string, page paging.Request) (*FairPlayReport, error) {
	r := s.DB.Read(ctx)
	game, err := r.Game(id)
	if err != nil {
		return nil, err
	}
	if game.TournamentID == "" {
		err = actor.RequireAdmin()
	} else {
		err = s.requireOrganiser(r, actor, game.TournamentID)
	}
	if err != nil {
		return nil, err
	}
	if !game.Rated || game.Status != storage.Finished {
		return nil, fault.Conflict("not_a_rated_result")
	}
	measures, err := fairplaydb.OfGame(r, game)
	if err != nil {
		return nil, err
	}
	return s.report(r, measures, page, id, "id")
}

// report counts as waiting the games that have the id in one of the columns.
func (s *Service) report(
	r storage.Reader, measures []fairplaydb.Measure, page paging.Request, id string, columns ...string,
) (*FairPlayReport, error) {
	report := &FairPlayReport{Measuring: s.measuring}
	for _, column := range columns {
		waiting, err := fairplaydb.CountWaiting(r, column, id)
		if err != nil {
			return nil, err
		}
		report.Waiting += waiting
	}
	lines, err := linesOf(r, measures)
	if err != nil {
		return nil, err
	}
	report.List, err = paging.Slice(page, lines)
	return report, err
}
