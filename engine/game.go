package engine

import (
	"errors"
	"slices"

	"github.com/damiera/damiera/engine/internal/board10"
)

// ErrGameOver is returned for a move in a game that has ended.
var ErrGameOver = errors.New("the game is over")

// Game is a position with the history that decides draws. It is not safe for
// concurrent use while moves are played.
type Game struct {
	rules DrawRules
	start Position
	moves []Move
	// recent ends with the current position and goes back to the last capture
	// or move of a man, before which no position can come again.
	recent        []Position
	moveRuleCount int
	ending        board10.Countdown
	outcome       Outcome
}

// NewGame starts a game from any position.
func NewGame(start Position, rules DrawRules) *Game {
	g := &Game{rules: rules, start: start, recent: []Position{start}}
	g.countEnding()
	g.outcome = g.judge()
	return g
}

// Start returns the position from which the game began.
func (g *Game) Start() Position { return g.start }

// DrawRules returns the draws that the game applies.
func (g *Game) DrawRules() DrawRules { return g.rules }

// Position returns the current position.
func (g *Game) Position() Position { return g.recent[len(g.recent)-1] }

// Ply returns the number of moves played, by both sides together.
func (g *Game) Ply() int { return len(g.moves) }

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Outcome returns how the game ended, or the zero Outcome.
func (g *Game) Outcome() Outcome { return g.outcome }

// MoveRuleCount returns the counter of the 40-move rule, in plies.
func (g *Game) MoveRuleCount() int { return g.moveRuleCount }

// EndingLeft returns the plies until the game is drawn by the limit of its
// ending, and whether such a count is running.
func (g *Game) EndingLeft() (plies int, counting bool) {
	return int(max(g.ending-board10.Expired, 0)), g.ending != 0
}

func (g *Game) countEnding() {
	if g.rules.MoveRule == SinceCapture || g.rules.MoveRule == NoProgress {
		g.ending = g.ending.Next(g.Position().EndingLimit())
	}
}

// Repetitions returns how often the current position has occurred, this time included.
func (g *Game) Repetitions() int {
	count, current := 0, g.Position()
	for i := len(g.recent) - 1; i >= 0; i -= 2 {
		if g.recent[i] == current {
			count++
		}
	}
	return count
}

// Clone returns a game that can be played on without changing this one.
func (g *Game) Clone() *Game {
	clone := *g
	clone.moves, clone.recent = withRoomForOne(g.moves), withRoomForOne(g.recent)
	return &clone
}

// withRoomForOne copies a list, so that a clone's first move need not copy it again.
func withRoomForOne[T any](list []T) []T { return append(make([]T, 0, len(list)+1), list...) }

// Play makes a move. It changes nothing and returns [ErrGameOver] if the game
// has ended, or a [*MoveError] if the move is not legal.
func (g *Game) Play(m Move) error {
	if g.outcome.Over() {
		return ErrGameOver
	}
	before := g.Position()
	if !before.IsLegal(m) {
		// A move of another position stands for what its notation says here.
		var err error
		if m, err = before.ParseMove(m.String()); err != nil {
			return err
		}
	}
	if g.rules.MoveRule.counts(before, m) {
		g.moveRuleCount++
	} else {
		g.moveRuleCount = 0
	}
	if !before.reversible(m) {
		g.recent = g.recent[:0]
	}
	g.recent = append(g.recent, before.Play(m))
	g.moves = append(g.moves, m)
	g.countEnding()
	g.outcome = g.judge()
	return nil
}

func (g *Game) judge() Outcome {
	p := g.Position()
	switch {
	case p.board.Own == 0:
		return lossOf(p.Turn(), ByNoPieces)
	case p.board.Opp == 0: // only in a position that was set up
		return lossOf(p.Turn().Opponent(), ByNoPieces)
	case !p.canMove():
		return lossOf(p.Turn(), ByNoMoves)
	case g.rules.Repetitions >= 2 && g.Repetitions() >= g.rules.Repetitions:
		return Outcome{Draw, ByRepetition}
	case g.moveRuleCount >= p.Variant().MoveRuleLimit(), g.ending == board10.Expired:
		return Outcome{Draw, ByMoveRule}
	}
	return Outcome{}
}
