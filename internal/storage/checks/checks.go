// Package checks holds every test to two rules that types cannot state: a table
// is written by its owner alone, and rows are locked in one order. A statement
// that breaks one fails. Outside tests the package does nothing.
package checks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"testing"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"
)

// unknownRows is the key of whatever a statement changes without naming it.
const unknownRows = ""

var writes = regexp.MustCompile(`(?i)\b(INSERT\s+INTO|DELETE\s+FROM|^\s*UPDATE)\s+\W?(\w+)`)

type locksKey struct{}

// Install has a writer check the statements of the transactions that are watched.
func Install(writer *gorm.DB) error {
	if !testing.Testing() {
		return nil
	}
	callbacks := writer.Callback()
	return errors.Join(
		callbacks.Create().Register("checks", check), callbacks.Query().Register("checks", check),
		callbacks.Update().Register("checks", check), callbacks.Delete().Register("checks", check),
		callbacks.Row().Register("checks", check), callbacks.Raw().Register("checks", check),
	)
}

// Watch returns the context for one transaction.
func Watch(ctx context.Context) context.Context {
	if !testing.Testing() {
		return ctx
	}
	return context.WithValue(ctx, locksKey{}, &locks{held: map[row]bool{}})
}

// Turn checks that a transaction may still take an advisory lock.
func Turn(ctx context.Context, id string) error {
	if held, watched := ctx.Value(locksKey{}).(*locks); watched {
		return held.take(turns, []string{id})
	}
	return nil
}

func check(done *gorm.DB) {
	held, watched := done.Statement.Context.Value(locksKey{}).(*locks)
	if !watched || done.Error != nil {
		return
	}
	if done.Error = checkStatement(done.Statement, held); done.Error != nil {
		// Left open, they would keep the transaction from being undone.
		if rows, open := done.Statement.Dest.(io.Closer); open {
			_ = rows.Close()
		}
	}
}

func checkStatement(statement *gorm.Statement, held *locks) error {
	written := writes.FindStringSubmatch(statement.SQL.String())
	if written == nil {
		if _, locking := statement.Clauses["FOR"]; locking {
			return held.take(statement.Table, keysOf(statement))
		}
		return nil
	}
	table := written[2]
	if err := checkOwner(table); err != nil || !slices.Contains(lockOrder, table) {
		return err
	}
	keys := keysOf(statement)
	if _, inserting := statement.Clauses["INSERT"]; inserting {
		held.add(table, keys)
		return nil
	}
	if len(keys) == 0 {
		keys = []string{unknownRows}
	}
	return held.take(table, keys)
}

// keysOf lists the primary keys of the records that a statement has read or written.
func keysOf(statement *gorm.Statement) (keys []string) {
	if statement.Schema == nil {
		return nil
	}
	_, values := schema.GetIdentityFieldValuesMap(statement.Context, statement.ReflectValue, statement.Schema.PrimaryFields)
	for _, value := range values {
		keys = append(keys, fmt.Sprintf("%v", value))
	}
	return keys
}
