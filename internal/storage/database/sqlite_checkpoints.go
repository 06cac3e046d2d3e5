package database

import (
	"context"
	"time"
)

const (
	// checkpointAfter is the length of the log, in pages, at which it is copied into the database.
	checkpointAfter = 4000
	// writerCheckpointAfter is where the writer does so itself, having outrun the background or found readers in the way.
	writerCheckpointAfter = 4 * checkpointAfter
	lookAtLogEvery        = 50 * time.Millisecond
)

// checkpointInBackground copies SQLite's log into the database while writes go on, until stop is
// called. By default the commit that fills the log does that, and every write waits for it.
func (db *DB) checkpointInBackground(commits *commitGroups) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for await(ctx, commits.committed) && await(ctx, time.After(lookAtLogEvery)) {
			if length, copied := db.checkpoint("NOOP"); length >= checkpointAfter && copied < length {
				db.emptyLog(commits)
			}
		}
	}()
	return func() { cancel(); <-stopped }
}

// emptyLog has the next write start the log afresh, which it does only if all of it has been copied.
// Each pass copies what was written during the one before, so the last, for which writes wait, is short.
func (db *DB) emptyLog(commits *commitGroups) {
	before, _ := db.checkpoint("PASSIVE")
	if _, copied := db.checkpoint("PASSIVE"); copied >= before {
		commits.betweenCommits(func() { db.checkpoint("PASSIVE") })
	}
}

// checkpoint returns the pages in the log, and how many of them have been copied. A failure loses
// nothing, and is tried again after the next commit.
func (db *DB) checkpoint(mode string) (length, copied int) {
	var result struct{ Log, Checkpointed int }
	db.checkpointer.Raw("PRAGMA wal_checkpoint(" + mode + ")").Scan(&result)
	return result.Log, result.Checkpointed
}

func await[T any](ctx context.Context, signal <-chan T) bool {
	select {
	case <-signal:
		return true
	case <-ctx.Done():
		return false
	}
}
