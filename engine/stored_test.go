package engine

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"
)

// Users' databases hold variants' numbers, positions' keys, and moves as their
// places in LegalMoves. The digests must never change.
func TestWhatDatabasesStoreNeverChanges(t *testing.T) {
	for _, c := range []struct {
		variant      Variant
		number       uint8
		keys, orders string
	}{
		{Italian, 0, "5d934cd6bcb55e66", "2dadad1cad4dc1d9"},
		{English, 1, "d920b8ddba260277", "22098d27d66f2b10"},
		{International, 2, "8b79a5908ba618ea", "3edbe7671ad2971d"},
	} {
		keys, orders := sha256.New(), sha256.New()
		record := func(p Position) []Move {
			moves := p.LegalMoves()
			fmt.Fprintln(keys, p, p.Key())
			fmt.Fprintln(orders, p, moves)
			return moves
		}
		// The table has the rare captures that share their ends, and random games the rest.
		for _, row := range readTable(t, "moves.tsv") {
			if mustVariant(t, row[0]) == c.variant {
				record(mustFEN(t, c.variant, row[2]))
			}
		}
		for _, row := range readTable(t, "international-moves.tsv") {
			if c.variant == International {
				record(mustFEN(t, c.variant, row[1]))
			}
		}
		random := rand.NewPCG(1, 2)
		for range 200 {
			p := c.variant.Start()
			for ply, moves := 0, record(p); ply < 120 && len(moves) > 0; ply, moves = ply+1, record(p) {
				p = p.Play(moves[random.Uint64()%uint64(len(moves))])
			}
		}
		gotKeys, gotOrders := fmt.Sprintf("%.8x", keys.Sum(nil)), fmt.Sprintf("%.8x", orders.Sum(nil))
		if uint8(c.variant) != c.number || gotKeys != c.keys || gotOrders != c.orders {
			t.Errorf("%s: number %d, keys %s, orders %s", c.variant, c.variant, gotKeys, gotOrders)
		}
	}
}
