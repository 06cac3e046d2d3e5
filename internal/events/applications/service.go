// Package applications is the way into an event held in a room: anyone pre-registers,
// an organiser accepts or refuses, and then ticks who has paid and who has come.
package applications

import (
	"encoding/json"

	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
	"github.com/damiera/damiera/tournament/roster"
)

// Service keeps the applications and paid fees of all tournaments.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	runner.Saved.Add(forgetAtTheEnd)
	runner.EventDeleted.Add(func(tx *storage.Tx, id string) error { return applicationsdb.DeleteOfTournament(tx, id) })
	runner.Merged.Add(func(tx *storage.Tx, m core.Merge) error { return applicationsdb.Reassign(tx, m.FromID, m.IntoID) })
	runner.Redacted.Add(forgetErased)
	runner.OnErase(func(tx *storage.Tx, id string) error { return applicationsdb.DeleteOfPlayer(tx, id) })
	return &Service{Runner: runner, reading: reader}
}

func detailsOf(row *applicationsdb.Application) (details persons.Details, err error) {
	err = json.Unmarshal([]byte(row.Details), &details)
	return details, err
}

func forgetAtTheEnd(tx *storage.Tx, c *running.Change) error {
	if !c.Row.Status.Over() || c.Before.Row.Status.Over() {
		return nil
	}
	return applicationsdb.DeleteUndecided(tx, c.Row.ID)
}

// forgetErased removes the undecided applications, to their keeper's events, of someone who
// is being erased. A namesake with another card is someone else.
func forgetErased(tx *storage.Tx, erased core.Redaction) error {
	records, err := tx.People(erased.PlayerID)
	record := records[erased.PlayerID]
	if err != nil || record == nil {
		return err
	}
	held, err := tx.TournamentsOfKeeper(record)
	if err != nil {
		return err
	}
	tournamentIDs := make([]string, len(held))
	for i := range held {
		tournamentIDs[i] = held[i].ID
	}
	rows, err := applicationsdb.Undecided(tx, tournamentIDs...)
	if err != nil {
		return err
	}
	for _, row := range rows {
		details, err := detailsOf(row)
		otherCard := details.Card != "" && record.Card != "" && roster.CardKey(details.Card) != roster.CardKey(record.Card)
		if err == nil && !otherCard && roster.NameKey(details.Name) == roster.NameKey(record.Name) {
			err = tx.Delete(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
