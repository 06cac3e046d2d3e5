package pieces

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"regexp"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
)

// errUnsound ends a rehearsal that could have a wrong answer. The change then runs as one long transaction.
var errUnsound = errors.New("the change cannot be rehearsed")

var (
	writes = regexp.MustCompile("^\\s*(?:INSERT INTO|DELETE FROM|UPDATE) `?(\\w+)")
	names  = regexp.MustCompile(`\w+`)
	// queues are the tables that set workers going, which must find the rest of the change in place.
	queues = []string{"jobs", "archive_queue"}
	// subjectTables have the rows whose readers wait for a change.
	subjectTables = []string{"tournaments", "clubs"}
)

func tableWritten(query string) string {
	if found := writes.FindStringSubmatch(query); found != nil {
		return found[1]
	}
	return ""
}

// rehearsal stands in for a transaction. It reads the latest commits, as one does on PostgreSQL.
type rehearsal struct {
	gorm.ConnPool
	writer *Writer
	locks  *locks
	// outsideCommits is what SQLite said of other processes as it began.
	outsideCommits int64

	statements, lastStatements []statement
	tables                     map[string]*written
	// unlisted are the rows that the next statement reaches without listing them.
	unlisted int
	// amending is set while a query runs whose answer will be brought up to date.
	amending bool
	refusal  error
}

// Rehearsing reports whether a transaction's writes are only collected. It then learns
// nothing from them: RETURNING is refused, and each is said to have affected one row.
func Rehearsing(orm *gorm.DB) bool {
	_, rehearsed := orm.Statement.ConnPool.(*rehearsal)
	return rehearsed
}

type unaffectedKey struct{}

// Unaffected returns a session for queries whose answers the transaction's own writes do not alter.
func Unaffected(orm *gorm.DB) *gorm.DB {
	if !Rehearsing(orm) {
		return orm
	}
	return orm.WithContext(context.WithValue(orm.Statement.Context, unaffectedKey{}, true))
}

func (r *rehearsal) ExecContext(_ context.Context, query string, args ...any) (sql.Result, error) {
	s := statement{SQL: query, Args: make([]any, len(args)), rows: rowsOf(query) + r.unlisted}
	r.unlisted = 0
	for i, arg := range args {
		var err error
		// An argument may point into a record that is changed later.
		if s.Args[i], err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return nil, err
		}
	}
	switch table := tableWritten(query); {
	case table == "":
		return nil, r.refuse()
	case slices.Contains(queues, table):
		r.lastStatements = append(r.lastStatements, s)
	default:
		r.statements = append(r.statements, s)
	}
	return driver.RowsAffected(1), nil
}

func (r *rehearsal) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	isWritten := func(name string) bool { return r.tables[name] != nil }
	if tableWritten(query) != "" ||
		!r.amending && ctx.Value(unaffectedKey{}) == nil && slices.ContainsFunc(names.FindAllString(query, -1), isWritten) {
		return nil, r.refuse()
	}
	return r.ConnPool.QueryContext(ctx, query, args...)
}

func (r *rehearsal) refuse() error {
	r.refusal = errUnsound
	return r.refusal
}

// query runs one for records. Those that it locks are read again if another transaction had them.
func (r *rehearsal) query(db *gorm.DB) {
	lookup := r.lookupOf(db.Statement)
	r.amending = lookup != nil
	for callbacks.Query(db); db.Error == nil && hasClause(db.Statement, "FOR") && r.holdRecords(db.Statement); callbacks.Query(db) {
		db.Error = r.catchUp(db.Statement.Context)
	}
	if r.amending = false; db.Error == nil && lookup != nil && !lookup.amend(db.Statement) {
		db.Error = r.refuse()
	}
}

func (r *rehearsal) holdRecords(statement *gorm.Statement) (stale bool) {
	for _, record := range recordsOf(statement) {
		stale = r.locks.hold(row{statement.Table, keyOf(statement, record)}) || stale
	}
	return stale
}

// pieces divides the statements among transactions.
func (r *rehearsal) pieces() (pieces [][]statement) {
	room := 0
	for _, s := range slices.Concat(r.statements, r.lastStatements) {
		if s.rows > room {
			pieces, room = append(pieces, nil), r.writer.budget
		}
		pieces[len(pieces)-1], room = append(pieces[len(pieces)-1], s), room-s.rows
	}
	return pieces
}

// subjects has the ids of the tournaments and clubs that are held, with spaces between.
func (r *rehearsal) subjects() string {
	r.locks.mu.Lock()
	defer r.locks.mu.Unlock()
	var keys []string
	for held := range r.locks.held {
		if slices.Contains(subjectTables, held.table) {
			keys = append(keys, held.key)
		}
	}
	return strings.Join(keys, " ")
}
