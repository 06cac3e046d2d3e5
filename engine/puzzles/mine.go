package puzzles

import (
	"context"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
)

// Nodes is the length of the search that the miner gives each of the solver's moves.
const Nodes = 30_000

const (
	// glanceNodes is the search of every position, which picks those worth a closer look.
	glanceNodes = 4_000
	// A good move is worth half a man or more. The miner asks for a gap on both
	// sides of that, so that a longer search seldom disagrees.
	good, clearlyGood, clearlyNotGood = 0.5, 0.8, 0.25
	// A game is won already when the solver was this far ahead a ply earlier. A smaller lead
	// there is often the shot itself, which a strong opponent saw too late to prevent.
	overwhelming       = 1.5
	minPlies, maxPlies = 3, 15
	minPieces          = 6
	// maxDeficit is the most pieces by which a solver may start behind.
	maxDeficit = 3
)

// Mine returns the puzzles that arose in a game, whether or not the players saw
// them. Unless pause is nil it is called as [computer.Options] says.
func Mine(ctx context.Context, player *computer.Player, game *engine.Game, pause func()) ([]Puzzle, error) {
	return MinePositions(ctx, player, positionsOf(game.Start(), game.Moves()), pause)
}

// MinePositions is [Mine] for a game given as its positions in order, which no draw rule cuts short.
func MinePositions(ctx context.Context, player *computer.Player, positions []engine.Position, pause func()) ([]Puzzle, error) {
	j := &judge{ctx: ctx, player: player, options: computer.Options{Pause: pause}}
	return j.mine(positions, overwhelming)
}

// MineSlip is [MinePositions] for the two ends of one move. It asks more of the
// second: that it was that very move which lost.
func MineSlip(ctx context.Context, player *computer.Player, before, after engine.Position) ([]Puzzle, error) {
	j := &judge{ctx: ctx, player: player}
	return j.mine([]engine.Position{before, after}, good)
}

// mine leaves out positions whose solver had a lead of won one ply earlier.
func (j *judge) mine(positions []engine.Position, won float64) ([]Puzzle, error) {
	var found []Puzzle
	for ply := 0; ply < len(positions) && j.err == nil; ply++ {
		position := positions[ply]
		// A glance at the whole solution turns most candidates down at an eighth of the cost.
		if !j.promising(position) || j.solve(position, glanceNodes, good, good) == nil ||
			ply > 0 && j.score(positions[ply-1], position.Turn(), Nodes) >= won {
			continue
		}
		p := newPuzzle(position, j.solve(position, Nodes, clearlyGood, clearlyNotGood), ply)
		if p.Solution != nil && !slices.ContainsFunc(found, p.repeats) {
			found = append(found, p)
		}
	}
	if j.err != nil {
		return nil, j.err
	}
	return found, nil
}

// repeats reports whether a puzzle is an earlier one of its game again: a shot
// that both players overlooked for some moves, or the rest of one under way.
func (p Puzzle) repeats(earlier Puzzle) bool {
	underWay := p.Position.Turn() == earlier.Position.Turn() && p.Ply < earlier.Ply+len(earlier.Solution)
	return underWay || p.Shape() == earlier.Shape()
}

// promising reports whether the side to move has a choice, is not ahead in material, and seems to be winning.
func (j *judge) promising(position engine.Position) bool {
	m := materialOf(position, position.Turn())
	return m.pieces >= minPieces && m.count <= 0 && m.worth <= 1 && m.count >= -maxDeficit &&
		len(position.LegalMoves()) > 1 && j.score(position, position.Turn(), glanceNodes) >= clearlyGood
}

// solve returns a position's solution, or nil if it is no puzzle. It plays the
// best line first, since most fail there, and only then tries the other moves.
func (j *judge) solve(start engine.Position, nodes int, least, rest float64) []engine.Move {
	line := j.bestLine(start, nodes)
	if len(line) < minPlies {
		return nil
	}
	positions := positionsOf(start, line)
	for ply := 0; ply < len(line); ply += 2 {
		if !j.onlyGood(positions[ply], line[ply], nodes, least, rest) {
			return nil
		}
	}
	return line
}

// bestLine plays both sides until the puzzle is solved, and is nil if that takes too long.
func (j *judge) bestLine(position engine.Position, nodes int) (line []engine.Move) {
	for len(line) < maxPlies {
		moves := position.LegalMoves()
		if len(moves) > 1 {
			moves = j.think(position, nodes).Line
		}
		if len(moves) == 0 {
			return nil
		}
		line, position = append(line, moves[0]), position.Play(moves[0])
		if len(line)%2 == 1 && solved(position) {
			return line
		}
	}
	return nil
}
