package puzzles

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
	"github.com/damiera/damiera/tournament/rating"
)

// Each attempt is a rating period of its own, and so is each idlePeriod without one.
const idlePeriod = 5 * 24 * time.Hour

// Solver is a player's record at the puzzles of one variant.
type Solver struct {
	Variant string `json:"variant" enum:"$variants"`
	players.Strength
	Solved int `json:"solved" doc:"Rated first attempts that succeeded."`
	Failed int `json:"failed"`
}

// Ratings lists the actor's record in each variant in which they have one.
func (s *Service) Ratings(ctx context.Context, actor auth.Actor) ([]Solver, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	rows, err := puzzledb.Solvers(s.DB.Read(ctx), actor.PlayerID)
	solvers := make([]Solver, len(rows))
	for i, row := range rows {
		solvers[i] = Solver{row.Variant, strengthOf(row), row.Solved, row.Failed}
	}
	return solvers, err
}

func strengthOf(solver *puzzledb.PuzzleSolver) players.Strength {
	return players.StrengthOf(&storage.Rating{Rating: solver.Rating})
}

// rate takes a first attempt that has just ended for a game between the solver and the puzzle.
func (at sitting) rate(tx *storage.Tx) error {
	if !at.attempt.Rated {
		return nil
	}
	solver, err := puzzledb.Solver(tx, at.attempt.PlayerID, at.variant())
	if err != nil {
		return err
	}
	score := 0.0
	if at.attempt.Outcome == puzzledb.Solved {
		score = 1
		solver.Solved++
	} else {
		solver.Failed++
	}
	shown, before := strengthOf(solver).Rating, solver.Idle(float64(tx.Now.Wall.Sub(solver.PlayedAt)/idlePeriod))
	solver.Rating, solver.PlayedAt = before.Update(rating.Result{Opponent: at.row.Rating, Score: score}), tx.Now.Wall
	at.row.Rating = at.row.Update(rating.Result{Opponent: before, Score: 1 - score})
	at.row.Attempts++
	at.attempt.Gain = strengthOf(solver).Rating - shown
	if err := tx.Upsert([]*puzzledb.PuzzleSolver{solver}); err != nil {
		return err
	}
	if at.row.GameID != "" {
		return tx.Update(at.row) // One that has just been withdrawn must not come back.
	}
	return tx.Upsert([]*puzzledb.Puzzle{at.row})
}
