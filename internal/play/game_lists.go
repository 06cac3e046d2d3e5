package play

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// Summaries shows stored games, with one query for all their players.
func (s *Service) Summaries(r storage.Reader, games []*storage.Game) ([]GameSummary, error) {
	var playerIDs []string
	for _, game := range games {
		playerIDs = append(playerIDs, game.WhiteID, game.BlackID)
	}
	cards, err := players.Cards(r, playerIDs...)
	now, summaries := s.DB.Estimate(), make([]GameSummary, len(games))
	for i, game := range games {
		summaries[i] = summaryOf(game, cards[game.WhiteID], cards[game.BlackID], now)
	}
	return summaries, err
}

func (s *Service) listGames(
	ctx context.Context, page paging.Request, find func(storage.Reader, paging.Window) ([]*storage.Game, error),
) (paging.List[GameSummary], error) {
	return paging.ByKey(page, func(g GameSummary) string { return g.ID }, func(w paging.Window) ([]GameSummary, error) {
		r := s.DB.Read(ctx)
		games, err := find(r, w)
		if err != nil {
			return nil, err
		}
		return s.Summaries(r, games)
	})
}

// OpenGames lists the games in progress, newest first; of one tournament if an id is given.
func (s *Service) OpenGames(
	ctx context.Context, actor auth.Actor, tournamentID string, page paging.Request,
) (paging.List[GameSummary], error) {
	return s.listGames(ctx, page, func(r storage.Reader, w paging.Window) ([]*storage.Game, error) {
		return r.OpenGames(actor, tournamentID, w)
	})
}

// PlayerGames lists a participant's games, newest first.
func (s *Service) PlayerGames(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (paging.List[GameSummary], error) {
	return s.listGames(ctx, page, func(r storage.Reader, w paging.Window) ([]*storage.Game, error) {
		player, err := r.PlayerByHandle(handle)
		if err != nil {
			return nil, err
		}
		return r.GamesOf(actor, player.ID, w)
	})
}

// MatchGames lists a match's games, in order.
func (s *Service) MatchGames(ctx context.Context, matchID string, page paging.Request) (paging.List[GameSummary], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]GameSummary, error) {
		r := s.DB.Read(ctx)
		if _, err := r.Match(matchID); err != nil {
			return nil, err
		}
		games, err := r.GamesOfMatch(matchID, offset, limit)
		if err != nil {
			return nil, err
		}
		return s.Summaries(r, games)
	})
}
