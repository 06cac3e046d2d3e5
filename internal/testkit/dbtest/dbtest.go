// Package dbtest gives tests empty databases of both kinds.
//
// DAMIERA_TEST_POSTGRES is the URL of a PostgreSQL in which tests may create
// databases. Without it their PostgreSQL halves skip, or fail where CI is set.
package dbtest

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/damiera/damiera/internal/platform/ids"
)

// Each runs a test on each kind of database, with the location of an empty one.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a file that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "damiera.db") }

// Postgres returns the URL of a new database, which is dropped after the test.
func Postgres(t testing.TB) string {
	t.Helper()
	return PostgresFrom(t, "template1")
}

// PostgresFrom is Postgres for a copy of another database.
func PostgresFrom(t testing.TB, template string) string {
	t.Helper()
	name := "damiera_test_" + ids.Random(12)
	administer(t, "CREATE DATABASE "+name+" TEMPLATE "+template)
	t.Cleanup(func() { administer(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	address := Server(t)
	address.Path = "/" + name
	return address.String()
}

// administrator stays connected, since PostgreSQL starts a process for each connection.
var administrator = sync.OnceValues(func() (*sql.DB, error) { return sql.Open("pgx", os.Getenv("DAMIERA_TEST_POSTGRES")) })

func administer(t testing.TB, statement string) {
	t.Helper()
	Server(t)
	db, err := administrator()
	if err == nil {
		_, err = db.Exec(statement)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Server returns the URL of the tests' PostgreSQL.
func Server(t testing.TB) *url.URL {
	t.Helper()
	server := os.Getenv("DAMIERA_TEST_POSTGRES")
	if server == "" && os.Getenv("CI") == "" {
		t.Skip("DAMIERA_TEST_POSTGRES is not set")
	}
	address, err := url.Parse(server)
	if err != nil || server == "" {
		t.Fatal("DAMIERA_TEST_POSTGRES must be a postgres:// URL")
	}
	return address
}

// Exec runs a statement on a PostgreSQL database.
func Exec(t testing.TB, location, statement string) {
	t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, location)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}
