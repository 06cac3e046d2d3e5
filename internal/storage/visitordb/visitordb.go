// Package visitordb moves what a visitor has played to an account.
package visitordb

import (
	"database/sql"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// MovePlay gives an account a visitor's matches and games, except those against that account, and raises their versions.
func MovePlay(tx *storage.Tx, visitorID, accountID string) error {
	for _, seat := range []struct{ table, own, other string }{
		{"matches", "first_id", "second_id"}, {"matches", "second_id", "first_id"},
		{"games", "white_id", "black_id"}, {"games", "black_id", "white_id"},
	} {
		err := find.In(tx).Exec("UPDATE "+seat.table+" SET "+seat.own+" = @account, version = version + 1 WHERE "+
			seat.own+" = @visitor AND "+seat.other+" <> @account", sql.Named("account", accountID), sql.Named("visitor", visitorID)).Error
		if err != nil {
			return err
		}
	}
	return nil
}

// TakeRivalries removes and returns a visitor's scores, except that against one account.
func TakeRivalries(tx *storage.Tx, visitorID, accountID string) ([]storage.Rivalry, error) {
	taken, err := find.All[storage.Rivalry](find.In(tx).Where("player_id = ? AND opponent_id <> ?", visitorID, accountID).Order("opponent_id"))
	for i := 0; err == nil && i < len(taken); i++ {
		pair := []string{visitorID, taken[i].OpponentID}
		err = find.In(tx).Exec("DELETE FROM rivalries WHERE player_id IN ? AND opponent_id IN ?", pair, pair).Error
	}
	return taken, err
}
