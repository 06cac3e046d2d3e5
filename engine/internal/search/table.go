package search

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

func hash(b bitboard.Board) uint64 {
	high, low := bits.Mul64(b.Own^b.Kings<<29^0x9e3779b97f4a7c15, b.Opp^uint64(b.Mode)<<40^0xbf58476d1ce4e5b9)
	high, low = bits.Mul64(high^b.Kings^0x94d049bb133111eb, low^0x2545f4914f6cdd1d)
	return high ^ low
}

// bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

type entry struct {
	check uint32
	score int16
	ends  uint16 // of the best move; 0 if none stood out
	depth int8
	bound bound
	age   uint8
}

// bucket fills half a cache line.
type bucket struct {
	first, second entry
	_             [8]byte
}

// table is the transposition table.
type table struct {
	buckets []bucket
	age     uint8
}

func newTable(kilobytes int) table { return table{buckets: make([]bucket, max(kilobytes*32, 1))} }

// find returns the position's entry, or else the one to replace: the shallower,
// with entries of earlier searches counting as shallower still.
func (t *table) find(key uint64) (e *entry, found bool) {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	b := &t.buckets[index]
	switch {
	case b.first.check == uint32(key):
		return &b.first, true
	case b.second.check == uint32(key):
		return &b.second, true
	case t.worth(&b.first) <= t.worth(&b.second):
		return &b.first, false
	}
	return &b.second, false
}

func (t *table) worth(e *entry) int { return int(e.depth) - 4*int(t.age-e.age) }

// shift moves a forced result by some plies: the table counts them from the
// position, and the search from the root.
func shift(score, plies int) int {
	switch {
	case score >= Forced:
		return score + plies
	case score <= -Forced:
		return score - plies
	}
	return score
}

func (e *entry) settles(score, alpha, beta int) bool {
	return e.bound == exact || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha
}
