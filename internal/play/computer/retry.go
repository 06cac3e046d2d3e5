package computer

import (
	"context"
	"math"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/play"
)

// asGoodWithin is the share of the point that a move may lose, against the best, and still be accepted.
const asGoodWithin = 0.05

var retryRate = limits.Rate{Name: "retry", Burst: 60, Every: 2 * time.Second}

// RetryRequest is another move in the place of one that an analysis marked.
type RetryRequest struct {
	Ply  int    `query:"ply" doc:"The index, among the analysis's positions, of one that has a mark."`
	Move string `query:"move" doc:"As in a game."`
}

// Retry is the verdict on such a move.
type Retry struct {
	Move  string  `json:"move" doc:"With its full path."`
	Good  bool    `json:"good" doc:"It is the best, or loses under 5% of the point against it."`
	Loss  float64 `json:"loss" doc:"The share of the point that it loses."`
	Reply *string `json:"reply" doc:"The opponent's best answer; null if the move ends the game."`
}

// Mistakes lists the plies at which a side's move was marked.
func (a *Analysis) Mistakes(side engine.Color) (plies []int) {
	for ply, position := range a.Positions {
		if position.Mark != nil && (ply%2 == 0) == (side == a.board.Start().Turn()) {
			plies = append(plies, ply)
		}
	}
	return plies
}

// BeforeMistake returns the game as it stood before a marked move.
func (a *Analysis) BeforeMistake(ply int) (*engine.Game, error) {
	if ply < 0 || ply >= len(a.Positions) || a.Positions[ply].Mark == nil {
		return nil, fault.Conflict("not_a_mistake")
	}
	board := engine.NewGame(a.board.Start(), a.board.DrawRules())
	for _, m := range a.board.Moves()[:ply] {
		if err := board.Play(m); err != nil {
			return nil, err
		}
	}
	return board, nil
}

// Retry judges a second try at a mistake. It stores nothing.
func (s *Service) Retry(ctx context.Context, actor auth.Actor, gameID string, request RetryRequest) (*Retry, error) {
	if err := actor.RequireOrVisitor(auth.ScopeRead); err != nil {
		return nil, err
	}
	analysis, err := s.Analysis(ctx, gameID)
	if err != nil {
		return nil, err
	}
	ply := request.Ply
	board, err := analysis.BeforeMistake(ply)
	if err != nil {
		return nil, err
	}
	position, best := board.Position(), analysis.Positions[ply].Judgement
	move, err := position.ParseMove(request.Move)
	if err != nil {
		return nil, play.Refusal("move", err)
	}
	// The analysis saw further, with the rest of the game in its memory, so its word on these two stands.
	switch {
	case move.String() == best.Line[0]:
		best.Line = best.Line[1:]
		return verdict(position, move, best, best), nil
	case position.Play(move) == position.Play(analysis.board.Moves()[ply]):
		return verdict(position, move, best, analysis.Positions[ply+1].Judgement), nil
	}
	if err := s.Limits.Attempt(ctx, retryRate, actor.PlayerID); err != nil {
		return nil, err
	}
	if err := checkNoHelp(s.DB.Read(ctx), actor.PlayerID, position); err != nil {
		return nil, err
	}
	if err := board.Play(move); err != nil {
		return nil, err
	}
	after, err := s.judge(ctx, board, nodesPerPosition)
	if err != nil {
		return nil, err
	}
	return verdict(position, move, best, *after), nil
}

func verdict(position engine.Position, move engine.Move, best, after Judgement) *Retry {
	loss := best.Expected - after.Expected
	if position.Turn() == engine.Black {
		loss = -loss
	}
	retry := &Retry{Move: move.String(), Good: loss < asGoodWithin, Loss: math.Round(1000*max(loss, 0)) / 1000}
	if len(after.Line) > 0 {
		retry.Reply = &after.Line[0]
	}
	return retry
}
