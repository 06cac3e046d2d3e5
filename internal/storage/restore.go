package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

const (
	// restoreMarker is a table that stands from the start of a restore until its commit.
	restoreMarker = "restore_unfinished"
	restoreLock   = 0x44414d41
)

var errHalfRestored = errors.New("a restore into this database is running or was interrupted; let it finish, or run it again")

func halfRestored(tableNames []string) bool { return slices.Contains(tableNames, restoreMarker) }

// Source gives back what a Sink received.
type Source interface {
	// Table returns nil after the last, once the whole source has proved sound.
	Table() (*Table, error)
	// Row returns nil after a table's last, however often it is asked.
	Row() ([]any, error)
}

// Restore fills an empty database with data of the given schema version, all
// or nothing, and then migrates it to the present one.
func Restore(ctx context.Context, location string, version int64, source Source) (err error) {
	release, err := Claim(location)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release()) }()
	return withUnmigrated(ctx, location, func(db *DB) error {
		if !db.Postgres() {
			return db.restore(ctx, version, source)
		}
		// The lock lasts as long as the connection, which lasts until the database is closed.
		return db.urgent.WithContext(ctx).Connection(func(held *gorm.DB) error {
			var alone bool
			if err := held.Raw("SELECT pg_try_advisory_lock(?)", restoreLock).Scan(&alone).Error; err != nil {
				return err
			}
			if !alone {
				return errors.New("another restore into this database is running")
			}
			return db.restore(ctx, version, source)
		})
	})
}

func (db *DB) restore(ctx context.Context, version int64, source Source) error {
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(provider.ListSources(), func(s *goose.Source) bool { return s.Version == version }) {
		return fmt.Errorf("the backup has schema %d, from a later Damiera than this one", version)
	}
	if err := db.beginRestore(ctx); err != nil {
		return err
	}
	if _, err = provider.UpTo(ctx, version); err == nil {
		err = db.change(ctx, func(r Reader) error { return r.fill(source) })
	}
	if err != nil {
		return errors.Join(err, db.change(context.WithoutCancel(ctx), Reader.undoRestore))
	}
	if err := db.migrate(ctx); err != nil || !db.Postgres() {
		return err
	}
	// Until it has statistics, the planner takes every table for a small one.
	return db.writer.WithContext(ctx).Exec("ANALYZE").Error
}

// change is Write without the clock, which needs a schema, and without the timeout.
func (db *DB) change(ctx context.Context, change func(Reader) error) error {
	return db.writer.WithContext(ctx).Transaction(func(orm *gorm.DB) error {
		return change(Reader{orm: orm, postgres: db.Postgres()})
	})
}

func (db *DB) beginRestore(ctx context.Context) error {
	return db.change(ctx, func(r Reader) error {
		if err := r.undoRestore(); err != nil {
			return err
		}
		names, err := r.tableNames()
		if err != nil {
			return err
		}
		if len(names) > 0 {
			return errors.New("the database is not empty; restore into a new file, or a new database that no server has opened")
		}
		return r.orm.Exec("CREATE TABLE " + restoreMarker + " (id BIGINT)").Error
	})
}

// undoRestore drops what an unfinished restore has made. It touches no other database.
func (r Reader) undoRestore() error {
	names, err := r.tablesInOrder()
	if err != nil || !halfRestored(names) {
		return err
	}
	for _, name := range slices.Backward(names) {
		if err := r.orm.Exec("DROP TABLE " + quoted(name)).Error; err != nil {
			return err
		}
	}
	if r.postgres {
		return r.orm.Exec("DROP DOMAIN IF EXISTS keytext").Error
	}
	return nil
}
