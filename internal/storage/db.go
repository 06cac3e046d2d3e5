// Package storage is the only code that speaks SQL. It holds no rules: records
// go in and come out, on PostgreSQL or SQLite alike.
//
// Queries are methods of Reader, and changes are methods of Tx. Each table is
// written by one package alone, which checks/owners.go names.
package storage

import (
	"context"
	"errors"
	"sync"
	"time"

	"gorm.io/gorm/schema"

	"github.com/damiera/damiera/internal/storage/checks"
	"github.com/damiera/damiera/internal/storage/database"
	"github.com/damiera/damiera/internal/storage/heartbeat"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Options say which database to open.
type Options struct {
	// Location is a postgres:// URL, PostgreSQL's keywords, or the path of a SQLite file.
	Location string
	// Now replaces the database's clock, in tests.
	Now func() time.Time
	// OutageGap replaces the silence of 2 s that counts as an outage, in tests.
	OutageGap time.Duration
	// PieceRows replaces the number of rows past which a large change is written in pieces, in tests.
	PieceRows int
}

// DB is an open, migrated database.
type DB struct {
	conn      *database.DB
	clock     *heartbeat.Clock
	moves     moveQueue
	pieces    *pieces.Writer
	closeOnce sync.Once
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	schema.RegisterSerializer("optional", emptyAsNull{})
	conn, err := database.Connect(options.Location)
	if err != nil {
		return nil, err
	}
	db := &DB{conn: conn, clock: heartbeat.New(conn, options.Now, options.OutageGap)}
	if err := db.prepare(ctx, options); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	db.moves.start(db)
	return db, nil
}

func (db *DB) prepare(ctx context.Context, options Options) error {
	// A large change that a crash has interrupted is written for the schema as it stands.
	incomplete, err := pieces.Incomplete(db.conn.Reader.WithContext(ctx))
	if incomplete {
		err = pieces.Complete(ctx, db.conn)
	}
	if err != nil {
		return err
	}
	if db.pieces, err = pieces.New(db.conn, options.PieceRows); err != nil {
		return err
	}
	return errors.Join(db.conn.Migrate(ctx), checks.Install(db.conn.Writer))
}

// Close waits for the moves being written, and disconnects.
func (db *DB) Close() (err error) {
	db.closeOnce.Do(func() {
		db.moves.stop()
		db.pieces.Close()
		err = db.conn.Close()
	})
	return err
}
