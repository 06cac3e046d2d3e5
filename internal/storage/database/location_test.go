package database

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// serveOnce opens a database as a server does, and reports whether it was PostgreSQL.
func serveOnce(t *testing.T, location string) (postgres bool, err error) {
	release, err := Claim(location)
	if err != nil {
		return false, err
	}
	defer func() { _ = release() }()
	db, err := Connect(location)
	if err != nil {
		return false, err
	}
	return db.Postgres, db.Close()
}

// aimAtNothing makes the default address one of the test's own, so that a string let through by mistake reaches no real server.
func aimAtNothing(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	t.Setenv("PGHOST", "127.0.0.1")
	t.Setenv("PGPORT", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
}

func wantNoFiles(t *testing.T) {
	t.Helper()
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("files were made: %v", files)
	}
}

func TestConnectionStringsSelectPostgres(t *testing.T) {
	address := dbtest.Postgres(t)
	config, err := pgx.ParseConfig(address)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	rest := fmt.Sprintf(" port=%d user=%s password='%s'", config.Port, config.User, config.Password)
	for _, location := range []string{
		"host=" + config.Host + " dbname=" + config.Database + rest,
		" dbname = '" + config.Database + "' host=" + config.Host + rest,
		strings.Replace(address, "postgres://", "postgresql://", 1),
	} {
		if postgres, err := serveOnce(t, location); err != nil || !postgres {
			t.Errorf("%s: PostgreSQL %v, %v", location, postgres, err)
		}
	}
	wantNoFiles(t)
}

func TestOtherConnectionStringsAreRefusedWithoutTheirPasswords(t *testing.T) {
	aimAtNothing(t)
	t.Chdir(t.TempDir())
	for _, location := range []string{
		"mysql://test:hush@127.0.0.1/test", "jdbc:postgresql://127.0.0.1/test?password=hush", "postgres:/test:hush@127.0.0.1",
		"postgres://test:hush@127.0.0.1:port/test", "sqlite:test.db", "file:test.db?mode=rwc",
		"Host=127.0.0.1;Database=test;Password=hush", "Server=127.0.0.1;Database=test", "host=127.0.0.1;password=hush",
		"host= password=hush", "host=127.0.0.1 password='hush", `"host=127.0.0.1 password=hush"`, "hots=127.0.0.1 dbname=test",
	} {
		_, err := serveOnce(t, location)
		if err == nil || strings.Contains(err.Error(), "hush") || !strings.Contains(err.Error(), "postgres://USER") {
			t.Errorf("%s: %v", location, err)
		}
	}
	wantNoFiles(t)
}

func TestFilesWithOddNamesStayFiles(t *testing.T) {
	aimAtNothing(t)
	t.Chdir(t.TempDir())
	const keywords = "host=127.0.0.1 dbname=test"
	if err := os.WriteFile(keywords, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, location := range []string{"season=2030.db", "postgres.db", "./" + keywords} {
		if postgres, err := serveOnce(t, location); err != nil || postgres {
			t.Errorf("%s: PostgreSQL %v, %v", location, postgres, err)
		}
	}
	if _, err := serveOnce(t, keywords); err == nil || !strings.Contains(err.Error(), "SQLite file") {
		t.Errorf("the data in a file named like a connection string was passed over: %v", err)
	}
}
