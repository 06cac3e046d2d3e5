package puzzles

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	tactics "github.com/damiera/damiera/engine/puzzles"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
	"github.com/damiera/damiera/tournament/rating"
)

// The states of a solver's latest attempt.
const (
	Solving = "solving"
	Solved  = "solved"
	Shown   = "shown"
)

// estimateDeviation is how unsure the miner's estimate of a rating is taken to be.
const estimateDeviation = 250

// Puzzle is a puzzle as far as one solver has got. It holds no move that is still to be found.
type Puzzle struct {
	ID       string `json:"id"`
	Variant  string `json:"variant" enum:"$variants"`
	StartFEN string `json:"start_fen"`
	Side     string `json:"side" enum:"white,black" doc:"The solver's."`
	Rating   int    `json:"rating"`
	Attempts int    `json:"attempts" doc:"The rated attempts of all solvers."`
	Printed  bool   `json:"printed" doc:"It is kept for printed sheets, and never rated."`

	State      string   `json:"state" enum:"solving,solved,shown" doc:"Of the caller's latest attempt; shown after giving up."`
	Ply        int      `json:"ply" doc:"How many moves have been made; send it with the next."`
	FEN        string   `json:"fen" doc:"The position after them."`
	Moves      []string `json:"moves" doc:"Those of both sides so far."`
	LegalMoves []string `json:"legal_moves"`
	Miss       *string  `json:"miss" doc:"The caller's last move, if it was wrong. It is not made, and they may try another."`

	FirstAttempt string `json:"first_attempt" enum:"open,solved,failed" doc:"Only this one counts."`
	RatingGain   *int   `json:"rating_gain" doc:"What it did to the caller's rating; null while it is open, or if it was not rated."`

	Themes []string `json:"themes" doc:"Empty while solving, since they are hints."`
	GameID *string  `json:"game_id" doc:"The game that it was mined from; null while solving, and for a shipped puzzle."`

	// Start and Played are StartFEN and Moves, for a board.
	Start  engine.Position `json:"-"`
	Played []engine.Move   `json:"-"`
}

// sitting is one solver at one puzzle. Its rows may not be stored yet.
type sitting struct {
	*entry
	row     *puzzledb.Puzzle
	attempt *puzzledb.PuzzleAttempt
}

// Puzzle returns a puzzle as the actor left it.
func (s *Service) Puzzle(ctx context.Context, actor auth.Actor, id string) (*Puzzle, error) {
	at, err := sit(s.DB.Read(ctx), actor.PlayerID, id, findShipped(id))
	if err != nil {
		return nil, err
	}
	return at.view(), nil
}

// sit takes the shipped puzzle of that id, if there is one, so that no transaction waits for those to be read.
func sit(r storage.Reader, playerID, id string, shipped *entry) (at sitting, err error) {
	at.entry = shipped
	if at.row, err = puzzledb.Find(r, id); err != nil {
		return at, err
	}
	switch {
	case shipped == nil && (at.row == nil || at.row.GameID == ""):
		return at, fault.NotFound("puzzle")
	case shipped == nil:
		if at.entry, err = readMined(at.row); err != nil {
			return at, fmt.Errorf("stored puzzle %s: %w", id, err)
		}
	case at.row == nil:
		at.row = newRow(shipped)
	}
	if at.attempt, err = puzzledb.Attempt(r, playerID, id); at.attempt == nil {
		at.attempt = &puzzledb.PuzzleAttempt{PlayerID: playerID, PuzzleID: id, Variant: at.variant(), Outcome: puzzledb.Open, State: Solving}
	}
	// A later release, or another game, may have given the puzzle a shorter solution.
	if at.attempt.State != Solving || at.attempt.Ply >= len(at.Solution) {
		at.attempt.Ply = 0
	}
	return at, err
}

func newRow(e *entry) *puzzledb.Puzzle {
	row := &puzzledb.Puzzle{ID: e.id, Variant: e.variant(), Rating: rating.Initial()}
	row.Value, row.Deviation = float64(e.Rating), estimateDeviation
	return row
}

func readMined(row *puzzledb.Puzzle) (*entry, error) {
	board, err := play.Replay(&storage.Game{ID: row.GameID, Variant: row.Variant, StartFEN: row.FEN, Moves: row.Solution}, engine.DrawRules{})
	if err != nil {
		return nil, err
	}
	return &entry{Puzzle: tactics.Puzzle{Position: board.Start(), Solution: board.Moves()}, id: row.ID, themes: strings.Fields(row.Themes)}, nil
}

// ply is how much of the solution the solver has seen.
func (at sitting) ply() int {
	if at.attempt.State == Solving {
		return at.attempt.Ply
	}
	return len(at.Solution)
}

func (at sitting) view() *Puzzle {
	attempt, ply := at.attempt, at.ply()
	position := at.positionAt(ply)
	p := &Puzzle{
		ID: at.id, Variant: at.variant(), StartFEN: at.Position.FEN(), Side: at.Position.Turn().String(),
		Rating: int(math.Round(at.row.Value)), Attempts: at.row.Attempts, Printed: at.printed,
		State: attempt.State, Ply: ply, FEN: position.FEN(), Moves: at.Moves()[:ply:ply], LegalMoves: []string{},
		FirstAttempt: attempt.Outcome, Themes: []string{}, Start: at.Position, Played: at.Solution[:ply:ply],
	}
	if attempt.Miss != "" {
		p.Miss = &attempt.Miss
	}
	if attempt.Rated {
		p.RatingGain = &attempt.Gain
	}
	if attempt.State == Solving {
		for _, move := range position.LegalMoves() {
			p.LegalMoves = append(p.LegalMoves, move.String())
		}
		return p
	}
	if p.Themes = at.themes; at.row.GameID != "" {
		p.GameID = &at.row.GameID
	}
	return p
}
