package computer

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/search"
)

// These translate between the exported types and the bitboards that they hide.

func boardOf(p engine.Position) bitboard.Board {
	var b bitboard.Board
	if p.Variant() == engine.English {
		b.Mode = bitboard.English
	}
	for s := engine.Square(1); s.Valid(); s++ {
		piece, mask := p.At(s), uint64(1)<<bitboard.Bit(b.Mode, int(s))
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
	for _, packed := range b.AppendMoves(nil) {
		if same(b.Mode, packed, m) {
			return packed
		}
	}
	return 0
}

func same(mode bitboard.Mode, packed bitboard.Move, m engine.Move) bool {
	if packed.From() != bitboard.Bit(mode, int(m.From())) || packed.To() != bitboard.Bit(mode, int(m.To())) {
		return false
	}
	var captured uint64
	for _, s := range m.Captured() {
		captured |= 1 << bitboard.Bit(mode, int(s))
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
