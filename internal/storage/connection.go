package storage

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/storage/database"
)

// This file is what the rest of the program may ask of package database, which has the details.

// MaxNotification is the most bytes that one notification can carry.
const MaxNotification = database.MaxNotification

// Claim makes this the only process that serves a SQLite file, until release is called.
func Claim(location string) (release func() error, err error) { return database.Claim(location) }

// MustExist refuses the path of a SQLite file that is not there, which Open would create.
func MustExist(location string) error { return database.MustExist(location) }

// IsDuplicate reports whether an insert failed because its key exists.
func IsDuplicate(err error) bool { return database.IsDuplicate(err) }

// Postgres reports whether the database is PostgreSQL.
func (db *DB) Postgres() bool { return db.conn.Postgres }

// Notify tells every process that listens on this PostgreSQL database. Call it outside transactions.
func (db *DB) Notify(ctx context.Context, payload string) error { return db.conn.Notify(ctx, payload) }

// Listen calls listening once it hears notifications, and then receive for each.
func (db *DB) Listen(ctx context.Context, listening func(), receive func(payload string)) error {
	return db.conn.Listen(ctx, listening, receive)
}

// WatchForFreezes fails all work at once whenever PostgreSQL falls silent. Listen must be running.
func (db *DB) WatchForFreezes(ctx context.Context) { db.conn.WatchForFreezes(ctx) }

// Connections says how many connections are busy, and how long this process has waited for one in all.
func (db *DB) Connections() (inUse int, waited time.Duration) { return db.conn.Connections() }

// CountQueries returns a count of the queries made outside write transactions from now on, for benchmarks.
func (db *DB) CountQueries() (*atomic.Int64, error) { return db.conn.CountQueries() }

// OnHold calls observe, which must not block, with the time for which each transaction has had SQLite's one writer.
func (db *DB) OnHold(observe func(time.Duration)) { db.conn.OnHold(observe) }
