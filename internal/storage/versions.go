package storage

import (
	"database/sql"
	"encoding/json"

	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Versioned is the version of a row.
type Versioned struct {
	ID      string
	Version int64
}

// versionsIn is asked each second about all that is watched. So the ids go as one
// parameter, which spares compiling a new statement, and no reflection reads the rows.
func (r Reader) versionsIn(table string, ids []string) ([]Versioned, error) {
	list, err := json.Marshal(ids)
	if err != nil {
		return nil, err
	}
	among := "id IN (SELECT value FROM json_each(?))"
	if r.db.Postgres() {
		among = "id = ANY (ARRAY(SELECT json_array_elements_text(?::json)))"
	}
	return find.Scan(r.orm.Table(table).Select("id, version").Where(among, string(list)),
		func(rows *sql.Rows, row *Versioned) error { return rows.Scan(&row.ID, &row.Version) })
}
