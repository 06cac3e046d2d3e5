package computer

import (
	"context"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
)

// FinishedGame is a game that may be analysed.
type FinishedGame struct {
	Board        *engine.Game
	White, Black string
	// The ids are empty for a game that was not played here.
	WhiteID, BlackID string
}

// GameSource finds a finished game. For an id that is not its own it returns
// the fault "not_found".
type GameSource func(ctx context.Context, id string) (*FinishedGame, error)

// AddSource lets games other than those played here be analysed.
func (s *Service) AddSource(source GameSource) { s.sources = append(s.sources, source) }

func (s *Service) finishedGame(ctx context.Context, id string) (game *FinishedGame, err error) {
	for _, source := range s.sources {
		if game, err = source(ctx, id); !fault.Is(err, "not_found") {
			break
		}
	}
	return game, err
}

func (s *Service) playedGame(ctx context.Context, id string) (*FinishedGame, error) {
	r := s.DB.Read(ctx)
	game, err := r.Game(id)
	if err != nil {
		return nil, err
	}
	if !game.Status.Over() {
		return nil, fault.Conflict("game_in_progress")
	}
	match, err := r.Match(game.MatchID)
	if err != nil {
		return nil, err
	}
	rules := match.Rules.DrawRules()
	if match.Terms.OverTheBoard {
		rules = engine.DrawRules{} // It was not arbitrated here.
	}
	board, err := play.Replay(game, rules)
	if err != nil {
		return nil, err
	}
	cards, err := players.Cards(r, game.WhiteID, game.BlackID)
	return &FinishedGame{board, cards[game.WhiteID].Name, cards[game.BlackID].Name, game.WhiteID, game.BlackID}, err
}
