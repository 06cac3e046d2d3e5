package pieces

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"
)

// rowsPerStatement is into how many rows a long statement is cut.
const rowsPerStatement = 100

var errOverspent = errors.New("the change is too large for one transaction")

// meter passes a transaction's statements on, until they have used up its budget.
type meter struct {
	gorm.ConnPool
	left int
}

func (m *meter) spend(rows int) error {
	if m.left -= rows; m.left < 0 {
		return errOverspent
	}
	return nil
}

func (m *meter) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := m.spend(rowsOf(query)); err != nil {
		return nil, err
	}
	return m.ConnPool.ExecContext(ctx, query, args...)
}

func (m *meter) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := m.spend(rowsOf(query)); err != nil {
		return nil, err
	}
	return m.ConnPool.QueryContext(ctx, query, args...)
}

// rowsOf is what a statement costs, in rows: two for itself, and one for each further row or value that it lists.
func rowsOf(query string) int {
	separator := ",?"
	if strings.HasPrefix(query, "INSERT") {
		separator = "),("
	}
	return 2 + strings.Count(query, separator)
}

// Expect charges an attempt, ahead of some work, with as many rows.
func Expect(orm *gorm.DB, rows int) error {
	if m, metered := orm.Statement.ConnPool.(*meter); metered {
		return m.spend(rows)
	}
	return nil
}

// ExpectRows is Expect for the rows of a table that meet a condition. Only an attempt counts them.
func ExpectRows(orm *gorm.DB, table, condition string, args ...any) error {
	m, metered := orm.Statement.ConnPool.(*meter)
	if !metered {
		return nil
	}
	rows, err := count(orm, table, condition, m.left+1, args)
	if err != nil {
		return err
	}
	return m.spend(rows)
}

// count stops at a limit, unless that is -1.
func count(orm *gorm.DB, table, condition string, limit int, args []any) (rows int, err error) {
	query := "SELECT count(*) FROM (SELECT 1 FROM " + table + " WHERE " + condition + " LIMIT @most)"
	err = orm.Raw(query, append(slices.Clip(args), sql.Named("most", limit))...).Find(&rows).Error
	return rows, err
}

// ExecMany runs a DELETE or an UPDATE that may reach many rows, and after which they no longer meet its
// condition. Its arguments are named. The condition follows the first WHERE, and should be met through an index.
func ExecMany(orm *gorm.DB, statement string, args ...any) error {
	action, condition, _ := strings.Cut(statement, " WHERE ")
	table := tableWritten(statement)
	if err := ExpectRows(orm, table, condition, args...); err != nil {
		return err
	}
	if r, rehearsed := orm.Statement.ConnPool.(*rehearsal); rehearsed {
		// A wrong count only leaves more or less to the last statement.
		rows, err := count(Unaffected(orm), table, condition, -1, args)
		some := fmt.Sprintf("%s WHERE rowid IN (SELECT rowid FROM %s WHERE %s LIMIT %d)", action, table, condition, rowsPerStatement)
		for ; err == nil && rows > rowsPerStatement; rows -= rowsPerStatement {
			r.unlisted = rowsPerStatement
			err = orm.Exec(some, args...).Error
		}
		if r.unlisted = rows; err != nil {
			return err
		}
	}
	return orm.Exec(statement, args...).Error
}

// ExecIn runs a statement whose last placeholder is a list, for any number of values.
func ExecIn[T any](orm *gorm.DB, statement string, values []T, args ...any) error {
	for some := range slices.Chunk(values, rowsPerStatement) {
		if err := orm.Exec(statement, append(slices.Clip(args), some)...).Error; err != nil {
			return err
		}
	}
	return nil
}
