package dump

import (
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/storage/database"
)

// ColumnKind says what a column holds, in words common to both databases.
type ColumnKind string

// The kinds of column, whose values are string, int64, float64, bool and []byte, or nil.
const (
	TextColumn    ColumnKind = "text"
	IntegerColumn ColumnKind = "integer"
	RealColumn    ColumnKind = "real"
	BooleanColumn ColumnKind = "boolean"
	BytesColumn   ColumnKind = "bytes"
)

var columnKinds = map[string]ColumnKind{
	"keytext": TextColumn, "text": TextColumn, "bigint": IntegerColumn, "integer": IntegerColumn,
	"double precision": RealColumn, "boolean": BooleanColumn, "bytea": BytesColumn, "blob": BytesColumn,
}

// versionTable is where the migrator keeps its own history.
const versionTable = "goose_db_version"

// Table describes a table as the database itself reports it.
type Table struct {
	Name    string
	Columns []Column

	key []string
}

// Column is one column of a Table.
type Column struct {
	Name string
	Kind ColumnKind
}

// catalogue holds one dialect's questions about its schema.
type catalogue struct{ columns, references string }

var (
	sqliteCatalogue = catalogue{
		columns:    `SELECT name, type, pk AS key_place FROM pragma_table_info(?) ORDER BY cid`,
		references: `SELECT DISTINCT "table" FROM pragma_foreign_key_list(?) ORDER BY 1`,
	}
	postgresCatalogue = catalogue{
		columns: `SELECT attname AS name, format_type(atttypid, NULL) AS type,
			coalesce(array_position(conkey, attnum), 0) AS key_place
			FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
			WHERE attrelid = to_regclass(quote_ident(?)) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
		references: `SELECT DISTINCT relname FROM pg_constraint JOIN pg_class ON pg_class.oid = confrelid
			WHERE conrelid = to_regclass(quote_ident(?)) ORDER BY 1`,
	}
)

func (s session) catalogue() catalogue {
	if s.postgres {
		return postgresCatalogue
	}
	return sqliteCatalogue
}

// tablesInOrder names every table, each after those that it references.
func (s session) tablesInOrder() (ordered []string, err error) {
	seen := map[string]bool{}
	var visit func(names []string, err error) error
	visit = func(names []string, err error) error {
		for _, name := range names {
			if err == nil && !seen[name] {
				seen[name] = true
				err = visit(all[string](s.orm.Raw(s.catalogue().references, name)))
				ordered = append(ordered, name)
			}
		}
		return err
	}
	err = visit(database.Tables(s.orm))
	return ordered, err
}

// dataTables describes the tables that a backup holds, in an order in which they can be filled.
func (s session) dataTables() ([]Table, error) {
	names, err := s.tablesInOrder()
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == versionTable || name == database.RestoreMarker })
	tables := make([]Table, len(names))
	for i, name := range names {
		if tables[i], err = s.describeTable(name); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func (s session) describeTable(name string) (Table, error) {
	type declared struct {
		Name, Type string
		KeyPlace   int
	}
	columns, err := all[declared](s.orm.Raw(s.catalogue().columns, name))
	table := Table{Name: name}
	for _, column := range columns {
		kind, known := columnKinds[strings.ToLower(column.Type)]
		if !known {
			return table, fmt.Errorf("%s.%s has the type %s, which a backup cannot hold", name, column.Name, column.Type)
		}
		table.Columns = append(table.Columns, Column{Name: column.Name, Kind: kind})
	}
	slices.SortFunc(columns, func(a, b declared) int { return a.KeyPlace - b.KeyPlace })
	for _, column := range columns {
		if column.KeyPlace > 0 {
			table.key = append(table.key, column.Name)
		}
	}
	return table, err
}

func (t Table) columnNames() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// quoted writes names as a list of SQL identifiers.
func quoted(names ...string) string {
	written := make([]string, len(names))
	for i, name := range names {
		written[i] = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return strings.Join(written, ", ")
}

func all[T any](query *gorm.DB) (records []T, err error) {
	err = query.Find(&records).Error
	return records, err
}
