// Package storage is the only code that speaks SQL. It holds no rules: records
// go in and come out, on PostgreSQL or SQLite alike.
//
// Queries are methods of Reader, and changes are methods of Tx.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Options say which database to open.
type Options struct {
	// Location is a postgres:// URL, PostgreSQL's keywords, or the path of a SQLite file.
	Location string
	// Now replaces the database's clock, in tests.
	Now func() time.Time
	// OutageGap replaces the silence of 2 s that counts as an outage, in tests.
	OutageGap time.Duration
}

// DB is an open, migrated database.
type DB struct {
	location string
	// On SQLite the writer is one connection; on PostgreSQL it is the reader.
	reader, writer *gorm.DB
	// urgent is the writer for the heartbeat and for moves.
	urgent *gorm.DB
	// transact runs a change in the writer, and commits it unless it fails.
	transact  func(context.Context, func(*gorm.DB) error) error
	pools     []*sql.DB
	lines     lines
	history   history
	clock     clock
	moves     moveQueue
	closeOnce sync.Once
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	db := &DB{location: options.Location}
	db.clock.init(options)
	connect := db.connectSQLite
	if db.Postgres() {
		connect = db.connectPostgres
	}
	if err := connect(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	db.moves.start(db)
	return db, nil
}

// Postgres reports whether the database is PostgreSQL.
func (db *DB) Postgres() bool { return IsPostgres(db.location) }

// Close waits for the moves being written, and disconnects.
func (db *DB) Close() (err error) {
	db.closeOnce.Do(func() {
		db.moves.stop()
		for _, pool := range db.pools {
			err = errors.Join(err, pool.Close())
		}
	})
	return err
}

func openGorm(dialector gorm.Dialector) (*gorm.DB, error) {
	// GORM's log would show the values of a failed statement, secrets among them.
	orm, err := gorm.Open(dialector, &gorm.Config{SkipDefaultTransaction: true, Logger: logger.Discard})
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	explainError := func(statement *gorm.DB) { statement.Error = explain(statement.Error) }
	callbacks := orm.Callback()
	return orm, errors.Join(
		callbacks.Create().Register("explain", explainError),
		callbacks.Query().Register("explain", explainError),
		callbacks.Update().Register("explain", explainError),
		callbacks.Delete().Register("explain", explainError),
		callbacks.Row().Register("explain", explainError),
		callbacks.Raw().Register("explain", explainError),
	)
}
