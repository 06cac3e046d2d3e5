package archive

import (
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// uncountedGames are those that the archive as a whole leaves out: the copies, the withdrawn, and all that were ever removed.
type uncountedGames struct {
	era      storage.Era
	recounts int
	byVolume map[int]*index.Set
}

// uncountedAt returns the games that do not count in a state of the archive, or in a later one.
func (s *Service) uncountedAt(r storage.Reader, state *archivedb.ArchiveState) (map[int]*index.Set, error) {
	if kept := s.uncounted.Load(); kept != nil && r.Trusts(kept.era) && kept.recounts >= state.Recounts {
		return kept.byVolume, nil
	}
	byVolume, err := readUncounted(r)
	if err == nil {
		s.uncounted.Store(&uncountedGames{r.Era(), state.Recounts, byVolume})
	}
	return byVolume, err
}

func readUncounted(r storage.Reader) (map[int]*index.Set, error) {
	byVolume := map[int]*index.Set{}
	setOf := func(volume int) *index.Set {
		if byVolume[volume] == nil {
			byVolume[volume] = &index.Set{}
		}
		return byVolume[volume]
	}
	// Withdrawals come first: a game that has left one since has its bit by now.
	withdrawals, err := archivedb.Withdrawals(r)
	if err != nil {
		return nil, err
	}
	for _, withdrawal := range withdrawals {
		games, err := archivedb.WithdrawnGames(r, withdrawal)
		if err != nil {
			return nil, err
		}
		for _, game := range games {
			setOf(game.Number / index.VolumeSize).Put(game.Number % index.VolumeSize)
		}
	}
	rows, err := archivedb.ListUncountedGames(r)
	for _, row := range rows {
		setOf(row.Segment/index.SegmentsInVolume).ReadSegment(row.Segment%index.SegmentsInVolume, row.Games)
	}
	return byVolume, err
}

// markUncounted notes, by number, whether games are left out.
func markUncounted(tx *storage.Tx, state *archivedb.ArchiveState, uncounted map[int]bool) error {
	bits := map[int][]byte{} // by segment
	for number := range uncounted {
		if segment := number / index.SegmentSize; bits[segment] == nil {
			bits[segment] = make([]byte, index.SegmentSize/8)
		}
	}
	rows, err := archivedb.UncountedGamesOf(tx, slices.Collect(maps.Keys(bits)))
	if err != nil {
		return err
	}
	for _, row := range rows {
		copy(bits[row.Segment], row.Games)
	}
	changed := map[int]archivedb.UncountedGames{}
	for number, out := range uncounted {
		segment, offset := number/index.SegmentSize, number%index.SegmentSize
		if games, bit := bits[segment], byte(1)<<(offset%8); (games[offset/8]&bit != 0) != out {
			games[offset/8] ^= bit
			changed[segment] = archivedb.UncountedGames{Segment: segment, Games: games}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if err := tx.Upsert(slices.Collect(maps.Values(changed))); err != nil {
		return err
	}
	state.Recounts++
	return tx.Update(state)
}
