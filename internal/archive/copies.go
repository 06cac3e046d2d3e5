package archive

import (
	"cmp"
	"slices"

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
	if err := archivedb.AddArchiveGames(tx, state, added); err != nil {
		return err
	}
	copies, err := copiesOf(tx.Reader, fingerprintsOf(slices.Concat(removed, added)))
	if err != nil {
		return err
	}
	if err := archivedb.RemoveArchiveGames(tx, numbers); err != nil {
		return err
	}
	for _, rows := range copies {
		for i, row := range slices.DeleteFunc(rows, func(row *archivedb.ArchiveGame) bool { return uncounted[row.Number] }) {
			// Two games played here are two games, however alike.
			uncounted[row.Number] = i > 0 && row.CollectionID != ""
		}
	}
	return markUncounted(tx, state, uncounted)
}
