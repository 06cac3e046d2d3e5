package dbtest

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // The driver "pgx".
	_ "modernc.org/sqlite"             // The driver "sqlite".
)

// Open connects to a database of either kind past the product's own storage code.
func Open(t testing.TB, location string) *sql.DB {
	t.Helper()
	driver, address := "sqlite", location+"?_pragma=busy_timeout(10000)"
	if strings.Contains(location, "://") {
		driver, address = "pgx", location
	}
	db, err := sql.Open(driver, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// Contents returns the sorted rows of every table, written alike for both kinds of database.
func Contents(t testing.TB, location string) map[string][]string {
	t.Helper()
	db, tables := Open(t, location), "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
	defer db.Close()
	if strings.Contains(location, "://") {
		tables = "SELECT table_name::text FROM information_schema.tables WHERE table_schema = 'public'"
	}
	contents := map[string][]string{}
	for _, quotedName := range rowsOf(t, db, tables) {
		contents[strings.Trim(quotedName, `"`)] = rowsOf(t, db, "SELECT * FROM "+quotedName)
	}
	delete(contents, "goose_db_version")
	return contents
}

func rowsOf(t testing.TB, db *sql.DB, query string) (written []string) {
	t.Helper()
	rows, err := db.Query(query)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	columns, _ := rows.Columns() // It fails only once they are closed.
	for rows.Next() {
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new(any)
		}
		if err := rows.Scan(cells...); err != nil {
			t.Fatal(err)
		}
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = writeCell(*cell.(*any))
		}
		written = append(written, strings.Join(texts, " "))
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	slices.Sort(written)
	return written
}

func writeCell(cell any) string {
	switch cell.(type) {
	case string:
		return fmt.Sprintf("%q", cell)
	case []byte:
		return fmt.Sprintf("bytes:%q", cell)
	case bool:
		if cell == true {
			return "1"
		}
		return "0"
	}
	return fmt.Sprint(cell)
}
