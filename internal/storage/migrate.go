package storage

import (
	"context"
	"fmt"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/damiera/damiera/migrations"
)

func (db *DB) migrator() (*goose.Provider, error) {
	dialect, files := goose.DialectSQLite3, migrations.SQLite()
	options := []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if db.Postgres() {
		// Processes that start together take turns, trying each second for ten minutes.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return nil, err
		}
		dialect, files = goose.DialectPostgres, migrations.Postgres()
		options = append(options, goose.WithSessionLocker(locker))
	}
	return goose.NewProvider(dialect, db.pools[0], files, options...)
}

func (db *DB) migrate(ctx context.Context) error {
	names, err := db.Read(ctx).tableNames()
	if err != nil {
		return err
	}
	if halfRestored(names) {
		return errHalfRestored
	}
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("the database has schema %d, from a later Damiera than this one (schema %d)", stored, known)
	}
	return err
}
