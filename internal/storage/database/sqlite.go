package database

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/libtnb/sqlite"
	"gorm.io/gorm"
)

const sqliteReaders = 8

func (db *DB) connectSQLite() error {
	if !namesFile(db.location) {
		return errBadLocation
	}
	path, err := filepath.Abs(db.location)
	if err != nil {
		return err
	}
	// The file holds password hashes and the signing key. SQLite would create it readable by all.
	if !exists(path) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return fmt.Errorf("create the database: %w", err)
		}
	}
	// The driver rounds each cached page up to twice its size, and a reader's cache lasts only until the next commit.
	db.Writer, err = db.sqlitePool(path, 1, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			"journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)", "cache_size(-8000)", "temp_store(MEMORY)",
			fmt.Sprintf("wal_autocheckpoint(%d)", writerCheckpointAfter),
		},
	})
	if err != nil {
		return err
	}
	if db.checkpointer, err = db.sqlitePool(path, 1, url.Values{"_pragma": {"synchronous(FULL)"}}); err != nil {
		return err
	}
	commits := newCommitGroups(db.Writer)
	db.Urgent, db.Transact, db.stopCheckpoints = db.Writer, commits.transact, db.checkpointInBackground(commits)
	db.Reader, err = db.sqlitePool(path, sqliteReaders, url.Values{"_pragma": {"query_only(1)", "cache_size(-1000)"}})
	return err
}

func (db *DB) sqlitePool(path string, size int, settings url.Values) (*gorm.DB, error) {
	settings["_pragma"] = append([]string{"busy_timeout(10000)"}, settings["_pragma"]...)
	// A Windows path needs a slash before its drive letter.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	pool := sql.OpenDB(sqliteConnector{address: address.String(), writes: settings.Has("_txlock"), holds: &db.holds})
	db.pools = append(db.pools, pool)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return openGorm(sqlite.New(sqlite.Config{Conn: pool}))
}
