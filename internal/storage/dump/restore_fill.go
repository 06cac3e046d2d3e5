package dump

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/storage/database"
)

// The most values and bytes in one insert. SQLite, with no network to cross, takes a row at a time.
const (
	fillValues = 5000
	fillBytes  = 4 << 20
)

// fill replaces the contents of every table with those of the source.
func (s session) fill(source Source) error {
	if err := s.waitPatiently(); err != nil {
		return err
	}
	missing, err := s.dataTables()
	if err != nil {
		return err
	}
	// Migrations put a few rows in, which the source has too.
	for _, table := range slices.Backward(missing) {
		if err := s.orm.Exec("DELETE FROM " + quoted(table.Name)).Error; err != nil {
			return err
		}
	}
	for {
		table, err := source.Table()
		if err != nil {
			return err
		}
		if table == nil {
			break
		}
		at := slices.IndexFunc(missing, table.fits)
		if at < 0 {
			return fmt.Errorf("the backup's table %q does not fit its schema", table.Name)
		}
		missing = slices.Delete(missing, at, at+1)
		if err := s.fillTable(*table, source); err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the backup lacks the table %s", missing[0].Name)
	}
	return s.orm.Exec("DROP TABLE " + database.RestoreMarker).Error
}

// fits reports whether two tables have the same name and columns, in any order.
func (t Table) fits(other Table) bool {
	lacks := func(column Column) bool { return !slices.Contains(t.Columns, column) }
	return t.Name == other.Name && len(t.Columns) == len(other.Columns) && !slices.ContainsFunc(other.Columns, lacks)
}

func (s session) fillTable(table Table, source Source) error {
	ctx, pool, batchRows := s.orm.Statement.Context, s.orm.Statement.ConnPool, 1
	if s.postgres {
		batchRows = fillValues / len(table.Columns)
	}
	fullBatch, err := pool.PrepareContext(ctx, s.insertStatement(table, batchRows))
	if err != nil {
		return err
	}
	defer fullBatch.Close()
	for {
		values, err := nextBatch(source, batchRows)
		if s.postgres {
			mendText(values)
		}
		switch rows := len(values) / len(table.Columns); {
		case err != nil || rows == 0:
			return err
		case rows == batchRows:
			_, err = fullBatch.ExecContext(ctx, values...)
		default:
			_, err = pool.ExecContext(ctx, s.insertStatement(table, rows), values...)
		}
		if err != nil {
			return err
		}
	}
}

// mendText replaces what SQLite stores in text and PostgreSQL refuses: a NUL, and bytes that are not UTF-8.
func mendText(values []any) {
	for i, value := range values {
		if text, isText := value.(string); isText {
			values[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
		}
	}
}

// nextBatch returns the values of some rows, one after another, or nil at the table's end.
func nextBatch(source Source, mostRows int) (values []any, err error) {
	for rows, size := 0, 0; rows < mostRows && size < fillBytes; rows++ {
		row, err := source.Row()
		if err != nil || row == nil {
			return values, err
		}
		for _, value := range row {
			switch long := value.(type) {
			case string:
				size += len(long)
			case []byte:
				size += len(long)
			}
		}
		values = append(values, row...)
	}
	return values, nil
}

func (s session) insertStatement(table Table, rows int) string {
	tuples, places := make([]string, rows), slices.Repeat([]string{"?"}, len(table.Columns))
	for row := range tuples {
		for i := 0; s.postgres && i < len(places); i++ {
			places[i] = "$" + strconv.Itoa(row*len(places)+i+1)
		}
		tuples[row] = "(" + strings.Join(places, ",") + ")"
	}
	return "INSERT INTO " + quoted(table.Name) + " (" + quoted(table.columnNames()...) + ") VALUES " + strings.Join(tuples, ",")
}
