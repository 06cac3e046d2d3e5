// Package changes tells, far more cheaply than reading again, whether anything has been committed to the database.
package changes

import (
	"context"
	"database/sql"
	"sync"
	"sync/atomic"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Mark names a state of the whole database. Between two marks of one
// Watch that are equal, no process has committed anything.
type Mark struct {
	era     storage.Era
	commits string
}

// Watch reads marks.
type Watch struct {
	db *storage.DB
	// begun counts the readings.
	begun atomic.Int64

	mu   sync.Mutex
	mark Mark
	err  error
	// SQLite counts the commits that each connection has noticed, so one is held for the purpose.
	held *sql.Conn
}

// NewWatch returns a watch, which must be closed before its database.
func NewWatch(db *storage.DB) *Watch { return &Watch{db: db} }

// Mark returns a mark that was read after the call began. Callers who wait together share a query.
func (w *Watch) Mark() (Mark, error) {
	before := w.begun.Load()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.begun.Load() == before {
		w.begun.Add(1)
		w.mark.commits, w.err = w.read(context.Background())
		w.mark.era = w.db.Era()
	}
	return w.mark, w.err
}

func (w *Watch) read(ctx context.Context) (commits string, err error) {
	if w.held == nil {
		pool, err := find.In(w.db.Read(ctx)).DB()
		if err != nil {
			return "", err
		}
		if w.db.Postgres() {
			// A snapshot says which transactions have ended.
			err = pool.QueryRowContext(ctx, "SELECT pg_current_snapshot()::text").Scan(&commits)
			return commits, err
		}
		if w.held, err = pool.Conn(ctx); err != nil {
			return "", err
		}
	}
	err = w.held.QueryRowContext(ctx, "PRAGMA data_version").Scan(&commits)
	return commits, err
}

// Close gives back the connection that is held.
func (w *Watch) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held == nil {
		return nil
	}
	return w.held.Close()
}
