package storage

import (
	"context"
	"errors"
	"math"
	"slices"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// This file is what the rest of the program needs for changes that grow with a file, an event or the site.
// Package pieces says how they are written.

// Many is more rows than one transaction can Expect.
const Many = math.MaxInt32

const rowsPerPurge = 200

// WriteLarge is Write for a change that may reach many rows. It is as atomic, but never holds SQLite's
// writer for long, provided that the change learns nothing from its writes: it may look up by their
// columns the records that it has written, and ask anything else of their tables only through Unaffected.
func (db *DB) WriteLarge(ctx context.Context, change func(*Tx) error) error {
	return db.write(ctx, true, change)
}

func (db *DB) transact(ctx context.Context, large bool, tx *Tx, change func(*gorm.DB) error) error {
	if large {
		return db.pieces.Transact(ctx, change, func() instant.Wall { return tx.Now.Wall })
	}
	return db.conn.Transact(ctx, change)
}

// Expect comes before work in a WriteLarge that is long without writing, and says as how many rows it counts.
func (tx *Tx) Expect(rows int) error { return pieces.Expect(tx.orm, rows) }

// Unaffected returns a Reader for questions whose answers the transaction's own writes do not alter.
func (r Reader) Unaffected() Reader {
	r.orm = pieces.Unaffected(r.orm)
	return r
}

// RequireWhole ends a Snapshot or a Write that would see part of a large change to
// one of some tournaments or clubs. It is run again once that change is complete.
func (r Reader) RequireWhole(ids ...string) error {
	if r.db.Postgres() {
		return nil
	}
	return pieces.RequireWhole(r.orm, ids...)
}

// readWhole is a query of a tournament or a club, for any Reader, that never sees part of a large change.
func readWhole[T any](r Reader, id string, query func(Reader) ([]T, error)) (found []T, err error) {
	read := func(r Reader) (err error) {
		if err = r.RequireWhole(id); err == nil {
			found, err = query(r)
		}
		return err
	}
	if r.latest && !r.db.Postgres() {
		err = r.db.Snapshot(r.orm.Statement.Context, read)
	} else {
		err = read(r)
	}
	return found, err
}

// whole keeps out of a list the rows of a large change that is not complete. The column has the time of their making.
func (r Reader) whole(column string) string {
	if r.db.Postgres() || r.tx != nil {
		return "TRUE"
	}
	return pieces.Whole(column)
}

// untilWhole runs an attempt again for as long as it meets a large change.
func (db *DB) untilWhole(ctx context.Context, attempt func() error) error {
	for {
		if err := attempt(); !errors.Is(err, pieces.ErrBusy) {
			return err
		}
		waiting, cancel := context.WithTimeout(ctx, writeTimeout)
		err := db.pieces.Wait(waiting)
		if cancel(); err != nil {
			return err
		}
	}
}

// TidyPieces removes what is left of large changes that were never decided.
func (db *DB) TidyPieces(ctx context.Context) error { return db.pieces.Tidy(ctx) }

// Purge is purge for the packages below storage.
func (db *DB) Purge(ctx context.Context, _ find.Pass, table, condition string, args ...any) error {
	return db.purge(ctx, table, condition, args...)
}

// purge deletes rows that nobody needs any more, and so need not go all at once. It looks for them outside SQLite's writer.
func (db *DB) purge(ctx context.Context, table, condition string, args ...any) error {
	remove := func(condition string, args ...any) error {
		return db.Write(ctx, func(tx *Tx) error { return tx.orm.Exec("DELETE FROM "+table+" WHERE "+condition, args...).Error })
	}
	if db.Postgres() {
		return remove(condition, args...)
	}
	found, err := find.All[int64](db.Read(ctx).orm.Raw("SELECT rowid FROM "+table+" WHERE "+condition, args...))
	for some := range slices.Chunk(found, rowsPerPurge) {
		if err := remove("rowid IN ? AND "+condition, append([]any{some}, args...)...); err != nil {
			return err
		}
	}
	return err
}
