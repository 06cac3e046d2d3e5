package pieces

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/damiera/damiera/internal/platform/ids"
	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
)

// row names a record by its table and primary key.
type row struct{ table, key string }

// locks are the rows of one large change.
type locks struct {
	changeID string
	released chan struct{}

	mu   sync.Mutex
	held map[row]bool
	// touched are those that other transactions have taken, and may not have committed yet.
	touched map[row]bool
}

func newLocks() *locks {
	return &locks{changeID: ids.New(), released: make(chan struct{}), held: map[row]bool{}, touched: map[row]bool{}}
}

// touch takes a row for another transaction, which has the writer, unless it is held.
func (l *locks) touch(r row) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.held[r] {
		l.touched[r] = true
	}
	return !l.held[r]
}

// hold takes a row for the large change, and reports whether another may have changed it since it was read.
func (l *locks) hold(r row) (stale bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held[r] = true
	return l.touched[r]
}

// catchUp returns once every transaction that has touched a row so far has ended.
func (r *rehearsal) catchUp(ctx context.Context) error {
	return r.writer.db.Transact(ctx, func(*gorm.DB) error {
		r.locks.mu.Lock()
		defer r.locks.mu.Unlock()
		clear(r.locks.touched)
		return nil
	})
}

// Free reports whether a transaction that has the writer may change a row, which no rehearsal will then miss.
func (w *Writer) Free(table, key string) bool {
	held := w.locks.Load()
	return held == nil || held.touch(row{table, key})
}

// Lock locks a row that need not exist.
func (w *Writer) Lock(orm *gorm.DB, table, key string) error {
	r, rehearsed := orm.Statement.ConnPool.(*rehearsal)
	switch {
	case rehearsed && r.locks.hold(row{table, key}):
		return r.catchUp(orm.Statement.Context)
	case !rehearsed && !w.Free(table, key):
		return busy()
	}
	return nil
}

// watchStatements gives SQLite the locks of rows, for as long as a large change is written.
func (w *Writer) watchStatements() error {
	registry := w.db.Writer.Callback()
	return errors.Join(
		registry.Query().Replace("gorm:query", w.query),
		registry.Create().After("gorm:create").Register("pieces", w.wrote),
		registry.Update().After("gorm:update").Register("pieces", w.wrote),
		registry.Delete().After("gorm:delete").Register("pieces", w.wrote),
		registry.Raw().After("gorm:raw").Register("pieces", w.wrote),
	)
}

func (w *Writer) query(db *gorm.DB) {
	if r, rehearsed := db.Statement.ConnPool.(*rehearsal); rehearsed && !db.DryRun {
		r.query(db)
		return
	}
	if callbacks.Query(db); hasClause(db.Statement, "FOR") {
		w.touchRecords(db)
	}
}

func (w *Writer) wrote(db *gorm.DB) {
	if r, rehearsed := db.Statement.ConnPool.(*rehearsal); !rehearsed {
		w.touchRecords(db)
	} else if db.Error == nil {
		r.note(db.Statement)
	}
}

func (w *Writer) touchRecords(db *gorm.DB) {
	held := w.locks.Load()
	if held == nil || db.Error != nil {
		return
	}
	for _, record := range recordsOf(db.Statement) {
		if !held.touch(row{db.Statement.Table, keyOf(db.Statement, record)}) {
			db.Error = busy()
			return
		}
	}
}

func hasClause(statement *gorm.Statement, name string) bool {
	_, has := statement.Clauses[name]
	return has
}

// recordsOf lists the structs that a statement has read or written, if they have keys.
func recordsOf(statement *gorm.Statement) (records []reflect.Value) {
	add := func(record reflect.Value) {
		if record = reflect.Indirect(record); record.IsValid() && record.Type() == statement.Schema.ModelType && keyOf(statement, record) != "" {
			records = append(records, record)
		}
	}
	switch value := statement.ReflectValue; {
	case statement.Schema == nil:
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			add(value.Index(i))
		}
	default:
		add(value)
	}
	return records
}

// keyOf is a record's primary key, with a space between its parts, or "" if none of them is set.
func keyOf(statement *gorm.Statement, record reflect.Value) (key string) {
	set := false
	for _, field := range statement.Schema.PrimaryFields {
		part := field.ReflectValueOf(statement.Context, record)
		key, set = key+" "+fmt.Sprint(part), set || !part.IsZero()
	}
	if !set {
		return ""
	}
	return key[1:]
}
