package database

import (
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Claim makes this the only process that serves or restores a SQLite file,
// until release is called or the process ends in any way. Processes cannot tell
// each other of changes through SQLite, as they do through PostgreSQL.
func Claim(location string) (release func() error, err error) {
	if !namesFile(location) {
		return func() error { return nil }, nil
	}
	path := location
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The lock is on a file of its own: one on the database would disturb SQLite's.
	lock := flock.New(path+".lock", flock.SetPermissions(0o600))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the database: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another Damiera is already serving %s; stop it first, or use PostgreSQL for several servers", location)
	}
	return lock.Unlock, nil
}
