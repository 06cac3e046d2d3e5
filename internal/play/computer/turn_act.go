package computer

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// longestThought is the top level's time for a move, however much its clock has.
	longestThought = time.Second
	offerThought   = 200 * time.Millisecond
	// A draw is accepted when the computer expects to lose, or from levelDrawPly
	// on when it expects little more than a draw.
	losingExpectation = 0.35
	levelExpectation  = 0.55
	levelDrawPly      = 40
)

// act makes a computer's move, or answers the draw that it has been offered.
// It goes through the same checks as a person does.
func (s *Service) act(ctx context.Context, game *storage.Game, side engine.Color) error {
	began := time.Now()
	thought, err := s.think(ctx, game, side)
	if err != nil {
		return err
	}
	actor := auth.Actor{PlayerID: game.PlayerID(side), Scopes: []auth.Scope{auth.ScopePlay}}
	// Its own move cancels the turn, which must not interrupt the storing of it.
	storing := context.WithoutCancel(ctx)
	if offeredDraw(game, side) {
		expected := thought.Score.Expected(side)
		accept := expected < losingExpectation || expected < levelExpectation && game.Ply >= levelDrawPly
		_, err := s.play.AnswerDraw(storing, actor, game.ID, accept)
		return unlessOvertaken(err)
	}
	select {
	case <-time.After(s.pace(game, side) - time.Since(began)):
	case <-ctx.Done():
		return ctx.Err()
	}
	move := play.MoveRequest{Ply: game.Ply, Takebacks: &game.Takebacks, Move: thought.Line[0].String()}
	_, err = s.play.Move(storing, actor, game.ID, move)
	return unlessOvertaken(err)
}

// unlessOvertaken drops the refusals that mean that the game has moved on.
func unlessOvertaken(err error) error {
	if err != nil && fault.From(err).Kind == fault.KindConflict {
		return nil
	}
	return err
}

func (s *Service) think(ctx context.Context, game *storage.Game, side engine.Color) (thought brain.Thought, err error) {
	match, err := s.DB.Read(ctx).Match(game.MatchID)
	if err != nil {
		return thought, err
	}
	board, err := play.Replay(game, match.Rules.DrawRules())
	if err != nil {
		return thought, err
	}
	level, _ := levelOf(game.PlayerID(side))
	err = s.pool.run(ctx, forTurn, func(seat *seat) (err error) {
		options := s.options(seat, board)
		options.Time, options.Seed = s.allowance(game, side, longestThought), rand.Uint64()|1
		if offeredDraw(game, side) {
			options.Time = min(options.Time, offerThought)
		}
		thought, err = seat.player.Choose(ctx, board, level, options)
		return err
	})
	return thought, err
}

// options returns what every search of a game in a seat has in common.
func (s *Service) options(seat *seat, board *engine.Game) brain.Options {
	return brain.Options{Clock: seat.clock, Pause: seat.pause, Endgames: s.endgames[board.Position().Variant()].Load()}
}

// allowance shortens a time to what a side's clock can afford for one move.
func (s *Service) allowance(game *storage.Game, side engine.Color, wanted time.Duration) time.Duration {
	if !game.Realtime() {
		return wanted
	}
	left := time.Duration(game.Left(side, game.Turn(), s.DB.Estimate().Play)) * time.Millisecond
	return min(wanted, brain.MoveTime(left, time.Duration(game.IncrementMS)*time.Millisecond))
}

func (s *Service) pace(game *storage.Game, side engine.Color) time.Duration {
	pace := s.config.Pace
	if _, isComputer := levelOf(game.PlayerID(side.Opponent())); isComputer {
		pace *= 4
	}
	return s.allowance(game, side, pace)
}
