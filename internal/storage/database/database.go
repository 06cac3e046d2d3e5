// Package database connects to PostgreSQL or SQLite, keeps those connections
// sound and migrates the schema. It knows nothing of what is stored, and only
// storage and its sub-packages import it.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// DB is the pools of connections to one database.
type DB struct {
	// Postgres is false for SQLite.
	Postgres bool
	// On SQLite the Writer is one connection; on PostgreSQL it is the Reader.
	Reader, Writer *gorm.DB
	// Urgent is the writer for the heartbeat and for moves.
	Urgent *gorm.DB
	// Transact runs a change in the writer, and commits it unless it fails.
	Transact func(context.Context, func(*gorm.DB) error) error

	location string
	pools    []*sql.DB
	lines    lines
	history  history

	// These three are SQLite's.
	checkpointer    *gorm.DB
	stopCheckpoints func()
	holds           holdObserver
}

// Connect opens a database, and leaves its schema as it is.
func Connect(location string) (*DB, error) {
	db := &DB{Postgres: isPostgres(location), location: location}
	connect := db.connectSQLite
	if db.Postgres {
		connect = db.connectPostgres
	}
	if err := connect(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Close disconnects.
func (db *DB) Close() (err error) {
	if db.stopCheckpoints != nil {
		db.stopCheckpoints()
	}
	for _, pool := range db.pools {
		err = errors.Join(err, pool.Close())
	}
	return err
}

// Snapshot runs queries that all see the same moment.
func (db *DB) Snapshot(ctx context.Context, read func(*gorm.DB) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if db.Postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return Explain(db.Reader.WithContext(ctx).Transaction(read, options))
}

// Connections says how many of this process's connections are busy, and how
// long it has waited for one in all.
func (db *DB) Connections() (inUse int, waited time.Duration) {
	for _, pool := range db.pools {
		stats := pool.Stats()
		inUse += stats.InUse
		waited += stats.WaitDuration
	}
	return inUse, waited
}

func openGorm(dialector gorm.Dialector) (*gorm.DB, error) {
	// GORM's log would show the values of a failed statement, secrets among them.
	orm, err := gorm.Open(dialector, &gorm.Config{SkipDefaultTransaction: true, Logger: logger.Discard})
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	explainError := func(statement *gorm.DB) { statement.Error = Explain(statement.Error) }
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
