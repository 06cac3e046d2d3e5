package board10

import (
	"math/bits"
	"slices"
)

// AppendCaptures appends the captures that take the most pieces, given the Jumpers.
func (b Board) AppendCaptures(moves []Move, jumpers uint64) []Move {
	empty := b.Empty()
	if jumpers&b.Kings == 0 {
		up6, up5, down5, down6 := springboards(b.Opp, empty)
		landings := (jumpers&up6)>>12 | (jumpers&up5)>>10 | (jumpers&down5)<<10 | (jumpers&down6)<<12
		if landings&(up6|up5|down5|down6) == 0 {
			moves = appendJumps(appendJumps(moves, jumpers&up6, -6), jumpers&up5, -5)
			return appendJumps(appendJumps(moves, jumpers&down5, 5), jumpers&down6, 6)
		}
	}
	// Collecting apart from moves keeps the caller's slice off the heap.
	var h hunt
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		h.from = bits.TrailingZeros64(jumpers)
		h.empty = empty | 1<<uint(h.from)
		if has(b.Kings, h.from) {
			h.fly(h.from, b.Opp, 0, 0)
		} else {
			h.jump(h.from, b.Opp, 0)
		}
	}
	return append(append(moves, h.found[:h.count]...), h.overflow...)
}

func appendJumps(moves []Move, men uint64, d int) []Move {
	for ; men != 0; men &= men - 1 {
		from := bits.TrailingZeros64(men)
		moves = append(moves, NewMove(uint(from), uint(from+2*d), 1<<(uint(from+d)&63)))
	}
	return moves
}

// hunt collects the longest captures. A piece that has been jumped is neither
// prey nor empty, so it blocks.
type hunt struct {
	from, most, count int
	empty             uint64
	found             [12]Move
	overflow          []Move
}

func (h *hunt) jump(at int, prey, taken uint64) {
	ended := true
	for _, d := range &directions {
		if has(prey, at+d) && has(h.empty, at+2*d) {
			over := uint64(1) << (uint(at+d) & 63)
			h.jump(at+2*d, prey^over, taken|over)
			ended = false
		}
	}
	if ended {
		h.record(at, taken)
	}
}

// fly goes on from a square in every direction but skip. What lies straight
// ahead is the same from every landing square, so only the first looks there.
func (h *hunt) fly(at int, prey, taken uint64, skip int) {
	for _, d := range &directions {
		if d == skip {
			continue
		}
		next := at + d
		for has(h.empty, next) {
			next += d
		}
		if !has(prey, next) {
			continue
		}
		over := uint64(1) << (uint(next) & 63)
		for landing, seen := next+d, 0; has(h.empty, landing); landing, seen = landing+d, d {
			h.fly(landing, prey^over, taken|over, seen)
		}
	}
	h.record(at, taken)
}

func (h *hunt) record(to int, taken uint64) {
	size := bits.OnesCount64(taken)
	if size < h.most {
		return
	}
	if size > h.most {
		h.most, h.count, h.overflow = size, 0, nil
	}
	switch m := NewMove(uint(h.from), uint(to), taken); {
	case slices.Contains(h.found[:h.count], m) || slices.Contains(h.overflow, m):
	case h.count < len(h.found):
		h.found[h.count] = m
		h.count++
	default:
		h.overflow = append(h.overflow, m)
	}
}
