package schedules

import (
	"encoding/json"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// redact takes an erased person out of the texts of their keeper's schedules.
func redact(tx *storage.Tx, erased core.Redaction) error {
	found, err := tx.LockSchedulesOfKeeper(erased.ClubID, erased.KeeperID)
	if err != nil {
		return err
	}
	scheduleIDs := make([]string, len(found))
	for i, row := range found {
		scheduleIDs[i] = row.ID
		if err := redactPlan(tx, row, erased); err != nil {
			return err
		}
	}
	dates, err := tx.ScheduleDates(scheduleIDs)
	for _, date := range dates {
		if erased.Rewrite(&date.Name, &date.Place) {
			if err := tx.Update(date); err != nil {
				return err
			}
		}
	}
	return err
}

func redactPlan(tx *storage.Tx, row *storage.Schedule, erased core.Redaction) (err error) {
	var plan events.Plan
	if err := json.Unmarshal(row.Plan, &plan); err != nil || !erased.Rewrite(plan.FreeText()...) {
		return err
	}
	if row.Plan, err = json.Marshal(plan); err != nil {
		return err
	}
	row.Words, row.Version = storage.EventWords(plan.Name, plan.Place), row.Version+1
	return tx.Update(row)
}
