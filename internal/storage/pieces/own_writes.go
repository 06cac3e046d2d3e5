package pieces

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// This file lets a rehearsal find again, by the values of their columns, the records that it has written.

// written is what a rehearsal has done to one table.
type written struct {
	// records are by key. A deleted one is the zero Value.
	records map[string]reflect.Value
	// model is their type, or nil once a statement has done something that they do not show.
	model reflect.Type
}

func (r *rehearsal) note(statement *gorm.Statement) {
	name, records := tableWritten(statement.SQL.String()), recordsOf(statement)
	table := r.tables[name]
	if table == nil {
		if table = (&written{records: map[string]reflect.Value{}}); len(records) > 0 {
			table.model = records[0].Type()
		}
		r.tables[name] = table
	}
	if len(records) == 0 || records[0].Type() != table.model || !writesWhole(statement) {
		table.model = nil
	}
	mustBeNew := hasClause(statement, "INSERT") && !hasClause(statement, "ON CONFLICT")
	for _, record := range records {
		key := keyOf(statement, record)
		// Only a real transaction can refuse a key that is given twice.
		if taken := r.locks.hold(row{name, key}); mustBeNew && (taken || table.records[key].IsValid()) {
			r.refusal = errUnsound
		}
		if table.records[key] = (reflect.Value{}); !hasClause(statement, "DELETE") {
			table.records[key] = copyOf(record).Elem()
		}
	}
}

// writesWhole reports whether a statement surely leaves its records' rows like them, or gone.
func writesWhole(statement *gorm.Statement) bool {
	if hasClause(statement, "UPDATE") {
		return slices.Equal(statement.Selects, []string{"*"})
	}
	conflict, _ := statement.Clauses["ON CONFLICT"].Expression.(clause.OnConflict)
	return !conflict.DoNothing
}

// copyOf returns a pointer to a copy.
func copyOf(record reflect.Value) reflect.Value {
	copied := reflect.New(record.Type())
	copied.Elem().Set(record)
	return copied
}

var comparison = regexp.MustCompile(`^(\w+) (?:=|IN) \?$`)

// lookup is a query for the records of a written table whose columns have given values.
type lookup struct {
	table  *written
	wanted map[*schema.Field]map[string]bool
}

// lookupOf is nil for any other query.
func (r *rehearsal) lookupOf(statement *gorm.Statement) *lookup {
	table, into := r.tables[statement.Table], statement.ReflectValue
	if table == nil || table.model == nil || statement.TableExpr != nil || len(statement.Joins) > 0 || hasClause(statement, "GROUP BY") ||
		into.Kind() != reflect.Slice || into.Type().Elem() != table.model && into.Type().Elem() != reflect.PointerTo(table.model) {
		return nil
	}
	where, _ := statement.Clauses["WHERE"].Expression.(clause.Where)
	l := &lookup{table: table, wanted: map[*schema.Field]map[string]bool{}}
	for _, condition := range where.Exprs {
		expr, _ := condition.(clause.Expr)
		for i, term := range strings.Split(expr.SQL, " AND ") {
			found := comparison.FindStringSubmatch(term)
			if found == nil || !l.want(statement.Schema.FieldsByDBName[found[1]], expr.Vars[i]) {
				return nil
			}
		}
	}
	return l
}

func (l *lookup) want(field *schema.Field, given any) bool {
	values, understood := given.([]string)
	if value, single := given.(string); single {
		values, understood = []string{value}, true
	}
	if !understood || field == nil || field.FieldType.Kind() != reflect.String || l.wanted[field] != nil {
		return false
	}
	l.wanted[field] = make(map[string]bool, len(values))
	for _, value := range values {
		l.wanted[field][value] = true
	}
	return true
}

// amend brings the stored records that the query has found up to date. It is false if it cannot keep their order or limit.
func (l *lookup) amend(statement *gorm.Statement) bool {
	found := statement.ReflectValue
	amended := reflect.MakeSlice(found.Type(), 0, found.Len())
	for i := range found.Len() {
		if _, rewritten := l.table.records[keyOf(statement, reflect.Indirect(found.Index(i)))]; !rewritten {
			amended = reflect.Append(amended, found.Index(i))
		}
	}
	own := l.ownRecords(statement)
	if len(own) == 0 && amended.Len() == found.Len() {
		return true
	}
	for _, record := range own {
		if record = copyOf(record); found.Type().Elem().Kind() != reflect.Pointer {
			record = record.Elem()
		}
		amended = reflect.Append(amended, record)
	}
	found.Set(amended)

	byKey := !slices.ContainsFunc(statement.Schema.PrimaryFields, func(field *schema.Field) bool { return l.wanted[field] == nil })
	// Locks are taken in order only for the sake of PostgreSQL.
	return (!hasClause(statement, "ORDER BY") || byKey && hasClause(statement, "FOR")) &&
		(!hasClause(statement, "LIMIT") || byKey && amended.Len() <= 1)
}

// ownRecords lists the written ones that have the wanted values.
func (l *lookup) ownRecords(statement *gorm.Statement) (own []reflect.Value) {
	consider := func(record reflect.Value) {
		fits := record.IsValid()
		for field, values := range l.wanted {
			fits = fits && values[field.ReflectValueOf(statement.Context, record).String()]
		}
		if fits {
			own = append(own, record)
		}
	}
	if primary := statement.Schema.PrimaryFields; len(primary) == 1 && l.wanted[primary[0]] != nil {
		for key := range l.wanted[primary[0]] {
			consider(l.table.records[key])
		}
		return own
	}
	for _, record := range l.table.records {
		consider(record)
	}
	return own
}
