package series

import (
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// redact takes an erased person out of the texts of their keeper's series.
func redact(tx *storage.Tx, erased core.Redaction) error {
	found, err := tx.LockSeriesOfKeeper(erased.ClubID, erased.KeeperID)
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
