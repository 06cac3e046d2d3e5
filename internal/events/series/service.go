// Package series ranks people over many tournaments.
//
// Package season works out the table from the placings that each tournament
// leaves when it finishes, so a table takes the same few queries however long its series is.
package series

import (
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/storage"
)

// Service keeps all series.
type Service struct {
	*running.Runner
}

// New returns the service, which from then on follows every tournament. A merge or an erasure changes those too.
func New(runner *running.Runner) *Service {
	runner.Saved.Add(followResults)
	runner.Saved.Add(followPlan)
	runner.Redacted.Add(redact)
	runner.EventDeleted.Add(func(tx *storage.Tx, id string) error {
		if err := tx.DeleteSeriesEvents(storage.SeriesEvent{TournamentID: id}); err != nil {
			return err
		}
		return tx.SetPlacings(id, nil)
	})
	return &Service{Runner: runner}
}
