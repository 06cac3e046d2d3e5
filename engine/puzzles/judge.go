package puzzles

import (
	"context"
	"errors"
	"fmt"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
)

// A judge asks the computer about positions. After a failure, which it keeps, every answer is level.
type judge struct {
	ctx     context.Context
	player  *computer.Player
	options computer.Options
	err     error
}

func (j *judge) think(position engine.Position, nodes int) (thought computer.Thought) {
	if j.err == nil {
		j.options.Nodes = nodes
		thought, j.err = j.player.Evaluate(j.ctx, engine.NewGame(position, position.Variant().DefaultDrawRules()), j.options)
	}
	return thought
}

// score is a side's advantage, in men.
func (j *judge) score(position engine.Position, side engine.Color, nodes int) float64 {
	men := j.think(position, nodes).Score.Men()
	if side == engine.Black {
		return -men
	}
	return men
}

// onlyGood reports whether a move scores least or more, and every other less than rest.
func (j *judge) onlyGood(position engine.Position, m engine.Move, nodes int, least, rest float64) bool {
	if j.score(position.Play(m), position.Turn(), nodes) < least {
		return false
	}
	for _, other := range position.LegalMoves() {
		if other != m && j.score(position.Play(other), position.Turn(), nodes) >= rest {
			return false
		}
	}
	return true
}

// ErrRefuted is what [Confirm] says of a puzzle that does not hold.
var ErrRefuted = errors.New("the puzzle does not hold")

// defenceSlack is the share of the point by which a defence may fall short of the best.
const defenceSlack = 0.05

// Confirm searches every move of a puzzle again, and every alternative, for so
// many nodes each. It fails with [ErrRefuted] unless each of the solver's moves
// is the only good one, no defence is better than that given, and the solver
// ends ahead.
func Confirm(ctx context.Context, player *computer.Player, p Puzzle, nodes int) error {
	j := &judge{ctx: ctx, player: player}
	positions := p.positions()
	if len(p.Solution)%2 == 0 || !solved(positions[len(p.Solution)]) {
		return fmt.Errorf("%w: the solver does not end ahead", ErrRefuted)
	}
	for ply, m := range p.Solution {
		var holds bool
		if ply%2 == 0 {
			holds = j.onlyGood(positions[ply], m, nodes, good, good)
		} else {
			holds = j.defends(positions[ply], m, nodes)
		}
		if j.err != nil {
			return j.err
		} else if !holds {
			return fmt.Errorf("%w at ply %d, %s", ErrRefuted, ply+1, m)
		}
	}
	return nil
}

func (j *judge) defends(position engine.Position, m engine.Move, nodes int) bool {
	if len(position.LegalMoves()) == 1 {
		return true
	}
	best, side := j.think(position, nodes), position.Turn()
	return j.err == nil && (best.Line[0] == m ||
		best.Score.Expected(side)-j.think(position.Play(m), nodes).Score.Expected(side) <= defenceSlack)
}
