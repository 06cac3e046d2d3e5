package database

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
	"gorm.io/gorm"

	"github.com/damiera/damiera/migrations"
)

// RestoreMarker is a table that stands from the start of a restore until its commit.
const RestoreMarker = "restore_unfinished"

// WholeTables names the tables of a database, unless it is only half restored.
func WholeTables(orm *gorm.DB) ([]string, error) {
	names, err := Tables(orm)
	if slices.Contains(names, RestoreMarker) {
		return nil, errors.New("a restore into this database is running or was interrupted; let it finish, or run it again")
	}
	return names, err
}

// Tables names the tables of a database, in order.
func Tables(orm *gorm.DB) (names []string, err error) {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`
	if orm.Name() == "postgres" {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename`
	}
	err = orm.Raw(query).Find(&names).Error
	return names, err
}

// Migrator returns the migrations for this kind of database.
func (db *DB) Migrator() (*goose.Provider, error) {
	dialect, files := goose.DialectSQLite3, migrations.SQLite()
	options := []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if db.Postgres {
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

// Migrate brings the schema up to date.
func (db *DB) Migrate(ctx context.Context) error {
	if _, err := WholeTables(db.Reader.WithContext(ctx)); err != nil {
		return err
	}
	provider, err := db.Migrator()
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
