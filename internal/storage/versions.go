package storage

import (
	"encoding/json"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// VersionedTable is one whose rows count their changes.
type VersionedTable string

// The tables whose rows are watched.
const (
	ChallengeTable  VersionedTable = "challenges"
	GameTable       VersionedTable = "games"
	MatchTable      VersionedTable = "matches"
	TournamentTable VersionedTable = "tournaments"
)

// Versioned is the version of a row.
type Versioned struct {
	ID      string
	Version int64
}

// NewerThan finds the rows that have passed some versions, which are given by id. It is asked each second
// about all that is watched. So those go as one parameter, which spares compiling a new statement.
func (r Reader) NewerThan(table VersionedTable, versions map[string]int64) ([]Versioned, error) {
	object, err := json.Marshal(versions)
	if err != nil {
		return nil, err
	}
	known := "json_each(?)"
	if r.db.Postgres() {
		known = "json_each_text(?::json)"
	}
	return find.All[Versioned](r.orm.Raw("SELECT stored.id, version FROM "+known+" AS known CROSS JOIN "+string(table)+
		" AS stored WHERE stored.id = known.key AND version > CAST(known.value AS BIGINT)", string(object)))
}
