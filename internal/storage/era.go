package storage

import (
	"sync"
	"sync/atomic"
)

// Era is a stretch of a process's life in which the database has only gone
// forward. After a failover or a restore, versions come again with other
// contents, so a version names one state only within one era.
//
// Whatever outlives a request notes the Era of its Reader, is kept by
// WhenCommitted, and is used again only by a Reader that Trusts that era.
type Era int64

// history counts the times that the database may have gone back.
type history struct {
	era atomic.Int64

	mu       sync.Mutex
	watchers []func()
}

// Era returns the present era.
func (db *DB) Era() Era { return Era(db.history.era.Load()) }

// OnRewind calls rewound, which must neither block nor use the database, as each new era begins.
// The calls are in the order in which they were asked for.
func (db *DB) OnRewind(rewound func()) {
	db.history.mu.Lock()
	defer db.history.mu.Unlock()
	db.history.watchers = append(db.history.watchers, rewound)
}

func (db *DB) beginEra() {
	db.history.mu.Lock()
	defer db.history.mu.Unlock()
	db.history.era.Add(1)
	for _, rewound := range db.history.watchers {
		rewound()
	}
}

// Era returns the era in which the reader began.
func (r Reader) Era() Era { return r.era }

// Trusts reports whether what was read in an era belongs with what this reader has read so far.
func (r Reader) Trusts(era Era) bool { return era == r.era && era == r.db.Era() }

// WhenCommitted runs keep once all that the reader has seen is known to be
// durable. A transaction sees its own writes, and on SQLite those of the others
// that share its commit, so there it waits for the commit and may never run.
func (r Reader) WhenCommitted(keep func()) {
	if r.tx != nil {
		r.tx.AfterCommit(keep)
	} else {
		keep()
	}
}
