package dump

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/storage/database"
)

const restoreLock = 0x44414d41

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
	release, err := database.Claim(location)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release()) }()
	db, err := database.Connect(location)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if !db.Postgres {
		return restore(ctx, db, version, source)
	}
	// The lock lasts as long as the connection, which lasts until the database is closed.
	return db.Urgent.WithContext(ctx).Connection(func(held *gorm.DB) error {
		var alone bool
		if err := held.Raw("SELECT pg_try_advisory_lock(?)", restoreLock).Scan(&alone).Error; err != nil {
			return err
		}
		if !alone {
			return errors.New("another restore into this database is running")
		}
		return restore(ctx, db, version, source)
	})
}

func restore(ctx context.Context, db *database.DB, version int64, source Source) error {
	provider, err := db.Migrator()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(provider.ListSources(), func(s *goose.Source) bool { return s.Version == version }) {
		return fmt.Errorf("the backup has schema %d, from a later Damiera than this one", version)
	}
	if err := change(ctx, db, session.beginRestore); err != nil {
		return err
	}
	if _, err = provider.UpTo(ctx, version); err == nil {
		err = change(ctx, db, func(s session) error { return s.fill(source) })
	}
	if err != nil {
		return errors.Join(err, change(context.WithoutCancel(ctx), db, session.undoRestore))
	}
	if err := db.Migrate(ctx); err != nil || !db.Postgres {
		return err
	}
	// Until it has statistics, the planner takes every table for a small one.
	return db.Writer.WithContext(ctx).Exec("ANALYZE").Error
}

// change runs a transaction that may take any length of time.
func change(ctx context.Context, db *database.DB, act func(session) error) error {
	return db.Writer.WithContext(ctx).Transaction(func(orm *gorm.DB) error {
		return act(session{orm, db.Postgres})
	})
}

func (s session) beginRestore() error {
	if err := s.undoRestore(); err != nil {
		return err
	}
	names, err := database.Tables(s.orm)
	if err != nil {
		return err
	}
	if len(names) > 0 {
		return errors.New("the database is not empty; restore into a new file, or a new database that no server has opened")
	}
	return s.orm.Exec("CREATE TABLE " + database.RestoreMarker + " (id BIGINT)").Error
}

// undoRestore drops what an unfinished restore has made. It touches no other database.
func (s session) undoRestore() error {
	names, err := s.tablesInOrder()
	if err != nil || !slices.Contains(names, database.RestoreMarker) {
		return err
	}
	for _, name := range slices.Backward(names) {
		if err := s.orm.Exec("DROP TABLE " + quoted(name)).Error; err != nil {
			return err
		}
	}
	if s.postgres {
		return s.orm.Exec("DROP DOMAIN IF EXISTS keytext").Error
	}
	return nil
}
