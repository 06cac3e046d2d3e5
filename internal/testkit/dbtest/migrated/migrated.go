// Package migrated gives tests databases that have the schema and nothing else.
// Copying one costs a fraction of running the migrations.
package migrated

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/migrations"
)

// Each runs a test on each kind of database.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func migrate(location string) error {
	db, err := storage.Open(context.Background(), storage.Options{Location: location})
	if err != nil {
		return err
	}
	return db.Close()
}

var sqliteFile = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "damiera-schema")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, "damiera.db")
	migrateErr := migrate(path)
	content, err := os.ReadFile(path)
	return content, errors.Join(migrateErr, err, os.RemoveAll(folder))
})

// SQLite returns the path of a new file.
func SQLite(t testing.TB) string {
	t.Helper()
	content, err := sqliteFile()
	check(t, err)
	path := dbtest.SQLite(t)
	check(t, os.WriteFile(path, content, 0o600))
	return path
}

// templateName changes with the migrations, so the server never has an outdated one under it.
func templateName() (string, error) {
	files, hash := migrations.Postgres(), sha256.New()
	names, err := fs.Glob(files, "*.sql")
	for _, name := range names {
		content, readErr := fs.ReadFile(files, name)
		hash.Write(append(content, name...))
		err = errors.Join(err, readErr)
	}
	return fmt.Sprintf("damiera_schema_%x", hash.Sum(nil)[:8]), err
}

// template is the name of a database that all test programs copy. The first to need it makes it, and it stays.
var template = sync.OnceValues(func() (string, error) {
	name, err := templateName()
	if err != nil {
		return "", err
	}
	server, ctx := os.Getenv("DAMIERA_TEST_POSTGRES"), context.Background()
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx) // The lock ends with it.
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext('damiera_schema'))"); err != nil {
		return "", err
	}
	var exists bool
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM pg_database WHERE datname = $1)", name).Scan(&exists)
	if err == nil && !exists {
		err = makeTemplate(ctx, conn, name)
	}
	return name, err
})

// makeTemplate names the database only once it is whole.
func makeTemplate(ctx context.Context, server *pgx.Conn, name string) error {
	run := func(statement string) error {
		_, err := server.Exec(ctx, statement)
		return err
	}
	draft := name + "_draft"
	address, err := url.Parse(server.Config().ConnString())
	if err := errors.Join(err, run("DROP DATABASE IF EXISTS "+draft), run("CREATE DATABASE "+draft)); err != nil {
		return err
	}
	address.Path = "/" + draft
	if err := migrate(address.String()); err != nil {
		return err
	}
	return run("ALTER DATABASE " + draft + " RENAME TO " + name)
}

// Postgres returns the URL of a new database, which is dropped after the test.
func Postgres(t testing.TB) string {
	t.Helper()
	dbtest.Server(t) // It skips the test if there is none.
	name, err := template()
	check(t, err)
	return dbtest.PostgresFrom(t, name)
}
