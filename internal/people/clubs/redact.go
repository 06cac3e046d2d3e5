package clubs

import (
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// redact takes an erased person out of the descriptions of their clubs.
func redact(tx *storage.Tx, erased core.Redaction) error {
	found, err := tx.LockClubsAround(erased.ClubID, erased.PlayerID)
	for _, club := range found {
		if erased.Rewrite(&club.Description) {
			club.Version++
			if err := tx.Update(club); err != nil {
				return err
			}
		}
	}
	return err
}
