// Package prizes keeps what a tournament offers, and says who wins it.
//
// Only the list is stored. Package prize awards it from the standings at each
// reading, so the winners follow every correction.
package prizes

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/prizedb"
)

// Service keeps the prizes of all tournaments.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	runner.Redacted.Add(redact)
	runner.EventDeleted.Add(func(tx *storage.Tx, id string) error { return tx.Delete(&prizedb.PrizeList{TournamentID: id}) })
	return &Service{Runner: runner, reading: reader}
}

// redact takes an erased person out of the names of prizes.
func redact(tx *storage.Tx, erased core.Redaction) error {
	lists, err := prizedb.LockListsAround(tx, erased.PlayerID, erased.ClubID, erased.KeeperID)
	for _, list := range lists {
		names := make([]*string, len(list.Prizes))
		for i := range list.Prizes {
			names[i] = &list.Prizes[i].Name
		}
		if erased.Rewrite(names...) {
			if err := tx.Update(list); err != nil {
				return err
			}
		}
	}
	return err
}
