package archivedb

import (
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Withdrawal says that a tournament's games with numbers lower than Below are to be removed.
type Withdrawal struct {
	TournamentID string `gorm:"primaryKey"`
	Below        int
}

// TableName is for GORM.
func (Withdrawal) TableName() string { return "archive_withdrawals" }

// Withdrawals lists those that are unfinished.
func Withdrawals(r find.Source) ([]Withdrawal, error) { return find.All[Withdrawal](find.In(r)) }

// WithdrawnGames finds the number and fingerprint of the games that a withdrawal has yet to remove.
func WithdrawnGames(r find.Source, w Withdrawal) ([]*ArchiveGame, error) {
	// The sum keeps the planner from going through all lower numbers.
	return find.All[*ArchiveGame](find.In(r).Select("number, fingerprint").Where("NOT removed AND number + 0 < ?", w.Below).
		Where("id IN (SELECT id FROM games WHERE tournament_id = ? AND tournament_id <> '')", w.TournamentID))
}

// EndWithdrawal deletes a withdrawal, unless a later one has taken its place.
func EndWithdrawal(tx *storage.Tx, w Withdrawal) error {
	return find.In(tx).Exec("DELETE FROM archive_withdrawals WHERE tournament_id = ? AND below = ?", w.TournamentID, w.Below).Error
}
