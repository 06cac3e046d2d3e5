package pieces

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/database"
)

// Journal is the table of pieces. Without a row of decidedTable they count for nothing.
const Journal = "pieces"

const (
	decidedTable = "decided_changes"
	retryEvery   = 250 * time.Millisecond
)

// statement is stored as gob. The journal is emptied before every migration, so it may name any column.
type statement struct {
	SQL  string
	Args []any
	rows int
}

func (s statement) carryOut(orm *gorm.DB) error {
	_, err := orm.Statement.ConnPool.ExecContext(orm.Statement.Context, s.SQL, s.Args...)
	return err
}

// conclude ends a rehearsal with some statements, unless another process, which knows nothing of its locks, has written meanwhile.
func (r *rehearsal) conclude(orm *gorm.DB, statements ...statement) error {
	if now, err := outsideCommits(orm); err != nil || now != r.outsideCommits {
		return cmp.Or(err, errUnsound)
	}
	for _, s := range statements {
		if err := s.carryOut(orm); err != nil {
			return err
		}
	}
	return nil
}

// outsideCommits is a number that changes whenever a connection other than the writer commits.
func outsideCommits(orm *gorm.DB) (version int64, err error) {
	err = orm.Raw("PRAGMA data_version").Find(&version).Error
	return version, err
}

// decide stores the pieces of a change and then, in one transaction, makes them count.
func (r *rehearsal) decide(ctx context.Context, pieces [][]statement, at instant.Wall) (err error) {
	db, id := r.writer.db, r.locks.changeID
	defer func() {
		if err != nil {
			_ = discard(context.WithoutCancel(ctx), db) // Otherwise Tidy will.
		}
	}()
	for number, piece := range pieces {
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(piece); err != nil {
			return err
		}
		store := statement{SQL: "INSERT INTO pieces VALUES (?, ?, ?)", Args: []any{id, number, encoded.Bytes()}}
		if err := db.Transact(ctx, store.carryOut); err != nil {
			return err
		}
	}
	decision := statement{SQL: "INSERT INTO decided_changes VALUES (?, ?, ?)", Args: []any{id, at, r.subjects()}}
	return db.Transact(ctx, func(orm *gorm.DB) error { return r.conclude(orm, decision) })
}

// Admit gives a transaction ErrBusy while part of another process's change is written, since its locks are not known here.
func (w *Writer) Admit(orm *gorm.DB) error {
	if w.db.Postgres {
		return nil
	}
	own, others := "", false
	if held := w.locks.Load(); held != nil {
		own = held.changeID
	}
	err := orm.Statement.ConnPool.QueryRowContext(orm.Statement.Context, "SELECT EXISTS (SELECT 1 FROM decided_changes WHERE id <> ?)", own).Scan(&others)
	if others {
		return busy()
	}
	return err
}

// completeAtLast is Complete until the database lets it, or is closed.
func (w *Writer) completeAtLast(ctx context.Context) error {
	for {
		if err := Complete(ctx, w.db); !isOutage(err) || w.closed.Load() {
			return err
		}
		time.Sleep(retryEvery)
	}
}

func isOutage(err error) bool {
	return err != nil && fault.From(database.Explain(err)).Kind == fault.KindUnavailable
}

type decidedChange struct{ ID, Subjects string }

func decided(orm *gorm.DB) (changes []decidedChange, err error) {
	err = orm.Raw("SELECT id, subjects FROM decided_changes ORDER BY id").Find(&changes).Error
	return changes, err
}

// Incomplete reports whether a database of any schema holds part of a change.
func Incomplete(orm *gorm.DB) (bool, error) {
	tables, err := database.Tables(orm)
	if !slices.Contains(tables, decidedTable) {
		return false, err
	}
	changes, err := decided(orm)
	return len(changes) > 0, err
}

// RequireWhole gives ErrBusy if a reader sees part of a change to one of some tournaments or clubs.
func RequireWhole(orm *gorm.DB, ids ...string) error {
	changes, err := decided(orm)
	for _, change := range changes {
		if slices.ContainsFunc(strings.Fields(change.Subjects), func(id string) bool { return slices.Contains(ids, id) }) {
			return busy()
		}
	}
	return err
}

// Whole is the condition that a row was not made by a change of which only a part is written. The
// column holds the time of its making, so another row of that very millisecond waits with them.
func Whole(column string) string { return column + " NOT IN (SELECT made_at FROM decided_changes)" }

// Complete carries out what is left of the changes that were decided. Several processes may do so at once.
// A statement that the database refuses is left out and reported, since it would hold up the others for ever.
func Complete(ctx context.Context, db *database.DB) error {
	if db.Postgres {
		return nil
	}
	changes, err := decided(db.Reader.WithContext(ctx))
	var refusals []error
	for _, change := range changes {
		for more := true; more && err == nil; {
			var refused []error
			err = db.Transact(ctx, func(orm *gorm.DB) (err error) {
				more, refused, err = carryOutNext(orm, change.ID)
				return err
			})
			refusals = append(refusals, refused...)
		}
	}
	if err == nil && len(refusals) > 0 {
		return fmt.Errorf("a large change was completed without %d of its statements; the first gave: %w", len(refusals), refusals[0])
	}
	return database.Explain(err)
}

// carryOutNext takes a change's first piece from the journal or, if there is none, ends the change.
func carryOutNext(orm *gorm.DB, id string) (more bool, refused []error, err error) {
	var next []byte
	err = orm.Statement.ConnPool.QueryRowContext(orm.Statement.Context, `DELETE FROM pieces
		WHERE change_id = ?1 AND number = (SELECT min(number) FROM pieces WHERE change_id = ?1) RETURNING statements`, id).Scan(&next)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil, statement{SQL: "DELETE FROM decided_changes WHERE id = ?", Args: []any{id}}.carryOut(orm)
	} else if err != nil {
		return false, nil, err
	}
	var piece []statement
	if err := gob.NewDecoder(bytes.NewReader(next)).Decode(&piece); err != nil {
		return true, []error{err}, nil
	}
	for _, s := range piece {
		if err := s.carryOut(orm); isOutage(err) {
			return false, nil, err
		} else if err != nil {
			refused = append(refused, err)
		}
	}
	return true, refused, nil
}

// Tidy discards the pieces of changes that were never decided. One that another process
// is still storing is safe, since this is a write that it will notice.
func (w *Writer) Tidy(ctx context.Context) error {
	if w.db.Postgres {
		return nil
	}
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
		return discard(ctx, w.db)
	default:
		return nil
	}
}

// discard is for whoever has the turn.
func discard(ctx context.Context, db *database.DB) error {
	const undecided = "change_id NOT IN (SELECT id FROM decided_changes)"
	var left []struct {
		ChangeID string
		Number   int
	}
	err := db.Reader.WithContext(ctx).Raw("SELECT change_id, number FROM pieces WHERE " + undecided).Find(&left).Error
	for i := 0; err == nil && i < len(left); i++ {
		err = db.Transact(ctx, statement{
			SQL: "DELETE FROM pieces WHERE change_id = ? AND number = ? AND " + undecided, Args: []any{left[i].ChangeID, left[i].Number},
		}.carryOut)
	}
	return database.Explain(err)
}
