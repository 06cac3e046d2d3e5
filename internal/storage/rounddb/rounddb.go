// Package rounddb is the SQL of a round in a hall: short addresses, and the results that players report.
package rounddb

import (
	"database/sql"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament"
)

// TournamentWithCode returns the id of the tournament that has a short code, or "".
func TournamentWithCode(r find.Source, code string) (string, error) {
	found, err := find.All[string](find.In(r).Table("tournaments").Select("id").Where("short_code = ? AND short_code <> ''", code))
	if len(found) == 0 {
		return "", err
	}
	return found[0], err
}

// BoardReport is a result that awaits an arbiter. It does not say who sent it.
type BoardReport struct {
	ID                                  string
	TournamentID, MatchID               string
	Outcome                             tournament.Outcome
	FirstGames, SecondGames, DrawnGames int
	CreatedAt                           instant.Wall
}

// Reports lists a tournament's reports as they came.
func Reports(r find.Source, tournamentID string) ([]*BoardReport, error) {
	return find.All[*BoardReport](find.In(r).Where("tournament_id = ?", tournamentID).Order("id"))
}

// ReportsOfBoard lists those of one match.
func ReportsOfBoard(r find.Source, tournamentID, matchID string) ([]*BoardReport, error) {
	return find.All[*BoardReport](find.In(r).Where("tournament_id = ? AND match_id = ?", tournamentID, matchID).Order("id"))
}

// DeleteReport removes a report, if the tournament has it.
func DeleteReport(tx *storage.Tx, tournamentID, id string) error {
	return find.In(tx).Exec("DELETE FROM board_reports WHERE tournament_id = ? AND id = ?", tournamentID, id).Error
}

// DeleteReports removes all of a tournament's.
func DeleteReports(tx *storage.Tx, tournamentID string) error {
	return pieces.ExecMany(find.In(tx), "DELETE FROM board_reports WHERE tournament_id = @id", sql.Named("id", tournamentID))
}

// DeleteSettledReports removes those whose boards no longer wait for a result, and reports whether there were any.
func DeleteSettledReports(tx *storage.Tx, tournamentID string) (bool, error) {
	done := find.In(tx).Exec(`DELETE FROM board_reports WHERE tournament_id = ? AND NOT EXISTS
		(SELECT 1 FROM pairings p WHERE p.match_id = board_reports.match_id AND p.outcome = '' AND NOT p.voided)`, tournamentID)
	return done.RowsAffected > 0, done.Error
}
