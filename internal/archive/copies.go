package archive

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// Each collection has its own copy of a game, with its own comments, and all of
// them are indexed. Outside a collection just one counts: the game played here,
// or else the first imported. The others are noted in the transaction that adds
// or removes a copy, so no search meets a game twice or misses it meanwhile.

// copiesOf groups the archive's games that have these fingerprints, the one that counts first.
func copiesOf(r storage.Reader, fingerprints []string) (map[string][]*archivedb.ArchiveGame, error) {
	rows, err := archivedb.ArchivedCopies(r, distinct(fingerprints))
	slices.SortFunc(rows, func(a, b *archivedb.ArchiveGame) int {
		// Games played here have no collection.
		return cmp.Or(cmp.Compare(min(len(a.CollectionID), 1), min(len(b.CollectionID), 1)), a.Number-b.Number)
	})
	copies := map[string][]*archivedb.ArchiveGame{}
	for _, row := range rows {
		copies[row.Fingerprint] = append(copies[row.Fingerprint], row)
	}
	return copies, err
}

func fingerprintsOf(rows []*archivedb.ArchiveGame) []string {
	fingerprints := make([]string, len(rows))
	for i, row := range rows {
		fingerprints[i] = row.Fingerprint
	}
	return fingerprints
}

// replaceGames removes some games and adds others, and settles which of their copies count.
func replaceGames(tx *storage.Tx, state *archivedb.ArchiveState, removed, added []*archivedb.ArchiveGame) error {
	uncounted, numbers := map[int]bool{}, make([]int, len(removed))
	for i, row := range removed {
		uncounted[row.Number], numbers[i] = true, row.Number
	}
	if err := archivedb.RemoveArchiveGames(tx, numbers); err != nil {
		return err
	}
	if err := archivedb.AddArchiveGames(tx, state, added); err != nil {
		return err
	}
	copies, err := copiesOf(tx.Reader, fingerprintsOf(slices.Concat(removed, added)))
	if err != nil {
		return err
	}
	for _, rows := range copies {
		for i, row := range rows {
			// Two games played here are two games, however alike.
			uncounted[row.Number] = i > 0 && row.CollectionID != ""
		}
	}
	return markUncounted(tx, uncounted)
}

// purgeGames deletes removed games that the index has forgotten.
func purgeGames(tx *storage.Tx, numbers []int) error {
	uncounted := map[int]bool{}
	for _, number := range numbers {
		uncounted[number] = false
	}
	if err := markUncounted(tx, uncounted); err != nil {
		return err
	}
	return archivedb.PurgeArchiveGames(tx, numbers)
}

// uncountedSets reads the games that do not count, by segment.
func uncountedSets(r storage.Reader) (map[int]*index.Set, error) {
	rows, err := archivedb.ListUncountedGames(r)
	sets := make(map[int]*index.Set, len(rows))
	for _, row := range rows {
		sets[row.Segment] = index.ReadSet(row.Games)
	}
	return sets, err
}

// markUncounted notes, by number, whether games are left out. A segment with none keeps no row.
func markUncounted(tx *storage.Tx, uncounted map[int]bool) error {
	sets, err := uncountedSets(tx.Reader)
	if err != nil {
		return err
	}
	changed := map[int]bool{}
	for number, out := range uncounted {
		segment := number / index.SegmentSize
		if sets[segment] == nil {
			sets[segment] = &index.Set{}
		}
		if sets[segment].Put(number%index.SegmentSize, out) {
			changed[segment] = true
		}
	}
	for segment := range changed {
		if set := sets[segment]; *set == (index.Set{}) {
			err = archivedb.DeleteUncountedGames(tx, segment)
		} else {
			err = archivedb.PutUncountedGames(tx, &archivedb.UncountedGames{Segment: segment, Games: set.Bytes()})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
