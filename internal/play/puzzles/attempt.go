package puzzles

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
)

var actRate = limits.Rate{Name: "puzzle", Burst: 120, Every: time.Second}

// PuzzleMove is a solver's move.
type PuzzleMove struct {
	Ply  int    `json:"ply" minimum:"0" doc:"The puzzle's ply as the solver saw it, which makes the move safe to send again."`
	Move string `json:"move" doc:"As in a game."`
}

// Move judges a move. A right one is answered by the best defence. A wrong one fails
// the first attempt and is not made. One that the rules forbid is refused, and costs nothing.
func (s *Service) Move(ctx context.Context, actor auth.Actor, id string, in PuzzleMove) (*Puzzle, error) {
	return s.act(ctx, actor, id, func(at sitting) (outcome string, err error) { return at.play(in) })
}

// CheckFirstMove refuses what Move would refuse of a newcomer. It does not say whether the move is right.
func (s *Service) CheckFirstMove(ctx context.Context, id string, in PuzzleMove) error {
	at, err := sit(s.DB.Read(ctx), "", id, findShipped(id))
	if err == nil {
		_, err = at.play(in)
	}
	return err
}

// GiveUp shows the solution, and fails a first attempt.
func (s *Service) GiveUp(ctx context.Context, actor auth.Actor, id string) (*Puzzle, error) {
	return s.act(ctx, actor, id, func(at sitting) (string, error) {
		if at.attempt.State == Solving {
			at.attempt.State, at.attempt.Miss = Shown, ""
		}
		return puzzledb.Failed, nil
	})
}

// Restart goes back to a puzzle's first position. It undoes no outcome.
func (s *Service) Restart(ctx context.Context, actor auth.Actor, id string) (*Puzzle, error) {
	return s.act(ctx, actor, id, func(at sitting) (string, error) {
		at.attempt.State, at.attempt.Ply, at.attempt.Miss = Solving, 0, ""
		return puzzledb.Open, nil
	})
}

// act stores a change to the actor's attempt. The outcome of the change counts if the first attempt is still open.
func (s *Service) act(ctx context.Context, actor auth.Actor, id string, change func(sitting) (outcome string, err error)) (*Puzzle, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	var at sitting
	shipped := findShipped(id)
	err := s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		if err := cmp.Or(tx.TakeTurn("solver "+actor.PlayerID), tx.TakeTurn("puzzle "+id)); err != nil {
			return err
		}
		if err := s.Limits.Take(tx, actRate, actor.PlayerID); err != nil {
			return err
		}
		if at, err = sit(tx.Reader, actor.PlayerID, id, shipped); err != nil {
			return err
		}
		outcome, err := change(at)
		if err != nil {
			return err
		}
		if at.attempt.Outcome == puzzledb.Open && outcome != puzzledb.Open {
			at.attempt.Outcome, at.attempt.Rated = outcome, !actor.Visitor && !at.printed
			if err := at.rate(tx); err != nil {
				return err
			}
		}
		at.attempt.CreatedAt = cmp.Or(at.attempt.CreatedAt, tx.Now.Wall)
		return tx.Upsert([]*puzzledb.PuzzleAttempt{at.attempt})
	})
	if err != nil {
		return nil, err
	}
	return at.view(), nil
}

func (at sitting) play(in PuzzleMove) (outcome string, err error) {
	ply := at.ply()
	stale := fault.Conflict("stale_ply").With("ply", ply)
	stale.Key = "puzzle.stale"
	// A later ply is refused unread: even its legal moves would tell of the solution.
	if in.Ply < 0 || in.Ply > ply || in.Ply%2 == 1 {
		return "", stale
	}
	position := at.positionAt(in.Ply)
	move, err := position.ParseMove(in.Move)
	right := err == nil && position.Play(move) == position.Play(at.Solution[in.Ply])
	switch {
	case in.Ply < ply && right:
		return puzzledb.Open, nil // It was sent again.
	case in.Ply < ply:
		return "", stale
	case err != nil:
		return "", play.Refusal("move", err)
	case !right:
		at.attempt.Miss = move.String()
		return puzzledb.Failed, nil
	}
	if at.attempt.Ply, at.attempt.Miss = ply+2, ""; at.attempt.Ply < len(at.Solution) {
		return puzzledb.Open, nil
	}
	at.attempt.State = Solved
	return puzzledb.Solved, nil
}
