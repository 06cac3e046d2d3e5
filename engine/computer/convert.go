package computer

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/search"
)

// These translate between the exported types and the bitboards that they hide.

var modes = [...]bitboard.Mode{engine.English: bitboard.English, engine.International: board10.Mode}

func bitOf(mode bitboard.Mode, s engine.Square) uint {
	if mode&board10.Mode != 0 {
		return board10.Bit(int(s))
	}
	return bitboard.Bit(mode, int(s))
}

func boardOf(p engine.Position) bitboard.Board {
	b := bitboard.Board{Mode: modes[p.Variant()]}
	for s := engine.Square(1); p.Variant().HasSquare(s); s++ {
		piece, mask := p.At(s), uint64(1)<<bitOf(b.Mode, s)
		switch {
		case piece == engine.NoPiece:
		case piece.Color() == engine.White:
			b.Own |= mask
		default:
			b.Opp |= mask
		}
		if piece.IsKing() {
			b.Kings |= mask
		}
	}
	if p.Turn() == engine.Black {
		return b.Pass()
	}
	return b
}

// packedOf returns the move of b that m is, or 0. Routes with the same ends and
// captures are one move to the search.
func packedOf(b bitboard.Board, m engine.Move) bitboard.Move {
	for _, packed := range (&search.Game{Board: b}).AppendMoves(nil) {
		if same(b.Mode, packed, m) {
			return packed
		}
	}
	return 0
}

func same(mode bitboard.Mode, packed bitboard.Move, m engine.Move) bool {
	if packed.From() != bitOf(mode, m.From()) || packed.To() != bitOf(mode, m.To()) {
		return false
	}
	var captured uint64
	for _, s := range m.Captured() {
		captured |= 1 << bitOf(mode, s)
	}
	if mode&board10.Mode != 0 {
		return captured == board10.Captured(packed)
	}
	return captured == packed.Captured()
}

func lineOf(p engine.Position, packed []bitboard.Move) []engine.Move {
	mode := boardOf(p).Mode
	line := make([]engine.Move, 0, len(packed))
	for _, next := range packed {
		for _, m := range p.LegalMoves() {
			if same(mode, next, m) {
				line, p = append(line, m), p.Play(m)
				break
			}
		}
	}
	return line
}

func searchGameOf(start engine.Position, rules engine.DrawRules, moves []engine.Move) search.Game {
	b := boardOf(start)
	g := search.Game{Board: b, Repetitions: rules.Repetitions, Counting: bitboard.CountingOf(string(rules.MoveRule), b.Mode)}
	for _, m := range moves {
		g.Play(packedOf(g.Board, m))
	}
	return g
}
