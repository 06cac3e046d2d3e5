// Package pieces keeps a large change from holding SQLite's one writer for long.
//
// The change is first tried as an ordinary transaction, with a budget of rows. If it
// overspends, it is undone and run again as a rehearsal, which reads through the readers and
// only collects its writes. Those are stored in a journal, a piece a transaction. One more
// transaction decides the change, and the pieces are then carried out, again one at a time.
// Before the decision nothing shows; after it the change is always completed, by any process.
//
// Rows that a rehearsal locks or writes stay locked until the end, as they would
// on PostgreSQL, where a large change is simply one transaction.
package pieces

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/checks"
	"github.com/damiera/damiera/internal/storage/database"
)

// defaultBudget is about how many rows one transaction writes.
const defaultBudget = 400

// ErrBusy refuses what must wait for a large change. Try again after Wait.
var ErrBusy = errors.New("a large change is being written")

func busy() error { return fault.Unavailable(ErrBusy) }

// Writer runs one process's large changes, one at a time.
type Writer struct {
	db     *database.DB
	budget int
	turn   chan struct{}
	// locks are those of the change that has the turn.
	locks  atomic.Pointer[locks]
	closed atomic.Bool
}

// New returns the writer of a database. Tests may give a budget other than 0, which is the usual one.
func New(db *database.DB, budget int) (*Writer, error) {
	w := &Writer{db: db, budget: cmp.Or(budget, defaultBudget), turn: make(chan struct{}, 1)}
	if db.Postgres {
		return w, nil
	}
	return w, w.watchStatements()
}

// Close leaves a change that cannot be completed now to the next process.
func (w *Writer) Close() { w.closed.Store(true) }

// Transact is the database's Transact for a change that may be large, and which may be run three
// times. Now gives the time with which its last run has stamped new rows.
func (w *Writer) Transact(ctx context.Context, change func(*gorm.DB) error, now func() instant.Wall) error {
	if w.db.Postgres {
		return w.db.Transact(ctx, change)
	}
	attempt := &meter{left: w.budget}
	err := w.db.Transact(ctx, func(orm *gorm.DB) error {
		attempt.ConnPool = orm.Statement.ConnPool
		err := change(through(ctx, orm, attempt))
		return cmp.Or(attempt.spend(0), err)
	})
	if attempt.left >= 0 {
		return err
	}
	if err = w.rehearseAndWrite(ctx, change, now); !errors.Is(err, errUnsound) {
		return err
	}
	return w.db.Transact(checks.Watch(ctx), change)
}

// through returns a session whose statements all go to a pool.
func through(ctx context.Context, orm *gorm.DB, pool gorm.ConnPool) *gorm.DB {
	orm = orm.WithContext(checks.Watch(ctx))
	orm.Statement.ConnPool = pool
	return orm
}

func (w *Writer) rehearseAndWrite(ctx context.Context, change func(*gorm.DB) error, now func() instant.Wall) error {
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	r := &rehearsal{ConnPool: w.db.Reader.ConnPool, writer: w, locks: newLocks(), tables: map[string]*written{}}
	w.locks.Store(r.locks)
	release := func() {
		w.locks.Store(nil)
		close(r.locks.released)
		<-w.turn
	}
	decided := false
	defer func() {
		if !decided {
			release()
		}
	}()

	// This also waits for the transactions under way, which have not seen the locks.
	err := w.db.Transact(ctx, func(orm *gorm.DB) (err error) {
		r.outsideCommits, err = outsideCommits(orm)
		return err
	})
	if err != nil {
		return err
	}
	if err := change(through(ctx, w.db.Writer, r)); r.refusal != nil || err != nil {
		// The change's own refusal may come from another process's write between two of its reads.
		return cmp.Or(r.refusal, w.db.Transact(ctx, func(orm *gorm.DB) error { return r.conclude(orm) }), err)
	}
	pieces := r.pieces()
	if len(pieces) <= 1 {
		return w.db.Transact(ctx, func(orm *gorm.DB) error { return r.conclude(orm, slices.Concat(pieces...)...) })
	}
	if err := r.decide(ctx, pieces, now()); err != nil {
		return err
	}

	// The locks outlast a caller who has run out of time.
	decided = true
	completed := make(chan error, 1)
	go func() {
		err := w.completeAtLast(context.WithoutCancel(ctx))
		release()
		completed <- err
	}()
	select {
	case err := <-completed:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Wait returns once the large change that was being written has ended. It completes one that another process has left.
func (w *Writer) Wait(ctx context.Context) error {
	held := w.locks.Load()
	if held == nil {
		return Complete(ctx, w.db)
	}
	select {
	case <-held.released:
		return nil
	case <-ctx.Done():
		return database.Explain(ctx.Err())
	}
}
