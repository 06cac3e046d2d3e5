package computer

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// fullEvaluationQueue is the evaluations waiting, for each worker, at which one more is refused.
	fullEvaluationQueue = 8
	// evaluationWait is how long one may take, waiting behind turns included.
	evaluationWait = 5 * time.Second
	// Other people's games are guarded from commonPlies on; before that, their
	// positions are those of any opening book.
	commonPlies = 8
	// A player's own slow games are guarded this far ahead, and as far back.
	guardedPlies = 4
)

// efforts gives the nodes of each effort: some 30 ms, and half a second.
var efforts = map[string]int{"quick": 150_000, "deep": 2_500_000}

var evaluationRates = map[string]limits.Rate{
	"quick": {Name: "evaluate quick", Burst: 120, Every: 300 * time.Millisecond},
	"deep":  {Name: "evaluate deep", Burst: 30, Every: 3 * time.Second},
}

// EvaluationRequest names a position to evaluate.
type EvaluationRequest struct {
	Variant string `query:"variant" doc:"$default_variant (the default) or $other_variants."`
	FEN     string `query:"fen" doc:"The position."`
	Effort  string `query:"effort" doc:"quick (the default) or deep."`
}

// Evaluate judges a position, unless that would help in a game in progress.
func (s *Service) Evaluate(ctx context.Context, actor auth.Actor, request EvaluationRequest) (*Judgement, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	position, effort, err := request.read()
	if err != nil {
		return nil, err
	}
	if err := s.Limits.Attempt(ctx, evaluationRates[effort], actor.PlayerID); err != nil {
		return nil, err
	}
	if err := checkNoHelp(s.DB.Read(ctx), actor.PlayerID, position); err != nil {
		return nil, err
	}
	return s.judge(ctx, engine.NewGame(position, position.Variant().DefaultDrawRules()), efforts[effort])
}

// judge searches a game's position for somebody who is waiting.
func (s *Service) judge(ctx context.Context, board *engine.Game, nodes int) (*Judgement, error) {
	if s.pool.waitingFor(forEvaluation) >= fullEvaluationQueue*s.pool.workers {
		return nil, errBusy()
	}
	ctx, cancel := context.WithTimeout(ctx, evaluationWait)
	defer cancel()
	var thought brain.Thought
	err := s.pool.run(ctx, forEvaluation, func(seat *seat) (err error) {
		options := s.options(seat, board)
		options.Nodes = nodes
		thought, err = seat.player.Evaluate(ctx, board, options)
		return err
	})
	if err != nil {
		return nil, errBusy()
	}
	return new(judgementOf(board.Position(), thought)), nil
}

func (r EvaluationRequest) read() (position engine.Position, effort string, err error) {
	variant, err := play.ParseVariant(r.Variant)
	if err != nil {
		return position, "", err
	}
	if err := play.RequireComputer(variant); err != nil {
		return position, "", err
	}
	effort = cmp.Or(r.Effort, "quick")
	if err := fault.CheckChoice("effort", effort, "quick", "deep"); err != nil {
		return position, "", err
	}
	if position, err = engine.ParseFEN(variant, r.FEN); err != nil {
		return position, "", play.Refusal("fen", err)
	}
	return position, effort, nil
}

// checkNoHelp refuses the position of anybody's game in progress, and more to
// those who are playing.
func checkNoHelp(r storage.Reader, playerID string, position engine.Position) error {
	if err := checkOwnGames(r, playerID, position); err != nil {
		return err
	}
	inPlay, err := r.PositionInPlay(position, commonPlies)
	if inPlay {
		return fault.Conflict("position_in_play")
	}
	return err
}

// checkOwnGames refuses everything to a player at a running clock. A slow game
// may last weeks, so there it refuses only the positions near the game's.
func checkOwnGames(r storage.Reader, playerID string, position engine.Position) error {
	games, err := r.OpenGamesOf(playerID)
	if err != nil {
		return err
	}
	for _, game := range games {
		if game.Realtime() {
			return fault.Conflict("playing_now").With("game_id", game.ID)
		}
		near, err := nearby(game)
		if err != nil {
			return err
		}
		if near[position] {
			return fault.Conflict("position_in_play").With("game_id", game.ID)
		}
	}
	return nil
}

// nearby returns a game's latest positions and those that may soon follow.
func nearby(game *storage.Game) (map[engine.Position]bool, error) {
	board, err := play.Replay(game, engine.DrawRules{})
	if err != nil {
		return nil, err
	}
	near := map[engine.Position]bool{}
	history := positionsOf(board)
	for _, p := range history[max(len(history)-1-guardedPlies, 0):] {
		near[p] = true
	}
	frontier := []engine.Position{board.Position()}
	for range guardedPlies {
		var next []engine.Position
		for _, p := range frontier {
			for _, m := range p.LegalMoves() {
				if after := p.Play(m); !near[after] {
					near[after], next = true, append(next, after)
				}
			}
		}
		frontier = next
	}
	return near, nil
}

// positionsOf lists a game's positions: the start, then one after each move.
func positionsOf(board *engine.Game) []engine.Position {
	positions := []engine.Position{board.Start()}
	for _, m := range board.Moves() {
		positions = append(positions, positions[len(positions)-1].Play(m))
	}
	return positions
}
