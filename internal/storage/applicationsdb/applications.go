// Package applicationsdb is the SQL of pre-registration and of paid fees.
package applicationsdb

import (
	"cmp"
	"database/sql"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Application is a request to be entered in a tournament.
type Application struct {
	ID           string
	TournamentID string
	KeyHash      string
	// Details is JSON until the application is accepted. Then it is empty, and PlayerID names the entrant.
	Details   string
	PlayerID  string
	CreatedAt instant.Wall
}

// PaidFee says that an entrant has paid.
type PaidFee struct {
	TournamentID string `gorm:"primaryKey"`
	PlayerID     string `gorm:"primaryKey"`
}

// Find finds an application to a tournament.
func Find(r find.Source, tournamentID, id string) (*Application, error) {
	return find.One[Application](find.In(r).Where("id = ? AND tournament_id = ?", id, tournamentID), "application")
}

func undecided(r find.Source) *gorm.DB {
	return find.In(r).Model(&Application{}).Where("player_id = ''")
}

// Undecided lists those of some tournaments, each one's oldest first.
func Undecided(r find.Source, tournamentIDs ...string) ([]*Application, error) {
	return find.AllIn[*Application](undecided(r).Order("id"), "tournament_id", tournamentIDs)
}

// CountUndecided counts those of a tournament.
func CountUndecided(r find.Source, tournamentID string) (int, error) {
	return find.Count(undecided(r).Where("tournament_id = ?", tournamentID))
}

// DeleteUndecided removes those of a tournament.
func DeleteUndecided(tx *storage.Tx, tournamentID string) error {
	return find.In(tx).Exec("DELETE FROM applications WHERE tournament_id = ? AND player_id = ''", tournamentID).Error
}

// Payers lists the ids of a tournament's entrants who have paid.
func Payers(r find.Source, tournamentID string) ([]string, error) {
	return find.All[string](find.In(r).Table("paid_fees").Select("player_id").Where("tournament_id = ?", tournamentID))
}

// DeleteOfTournament removes its applications and paid fees.
func DeleteOfTournament(tx *storage.Tx, id string) error {
	return cmp.Or(
		pieces.ExecMany(find.In(tx), "DELETE FROM applications WHERE tournament_id = @id", sql.Named("id", id)),
		pieces.ExecMany(find.In(tx), "DELETE FROM paid_fees WHERE tournament_id = @id", sql.Named("id", id)))
}

// DeleteOfPlayer removes a participant's accepted applications and paid fees.
func DeleteOfPlayer(tx *storage.Tx, id string) error {
	return cmp.Or(
		find.In(tx).Exec("DELETE FROM applications WHERE player_id = ? AND player_id <> ''", id).Error,
		find.In(tx).Exec("DELETE FROM paid_fees WHERE player_id = ?", id).Error)
}

// Reassign gives one participant's accepted applications and paid fees to another.
func Reassign(tx *storage.Tx, fromID, intoID string) error {
	const moveFees = `UPDATE paid_fees SET player_id = ? WHERE player_id = ?
		AND tournament_id NOT IN (SELECT tournament_id FROM paid_fees WHERE player_id = ?)`
	return cmp.Or(
		find.In(tx).Exec("UPDATE applications SET player_id = ? WHERE player_id = ?", intoID, fromID).Error,
		find.In(tx).Exec(moveFees, intoID, fromID, intoID).Error,
		DeleteOfPlayer(tx, fromID))
}
