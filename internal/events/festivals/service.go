// Package festivals holds several tournaments, its sections, under one page and one desk.
//
// A section is an ordinary tournament. Storage counts the organisers of its festival among its own.
package festivals

import (
	"slices"

	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/festivaldb"
)

// Service keeps all festivals.
type Service struct {
	*running.Runner
	reading *reading.Service
	plans   *plans.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service, planner *plans.Service) *Service {
	runner.Redacted.Add(redact)
	runner.OnErase(forgetOrganiser)
	runner.EventDeleted.Add(func(tx *storage.Tx, id string) error { return tx.Delete(&festivaldb.FestivalSection{TournamentID: id}) })
	return &Service{Runner: runner, reading: reader, plans: planner}
}

// redact takes an erased person out of the texts of festivals.
func redact(tx *storage.Tx, erased core.Redaction) error {
	found, err := festivaldb.LockAround(tx, erased.PlayerID, erased.KeeperID)
	for _, row := range found {
		if erased.Rewrite(&row.Name, &row.Description) {
			row.Version++
			if err := tx.Update(row); err != nil {
				return err
			}
		}
	}
	return err
}

// forgetOrganiser hands a deleted account's festivals to another organiser, if there is one.
func forgetOrganiser(tx *storage.Tx, playerID string) error {
	found, err := festivaldb.LockAround(tx, "", playerID)
	for _, row := range found {
		if err := tx.Delete(&festivaldb.FestivalOrganiser{FestivalID: row.ID, PlayerID: playerID}); err != nil {
			return err
		}
		heirs, err := festivaldb.Organisers(tx.Unaffected(), row.ID)
		heirs = slices.DeleteFunc(heirs, func(p *storage.Player) bool { return p.ID == playerID })
		if err == nil && row.OwnerID == playerID && len(heirs) > 0 {
			row.OwnerID = heirs[0].ID
			err = tx.Update(row)
		}
		if err != nil {
			return err
		}
	}
	return err
}
