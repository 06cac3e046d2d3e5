package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/network"
	"github.com/damiera/damiera/engine/internal/search"
)

const (
	// lambda is the weight of what happened later against a position's own search.
	lambda = 0.8
	// discount, applied at every ply, makes a nearer win worth more.
	discount = 0.998
	// randomMoveOdds is the plies, on average, between exploring moves.
	randomMoveOdds = 40
	// shufflingLimit is the reversible plies after which a game is drawn.
	shufflingLimit = 36
	// A game is cut short after settledPlies with a score this large or, with
	// kings on both sides, this small.
	settledPlies = 6
	decidedScore = 4 * network.Logit
	deadScore    = network.Logit / 10
)

// sample is a position with White to move, and its expected result from 0 to 1.
type sample struct {
	own, opp, kings uint64
	target          float32
}

func newSample(b bitboard.Board, target float64) sample {
	if b.Mode == board10.Mode|bitboard.BlackToMove {
		return sample{board10.Flip(b.Own), board10.Flip(b.Opp), board10.Flip(b.Kings), float32(target)}
	}
	b = b.AsWhite()
	return sample{b.Own, b.Opp, b.Kings, float32(target)}
}

func (s sample) board() bitboard.Board { return bitboard.Board{Own: s.own, Opp: s.opp, Kings: s.kings} }

// turn is a position of a game. Values run from -1 to 1, for the side to move.
type turn struct {
	board bitboard.Board
	value float64
	// forced says that there was one move and no search; explored, that a
	// random move was played instead of the best.
	forced, explored bool
}

type selfPlay struct {
	searcher *search.Searcher
	start    bitboard.Board
	// tables is nil on the 10×10 board.
	tables *endgame.Tables
	random *rand.Rand
	nodes  int
	turns  []turn
}

func valueOf(score int) float64 { return math.Tanh(float64(score) / (2 * network.Logit)) }

// appendGame plays one game and appends its positions that have no capture,
// each labelled with its TD(λ) return.
func (p *selfPlay) appendGame(samples []sample) []sample {
	value := p.play()
	for _, t := range slices.Backward(p.turns) {
		value *= -discount
		if t.explored {
			value = t.value
		} else if !t.forced {
			value = lambda*value + (1-lambda)*t.value
		}
		if p.evaluated(t.board) {
			samples = append(samples, newSample(t.board, (value+1)/2))
		}
	}
	return samples
}

func (p *selfPlay) wide() bool { return p.start.Mode == board10.Mode }

// evaluated reports whether the weights are ever asked about a position.
func (p *selfPlay) evaluated(b bitboard.Board) bool {
	if p.wide() {
		return board10.Board(b).Jumpers() == 0 && !network.Dead(b)
	}
	return b.Jumpers() == 0
}

// play fills p.turns and returns the value of the position after the last.
func (p *selfPlay) play() float64 {
	p.turns = p.turns[:0]
	game := search.Game{Board: p.opening(), Repetitions: 2}
	// Some games are played out, so that lopsided and dead positions are learnt too.
	playOut := p.random.IntN(8) == 0
	var room [64]bitboard.Move
	for settled := 0; ; {
		b := game.Board
		moves := game.AppendMoves(room[:0])
		switch {
		case len(moves) == 0:
			return -1
		case !p.wide() && b.Count() <= endgame.MaxPieces:
			return p.finish(b)
		case len(game.Earlier) >= shufflingLimit || slices.Contains(game.Earlier, b):
			if p.wide() {
				return overwhelming(b)
			}
			return 0
		case len(moves) == 1:
			p.turns = append(p.turns, turn{board: b, forced: true})
			game.Play(moves[0])
			continue
		}
		found := p.searcher.Search(game, search.Limits{Nodes: p.nodes, Tables: p.tables, Variety: 6, Seed: p.random.Uint64()})
		if settled++; !looksSettled(b, found.Score) {
			settled = 0
		}
		if settled >= settledPlies && !playOut || p.wide() && network.Dead(b) {
			return valueOf(found.Score)
		}
		m := found.Line[0]
		if p.random.IntN(randomMoveOdds) == 0 {
			m = p.explore(b, moves)
		}
		p.turns = append(p.turns, turn{board: b, value: valueOf(found.Score), explored: m != found.Line[0]})
		game.Play(m)
	}
}

func looksSettled(b bitboard.Board, score int) bool {
	size := max(score, -score)
	return size >= decidedScore || size <= deadScore && b.Own&b.Kings != 0 && b.Opp&b.Kings != 0
}

// finish records a position of the tables, which the network must also know for
// when they are absent, and returns its value to the other side.
func (p *selfPlay) finish(b bitboard.Board) float64 {
	exact, value := p.tables.Probe(b), 0.0
	if exact != endgame.Drawn {
		value = math.Pow(discount, float64(exact.Plies()))
	}
	if exact.Loses() {
		value = -value
	}
	p.turns = append(p.turns, turn{board: b, value: value, explored: true})
	return -value
}

// opening plays from 2 to 13 exploring moves.
func (p *selfPlay) opening() bitboard.Board {
	game := search.Game{Board: p.start}
	var room [64]bitboard.Move
	for range 2 + p.random.IntN(12) {
		if moves := game.AppendMoves(room[:0]); len(moves) > 0 {
			game.Play(p.explore(game.Board, moves))
		}
	}
	return game.Board
}

// explore picks a random move, with a few tries for one that does not simply
// lose a piece: balanced games teach more.
func (p *selfPlay) explore(b bitboard.Board, moves []bitboard.Move) (m bitboard.Move) {
	for range 3 {
		m = moves[p.random.IntN(len(moves))]
		if p.searcher.Search(search.Game{Board: b}, search.Limits{Depth: 1, Only: m}).Score > -network.Man/2 {
			break
		}
	}
	return m
}
