// Package migrated gives tests databases that have the schema and nothing else.
// Copying one costs a fraction of running the migrations.
package migrated

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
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
	t.Run("postgres", func(t *testing.T) { test(t, postgres(t)) })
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
var templateName = sync.OnceValues(func() (string, error) {
	files, hash := migrations.Postgres(), sha256.New()
	names, err := fs.Glob(files, "*.sql")
	for _, name := range names {
		content, readErr := fs.ReadFile(files, name)
		hash.Write(append(content, name...))
		err = errors.Join(err, readErr)
	}
	return fmt.Sprintf("damiera_schema_%x", hash.Sum(nil)[:8]), err
})

// postgres copies a template that all test programs share. The first to need it makes it, and it stays.
func postgres(t testing.TB) string {
	t.Helper()
	server, ctx := dbtest.Server(t), t.Context()
	name, err := templateName()
	check(t, err)
	conn, err := pgx.Connect(ctx, server.String())
	check(t, err)
	defer conn.Close(ctx)
	run := func(statement string) {
		_, err := conn.Exec(ctx, statement)
		check(t, err)
	}
	run("SELECT pg_advisory_lock(hashtext('damiera_schema'))")
	var exists bool
	check(t, conn.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM pg_database WHERE datname = $1)", name).Scan(&exists))
	if !exists {
		draft := name + "_draft"
		run("DROP DATABASE IF EXISTS " + draft)
		run("CREATE DATABASE " + draft)
		server.Path = "/" + draft
		check(t, migrate(server.String()))
		run("ALTER DATABASE " + draft + " RENAME TO " + name)
	}
	run("SELECT pg_advisory_unlock_all()")
	return dbtest.PostgresFrom(t, name)
}
