package storage

import (
	"context"
	"errors"
	"hash/crc32"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/checks"
	"github.com/damiera/damiera/internal/storage/database"
)

const (
	writeTimeout  = 30 * time.Second
	writeAttempts = 4
	insertBatch   = 200
	upsertBatch   = 50
	// turnLocks sets the advisory locks of TakeTurn apart from other programs'.
	turnLocks = 0x44414d41
)

var errClockStale = errors.New("the heartbeat is late")

// Reader runs queries.
type Reader struct {
	orm *gorm.DB
	db  *DB
	era Era
	// tx is the transaction that it reads in, if that may write.
	tx *Tx
	// latest is set if each of its queries sees another moment.
	latest bool
}

func (db *DB) readerOn(orm *gorm.DB) Reader {
	return Reader{orm: orm, db: db, era: db.Era()}
}

// Tx is a transaction that may write. Package checks says who may write each
// table, and in which order rows are locked.
type Tx struct {
	Reader
	// Now is read once, as the transaction begins.
	Now         instant.Now
	afterCommit []func()
}

// Read returns a Reader in which each query sees the latest commit.
func (db *DB) Read(ctx context.Context) Reader {
	r := db.readerOn(db.conn.Reader.WithContext(ctx))
	r.latest = true
	return r
}

// Snapshot runs queries that all see the same moment. They may be run more than once.
func (db *DB) Snapshot(ctx context.Context, read func(Reader) error) error {
	return db.untilWhole(ctx, func() error {
		return db.conn.Snapshot(ctx, func(orm *gorm.DB) error { return read(db.readerOn(orm)) })
	})
}

// Write runs change in a transaction, and returns once that is durable. An
// error undoes it, unless it is the loss of the database during the commit, which
// leaves the outcome unknown. Change may be run more than once, must be quick
// (SQLite has one writer), and must use the database only through its Tx.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	return db.write(ctx, false, change)
}

func (db *DB) write(ctx context.Context, large bool, change func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return database.Explain(err)
	}
	// A caller who hangs up must not leave the outcome of a commit unknown.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	return db.untilWhole(ctx, func() error { return db.commit(ctx, large, change) })
}

func (db *DB) commit(ctx context.Context, large bool, change func(*Tx) error) error {
	for attempt := 1; ; attempt++ {
		if _, err := db.Now(ctx); err != nil {
			return err
		}
		tx := &Tx{}
		err := db.transact(checks.Watch(ctx), large, tx, func(orm *gorm.DB) error {
			*tx = Tx{Reader: db.readerOn(orm)}
			tx.tx = tx
			var fresh bool
			if tx.Now, fresh = db.clock.Read(tx.era); !fresh {
				return fault.Unavailable(errClockStale)
			}
			if err := db.pieces.Admit(orm); err != nil {
				return err
			}
			return change(tx)
		})
		if err == nil {
			for _, callback := range tx.afterCommit {
				callback()
			}
			return nil
		}
		if attempt == writeAttempts || !database.IsDeadlock(err) && !errors.Is(err, errClockStale) {
			return database.Explain(err)
		}
	}
}

// AfterCommit runs callback once the transaction is durable, and never otherwise.
func (tx *Tx) AfterCommit(callback func()) { tx.afterCommit = append(tx.afterCommit, callback) }

// TakeTurn waits for the other transactions that have named the same id. It
// guards rows that may not exist yet, and comes before every lock of a row.
func (tx *Tx) TakeTurn(id string) error {
	if err := checks.Turn(tx.orm.Statement.Context, id); err != nil {
		return err
	}
	if !tx.db.Postgres() {
		return tx.db.pieces.Lock(tx.orm, "turns", id)
	}
	// Two ids that share a checksum only wait for each other.
	return tx.orm.Exec("SELECT pg_advisory_xact_lock(?, ?)", turnLocks, int32(crc32.ChecksumIEEE([]byte(id)))).Error
}

// Insert adds a record, or a slice of them that is not empty.
func (tx *Tx) Insert(records any) error {
	return tx.orm.Session(&gorm.Session{CreateBatchSize: insertBatch}).Create(records).Error
}

// Update rewrites every column of a stored record.
func (tx *Tx) Update(record any) error { return tx.orm.Model(record).Select("*").Updates(record).Error }

// Delete removes a record by its primary key.
func (tx *Tx) Delete(record any) error { return tx.orm.Delete(record).Error }

// Upsert stores a slice of records that is not empty, replacing those whose keys exist.
func (tx *Tx) Upsert(records any) error {
	return tx.orm.Session(&gorm.Session{CreateBatchSize: upsertBatch}).
		Clauses(clause.OnConflict{UpdateAll: true}).Create(records).Error
}

// SetPresent makes a record that is all key, such as a Block, exist or not.
func (tx *Tx) SetPresent(record any, present bool) error {
	if present {
		return tx.insertMissing(record)
	}
	return tx.Delete(record)
}
