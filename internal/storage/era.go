package storage

import "github.com/damiera/damiera/internal/storage/database"

// Era is a stretch of a process's life in which the database has only gone
// forward. After a failover or a restore, versions come again with other
// contents, so a version names one state only within one era.
//
// Whatever outlives a request notes the Era of its Reader, is kept by
// WhenCommitted, and is used again only by a Reader that Trusts that era.
type Era = database.Era

// Era returns the present era.
func (db *DB) Era() Era { return db.conn.Era() }

// OnRewind calls rewound, which must neither block nor use the database, as each new era begins.
func (db *DB) OnRewind(rewound func()) { db.conn.OnRewind(rewound) }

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
