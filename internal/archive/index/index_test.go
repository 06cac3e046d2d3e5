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
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		games := make([][]string, SegmentSize)
		// Enough, for some seeds, that a key's games are read as a set.
		for range 1 + random.IntN(32<<seed) {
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

		for entry := range block.Entries() {
			if listed := len(slices.Collect(entry.Offsets())); listed != entry.Count || listed == 0 {
				t.Fatalf("seed %d: %q counts %d games and lists %d", seed, entry.Key, entry.Count, listed)
			}
		}
		checkQueries(t, games, block, random.IntN(SegmentsInVolume), 1+random.IntN(2))
	}
}

// checkQueries merges a segment's block into parts, and reads those that each range names.
func checkQueries(t *testing.T, games [][]string, block Block, place, stem int) {
	t.Helper()
	var blocks [SegmentsInVolume]Block
	blocks[place] = block
	parts := Merge(blocks, stem)
	byKey := Range{Shard: "s", ByKey: true}
	query := Any{All{Prefix(Term{"s", "ab"}), Prefix(Term{"s", "b"})}, Range{Shard: "s", Low: "c", High: "d"}, Prefix(Term{"s", "e"})}
	found := Found{}
	for _, r := range query.Ranges([]Range{byKey}) {
		for _, name := range r.PartNames(stem) {
			for at, piece := range parts[slices.Index(PartNames("s"), name)].Blocks() {
				found[r] = found[r].Read(r, at, piece, VolumeSize)
			}
		}
	}

	var want []int
	counts := map[string]int{}
	for offset, game := range games {
		has := func(prefix string) bool {
			return slices.ContainsFunc(game, func(key string) bool { return strings.HasPrefix(key, prefix) })
		}
		if has("ab") && has("b") || has("c") || has("d") {
			want = append(want, place*SegmentSize+offset)
			for _, key := range slices.Compact(slices.Sorted(slices.Values(game))) {
				counts[key]++
			}
		}
	}
	var set Set
	set.Add(query, found)
	rising, falling := slices.Collect(set.Between(0, VolumeSize, false)), slices.Collect(set.Between(0, VolumeSize, true))
	slices.Reverse(falling)
	if !slices.Equal(rising, want) || !slices.Equal(falling, want) {
		t.Fatalf("got %v, want %v", rising, want)
	}
	for _, group := range found[byKey] {
		if got := group.CountIn(&set); got != counts[group.Key] {
			t.Fatalf("%q has %d games in the set, want %d", group.Key, got, counts[group.Key])
		}
		delete(counts, group.Key)
	}
	if len(counts) > 0 {
		t.Fatalf("no group was found for %v", counts)
	}
}
