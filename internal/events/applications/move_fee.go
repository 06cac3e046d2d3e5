package applications

import (
	"slices"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/applicationsdb"
)

// MoveFee has an entrant's paid fee follow them to another tournament. The caller has locked both.
func MoveFee(tx *storage.Tx, playerID, fromID, toID string) error {
	payers, err := applicationsdb.Payers(tx, fromID)
	if err != nil || !slices.Contains(payers, playerID) {
		return err
	}
	if err := tx.SetPresent(&applicationsdb.PaidFee{TournamentID: fromID, PlayerID: playerID}, false); err != nil {
		return err
	}
	return tx.SetPresent(&applicationsdb.PaidFee{TournamentID: toID, PlayerID: playerID}, true)
}
