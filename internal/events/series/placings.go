package series

import (
	"slices"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/storage"
)

// followResults keeps a tournament's placings for as long as it is finished.
func followResults(_ *storage.Tx, c *running.Change) error {
	was, is := c.Before.Row.Status == storage.Finished, c.Row.Status == storage.Finished
	// An edited row is a copy, so equal pointers mean that nothing was corrected.
	if was == is && (!is || slices.Equal(c.Before.Pairings, c.Pairings) && slices.Equal(c.Before.Entries, c.Entries)) {
		return nil
	}
	return storePlacings(c)
}

func storePlacings(c *running.Change) error {
	var placings []storage.Placing
	if c.Row.Status == storage.Finished {
		if err := c.ExpectRanking(); err != nil {
			return err
		}
		event := c.Event()
		for _, row := range event.Placed(event.Standings()) {
			placings = append(placings, storage.Placing{
				TournamentID: c.Row.ID, PlayerID: row.Entrant.ID, Place: row.Rank, Points: row.Points, Category: c.Entry(row.Entrant.ID).Category,
			})
		}
	}
	return c.Tx.SetPlacings(c.Row.ID, placings)
}
