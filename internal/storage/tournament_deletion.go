package storage

import (
	"cmp"
	"database/sql"
	"fmt"

	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

const ofTournament = "tournament_id = @id AND tournament_id <> ''"

// tournamentData removes, by table, what belongs to a tournament.
var tournamentData = map[string]string{
	"desk_acts":  "DELETE FROM desk_acts WHERE tournament_id = @id",
	"pairings":   "DELETE FROM pairings WHERE tournament_id = @id",
	"entries":    "DELETE FROM entries WHERE tournament_id = @id",
	"organisers": "DELETE FROM organisers WHERE tournament_id = @id",
	"games":      "DELETE FROM games WHERE " + ofTournament,
	"matches":    "DELETE FROM matches WHERE " + ofTournament,
}

// DeleteTournamentData removes what some tables keep of a tournament, in their order.
func (tx *Tx) DeleteTournamentData(tournamentID string, tables ...string) error {
	for _, table := range tables {
		statement, known := tournamentData[table]
		if !known {
			return fmt.Errorf("no tournament's data is listed for the table %s", table)
		}
		if err := pieces.ExecMany(tx.orm, statement, sql.Named("id", tournamentID)); err != nil {
			return err
		}
	}
	return nil
}

// MatchIDsOf lists those of a tournament's matches.
func (tx *Tx) MatchIDsOf(tournamentID string) ([]string, error) {
	if err := pieces.ExpectRows(tx.orm, "matches", ofTournament, sql.Named("id", tournamentID)); err != nil {
		return nil, err
	}
	return find.All[string](tx.orm.Raw("SELECT id FROM matches WHERE "+ofTournament, sql.Named("id", tournamentID)))
}

// UntieRematchesOf makes ordinary challenges of the offers to play a tournament's matches again.
func (tx *Tx) UntieRematchesOf(tournamentID string) error {
	offers, err := find.All[string](tx.orm.Raw("SELECT rematch_id FROM matches WHERE rematch_id <> '' AND "+ofTournament, sql.Named("id", tournamentID)))
	return cmp.Or(err, pieces.ExecIn(tx.orm, "UPDATE challenges SET rematch_of = '' WHERE id IN ?", offers))
}

// DetachMatchesOf removes the chat of a tournament's locked matches, and unties the reports that point to them.
func (tx *Tx) DetachMatchesOf(tournamentID string) error {
	matchIDs, err := tx.MatchIDsOf(tournamentID)
	for _, statement := range []string{
		"DELETE FROM chat_messages WHERE match_id IN ?",
		"DELETE FROM chat_mutes WHERE match_id IN ?",
		"UPDATE reports SET match_id = NULL WHERE match_id IN ?",
	} {
		if err == nil {
			err = pieces.ExecIn(tx.orm, statement, matchIDs)
		}
	}
	return err
}

// DeleteTournamentNotices removes the notices that link to a tournament or to
// its matches or games, and returns whose they were.
func (tx *Tx) DeleteTournamentNotices(tournamentID string) (playerIDs []string, err error) {
	notices, err := find.All[Notice](tx.orm.Raw(`SELECT id, player_id FROM notices WHERE link LIKE @page
		OR link IN (SELECT '/matches/' || id FROM matches WHERE `+ofTournament+`)
		OR link IN (SELECT '/games/' || id FROM games WHERE `+ofTournament+`)`,
		sql.Named("page", "/tournaments/"+tournamentID+"%"), sql.Named("id", tournamentID)))
	noticeIDs := make([]string, len(notices))
	for i, notice := range notices {
		noticeIDs[i], playerIDs = notice.ID, append(playerIDs, notice.PlayerID)
	}
	return playerIDs, cmp.Or(err, pieces.ExecIn(tx.orm, "DELETE FROM notices WHERE id IN ?", noticeIDs))
}

// LockPlayOf locks a tournament's matches, of which it reads the players and the status, and its games that are not over.
func (tx *Tx) LockPlayOf(tournamentID string) ([]*Match, []*Game, error) {
	const its = "tournament_id = ? AND tournament_id <> ''"
	matches, err := find.All[*Match](tx.locking().Select("id, tournament_id, first_id, second_id, status").Where(its, tournamentID).Order("id"))
	if err != nil {
		return nil, nil, err
	}
	games, err := find.All[*Game](tx.locking().Where(its+" AND finished_at = 0", tournamentID).Order("id"))
	return matches, games, err
}

// CountOnlineGames counts a tournament's games that were scored here, or in which
// a player moved. The plies of a drawn opening are the server's.
func (r Reader) CountOnlineGames(tournamentID string, openingPlies int) (int, error) {
	return find.Count(r.orm.Table("games").Where("tournament_id = ? AND tournament_id <> ''", tournamentID).
		Where("("+scoredOnline+" OR (ply > ? OR opening = 0 AND ply > 0) AND "+online+")", openingPlies))
}
