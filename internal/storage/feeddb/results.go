// Package feeddb holds the SQL of the feed of results.
package feeddb

import (
	"strings"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament/match"
)

// Withheld is the number of a result whose tournament was not public when its turn came.
const Withheld = -1

// Result is a match's result at one of its versions. Its Number is 0 until it has a place in the feed.
type Result struct {
	MatchID                      string `gorm:"primaryKey"`
	MatchVersion                 int64  `gorm:"primaryKey;autoIncrement:false"`
	ID                           string
	Number                       int64
	TournamentID                 string
	Kind                         string
	Outcome                      match.Outcome
	Reason                       string
	FirstWins, SecondWins, Draws int
	StoredAt                     instant.Wall
}

// Entry is a result with those who now hold its match's seats.
type Entry struct {
	Result            `gorm:"embedded"`
	FirstID, SecondID string
}

// AnyWaiting reports whether a result waits for its number.
func AnyWaiting(r find.Source) (bool, error) {
	found, err := find.All[string](find.In(r).Table("results").Select("id").Where("number = 0").Limit(1))
	return len(found) > 0, err
}

// Waiting lists the oldest results that wait, with the other unnumbered ones of their matches, by id.
// The plus keeps the database from walking all the withheld ones by their index.
func Waiting(r find.Source, oldest int) ([]*Result, error) {
	return find.All[*Result](find.In(r).Raw(`SELECT * FROM results WHERE +number <= 0
		AND match_id IN (SELECT match_id FROM results WHERE number = 0 ORDER BY id LIMIT ?) ORDER BY id`, oldest))
}

// SaveNumbers stores the numbers of some results.
func SaveNumbers(tx *storage.Tx, results []*Result) error {
	var values []any
	for _, result := range results {
		values = append(values, result.MatchID, result.MatchVersion, result.Number)
	}
	rows := strings.Repeat(", (CAST(? AS TEXT), CAST(? AS BIGINT), CAST(? AS BIGINT))", len(results))[1:]
	return find.In(tx).Exec("UPDATE results SET number = given.column3 FROM (VALUES"+rows+
		") AS given WHERE match_id = given.column1 AND match_version = given.column2", values...).Error
}

// LastNumber is the highest number that has been given.
func LastNumber(r find.Source) (last int64, err error) {
	err = find.In(r).Raw(`SELECT coalesce((SELECT last_number FROM result_counters),
		(SELECT max(number) FROM results WHERE number > 0), 0)`).Find(&last).Error
	return last, err
}

// SetLastNumber stores it.
func SetLastNumber(tx *storage.Tx, last int64) error {
	return find.In(tx).Exec(`INSERT INTO result_counters VALUES (1, ?)
		ON CONFLICT (id) DO UPDATE SET last_number = excluded.last_number`, last).Error
}

// After lists the public results that follow a number.
func After(r find.Source, number int64, limit int) ([]Entry, error) {
	return find.All[Entry](find.In(r).Table("results").Select("results.*, matches.first_id, matches.second_id").
		Joins("JOIN matches ON matches.id = results.match_id").
		Where("number > ?", number).Where(storage.PubliclyHeld("results")).Order("number").Limit(limit))
}

// Release lets a tournament's withheld results wait for numbers again.
func Release(tx *storage.Tx, tournamentID string) error {
	return execOnThoseOf(tx, tournamentID, "UPDATE results SET number = 0 WHERE +number = ? AND match_id IN ?", Withheld)
}

// DeleteOf removes a tournament's results.
func DeleteOf(tx *storage.Tx, tournamentID string) error {
	return execOnThoseOf(tx, tournamentID, "DELETE FROM results WHERE match_id IN ?")
}

func execOnThoseOf(tx *storage.Tx, tournamentID, statement string, args ...any) error {
	matchIDs, err := tx.MatchIDsOf(tournamentID)
	if err != nil {
		return err
	}
	return pieces.ExecIn(find.In(tx), statement, matchIDs, args...)
}
