package database

import (
	"errors"
	"sync/atomic"

	"gorm.io/gorm"
)

// CountQueries returns a count of the queries made outside write transactions
// from now on, for benchmarks. Call it once, while nothing uses the database.
func (db *DB) CountQueries() (*atomic.Int64, error) {
	var queries atomic.Int64
	add := func(*gorm.DB) { queries.Add(1) }
	callbacks := db.Reader.Callback()
	return &queries, errors.Join(callbacks.Query().Register("count", add), callbacks.Row().Register("count", add))
}
