package network

import (
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
)

func TestAWideScoreDependsOnNeitherColourNorHistory(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	data := make([]byte, len(new(Wide).Encode()))
	for i := 0; i < len(data); i += 2 {
		weight := int16(random.IntN(61) - 30)
		data[i], data[i+1] = byte(weight), byte(weight>>8)
	}
	w, err := DecodeWide(data)
	if err != nil {
		t.Fatal(err)
	}
	running, withKings := NewWideEvaluator(w), 0
	for range 10 {
		b := board10.Start()
		for ply, moves := 0, b.AppendMoves(nil); ply < 150 && len(moves) > 0; ply, moves = ply+1, b.AppendMoves(nil) {
			b = b.Play(moves[random.IntN(len(moves))])
			turned := bitboard.Board{Own: board10.Flip(b.Own), Opp: board10.Flip(b.Opp), Kings: board10.Flip(b.Kings), Mode: b.Pass().Mode}
			if got, want := running.Correction(bitboard.Board(b)), NewWideEvaluator(w).Correction(turned); got != want {
				t.Fatalf("%+v scores %d, but %d afresh with the colours exchanged", b, got, want)
			}
			withKings += int(min(b.Kings, 1))
		}
	}
	if withKings == 0 {
		t.Error("no position had a king")
	}
}

func TestAWindowIsFourSquaresByFour(t *testing.T) {
	digits := NewDigits()
	for square := 1; square <= 50; square++ {
		row, column := (square-1)/5, (square-1)%5*2+1-(square-1)/5%2
		var shapes [Windows]uint16
		digits.read(1<<board10.Bit(square), 0, &shapes)
		for i, shape := range shapes {
			top, left := i/4*2, i%4*2
			inside := row >= top && row < top+4 && column >= left && column < left+4
			if seen := int(shape) != i*Patterns; seen != inside {
				t.Errorf("window %d sees square %d: %v", i, square, seen)
			}
		}
	}
}
