package matching

import (
	"iter"
	"math/bits"
)

// A bitset is a set of vertices.
type bitset []uint64

func newBitset(n int) bitset { return make(bitset, (n+63)/64) }

func (s bitset) has(v int) bool { return s[v>>6]&(1<<(v&63)) != 0 }
func (s bitset) add(v int)      { s[v>>6] |= 1 << (v & 63) }
func (s bitset) remove(v int)   { s[v>>6] &^= 1 << (v & 63) }

// all yields the members in ascending order.
func (s bitset) all() iter.Seq[int] { return s.within(s) }

// within yields, in ascending order, the members that are also in mask.
func (s bitset) within(mask bitset) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for word &= mask[i]; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
