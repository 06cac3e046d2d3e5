package index

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// TestBlocksAgreeWithAPlainTable adds games in overlapping batches, as workers
// that race or restart do, and removes some twice.
func TestBlocksAgreeWithAPlainTable(t *testing.T) {
	keys := []string{"a", "ab", "abc", "b", "ba", "b\xff", "c", strings.Repeat("d", 200)}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		games := make([][]string, SegmentSize)
		for range 1 + random.IntN(3000) {
			offset := random.IntN(SegmentSize)
			games[offset] = append(games[offset], keys[random.IntN(len(keys))])
		}
		batchOf := func(from, to int) *Batch {
			var batch Batch
			for offset := from; offset < to; offset++ {
				for _, key := range games[offset] {
					batch.Add(Term{"s", key}, offset)
				}
			}
			batch.Sort()
			return &batch
		}
		var block Block
		for next := 0; next < SegmentSize; {
			end := min(SegmentSize, next+random.IntN(4000))
			if batch := batchOf(random.IntN(next+1), end); batch.Size() > 0 {
				block = batch.AddTo(block, "s", next)
			}
			next = end
		}
		if gone := batchOf(5000, 7000); gone.Size() > 0 {
			block = gone.RemoveFrom(gone.RemoveFrom(block, "s"), "s")
		}
		clear(games[5000:7000])

		has := func(game []string, prefix string) bool {
			return slices.ContainsFunc(game, func(key string) bool { return strings.HasPrefix(key, prefix) })
		}
		query := Any{All{Prefix(Term{"s", "ab"}), Prefix(Term{"s", "b"})}, Range{"s", "c", "d"}, Prefix(Term{"other", "a"})}
		var want []int
		for offset, game := range games {
			if has(game, "ab") && has(game, "b") || has(game, "c") || has(game, "d") {
				want = append(want, offset)
			}
		}
		set := query.Match(map[string]Block{"s": block})
		rising, falling := slices.Collect(set.Offsets(false)), slices.Collect(set.Offsets(true))
		slices.Reverse(falling)
		if !slices.Equal(rising, want) || !slices.Equal(falling, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, rising, want)
		}
		for entry := range block.Entries() {
			shared := slices.DeleteFunc(slices.Collect(entry.Offsets()), func(offset int) bool {
				_, found := slices.BinarySearch(want, offset)
				return !found
			})
			if got := entry.CountIn(set); got != len(shared) {
				t.Fatalf("seed %d: %q has %d games in the set, want %d", seed, entry.Key, got, len(shared))
			}
			if listed := len(slices.Collect(entry.Offsets())); listed != entry.Count || listed == 0 {
				t.Fatalf("seed %d: %q counts %d games and lists %d", seed, entry.Key, entry.Count, listed)
			}
		}
	}
}
