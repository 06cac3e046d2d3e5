package feed

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/feeddb"
)

const (
	numberingTurn = "results"
	batchSize     = 300
	// Numbers keep up with the clock, so that a database that has gone back in time gives none twice.
	numbersPerMillisecond = 1000
)

// numberWaiting gives a place to every result that was committed before the call.
func (s *Service) numberWaiting(ctx context.Context) error {
	more, err := feeddb.AnyWaiting(s.DB.Read(ctx))
	for more && err == nil {
		err = s.DB.Write(ctx, func(tx *storage.Tx) error {
			count, err := numberBatch(tx)
			more = count >= batchSize
			return err
		})
	}
	return err
}

func numberBatch(tx *storage.Tx) (count int, err error) {
	if err := tx.TakeTurn(numberingTurn); err != nil {
		return 0, err
	}
	results, err := feeddb.Waiting(tx, batchSize)
	if err != nil || len(results) == 0 {
		return 0, err
	}
	tournamentIDs := make([]string, len(results))
	for i, result := range results {
		tournamentIDs[i] = result.TournamentID
	}
	visibilities, err := tx.Visibilities(tournamentIDs)
	if err != nil {
		return 0, err
	}
	last, err := feeddb.LastNumber(tx)
	if err != nil {
		return 0, err
	}
	last = max(last, int64(tx.Now.Wall)*numbersPerMillisecond)
	orderWithinMatches(results)
	for _, result := range results {
		result.Number = feeddb.Withheld
		if result.TournamentID == "" || visibilities[result.TournamentID] == storage.Public {
			last++
			result.Number = last
		}
	}
	if err := feeddb.SaveNumbers(tx, results); err != nil {
		return 0, err
	}
	return len(results), feeddb.SetLastNumber(tx, last)
}

// orderWithinMatches fills each match's places in the order of its versions. Ids
// follow the servers' own clocks, which could put a correction before its result.
func orderWithinMatches(results []*feeddb.Result) {
	byVersion := slices.Clone(results)
	slices.SortFunc(byVersion, func(a, b *feeddb.Result) int { return cmp.Compare(a.MatchVersion, b.MatchVersion) })
	ofMatch := map[string][]*feeddb.Result{}
	for _, result := range byVersion {
		ofMatch[result.MatchID] = append(ofMatch[result.MatchID], result)
	}
	for i, result := range results {
		queue := ofMatch[result.MatchID]
		results[i], ofMatch[result.MatchID] = queue[0], queue[1:]
	}
}
