package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomBoard scatters pieces far more densely than play would, to provoke long
// and forking captures.
func randomBoard(random *rand.Rand) Board {
	b := Board{Mode: Mode(random.IntN(4))}
	kingOdds := []int{0, 0, 2, 6}[random.IntN(4)]
	ownCount, oppCount := 1+random.IntN(8), 1+random.IntN(12)
	for i, square := range random.Perm(32)[:ownCount+oppCount] {
		mask, own := Unpack(1<<square), i < ownCount
		crowningRow := TopRow
		if own == (b.Mode&BlackToMove != 0) {
			crowningRow = BottomRow
		}
		if mask&crowningRow != 0 && kingOdds == 0 {
			continue
		}
		if own {
			b.Own |= mask
		} else {
			b.Opp |= mask
		}
		if mask&crowningRow != 0 || random.IntN(8) < kingOdds {
			b.Kings |= mask
		}
	}
	return b
}

// plainMoves takes none of the short cuts.
func plainMoves(b Board) []Move {
	jumpers := b.Jumpers()
	if jumpers == 0 {
		return b.AppendSteps(nil)
	}
	moves := b.AppendRoutes(nil, jumpers)
	if b.Mode&English == 0 {
		moves = moves[:b.keepHighestPriority(moves)]
	}
	return moves
}

func TestShortCutsAgreeWithThePlainGenerator(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		b := randomBoard(random)
		moves := plainMoves(b)
		if got := b.AppendMoves(nil); !slices.Equal(got, moves) {
			t.Fatalf("%+v: moves = %x, want %x", b, got, moves)
		}
		replies := 0
		for _, m := range moves {
			replies += len(plainMoves(b.Play(m)))
		}
		if got := b.countReplies(moves, nil); got != replies {
			t.Fatalf("%+v: %d replies, want %d", b, got, replies)
		}
	}
}

func TestTurningTheBoardChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		b := randomBoard(random)
		if got, want := Perft(b.AsWhite(), 3), Perft(b, 3); got != want {
			t.Fatalf("%+v: perft %d when turned, %d before", b, got, want)
		}
	}
}
