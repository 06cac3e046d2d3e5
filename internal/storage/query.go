package storage

import (
	"context"
	"database/sql"
	"errors"
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/database"
)

// maxListed bounds the values in one IN list.
const maxListed = 5000

// all runs a query for records.
func all[T any](query *gorm.DB) ([]T, error) {
	var records []T
	err := query.Find(&records).Error
	return records, err
}

// maybe runs a query for one record, and returns nil if there is none.
func maybe[T any](query *gorm.DB) (*T, error) {
	records, err := all[*T](query.Limit(1))
	if err != nil || len(records) == 0 {
		return nil, err
	}
	return records[0], nil
}

// one is maybe for a record that the caller named: none is fault.NotFound(thing).
func one[T any](query *gorm.DB, thing string) (*T, error) {
	record, err := maybe[T](query)
	if err == nil && record == nil {
		return nil, fault.NotFound(thing)
	}
	return record, err
}

// allIn runs a query for the records whose column has one of any number of values.
func allIn[T any](query *gorm.DB, column string, values []string) ([]T, error) {
	var records []T
	for chunk := range slices.Chunk(values, maxListed) {
		found, err := all[T](query.Session(&gorm.Session{}).Where(column+" IN ?", chunk))
		if err != nil {
			return nil, err
		}
		records = append(records, found...)
	}
	return records, nil
}

// scanRows reads a long result without reflection, which would cost more than the query.
func scanRows[T any](query *gorm.DB, scan func(*sql.Rows, *T) error) ([]T, error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, database.Explain(err)
	}
	var records []T
	for err == nil && rows.Next() {
		records = append(records, *new(T))
		err = scan(rows, &records[len(records)-1])
	}
	return records, database.Explain(errors.Join(err, rows.Err(), rows.Close()))
}

func count(query *gorm.DB) (int, error) {
	var n int64
	err := query.Count(&n).Error
	return int(n), err
}

// newestFirst limits a query to a page in falling order of id.
func newestFirst(query *gorm.DB, w paging.Window) *gorm.DB {
	if w.After != "" {
		query = query.Where("id < ?", w.After)
	}
	return query.Order("id DESC").Limit(w.Fetch())
}

// locking makes a query hold its rows until the transaction ends. SQLite's one
// writer needs no locks, and its driver leaves the clause out.
func (tx *Tx) locking() *gorm.DB { return tx.orm.Clauses(clause.Locking{Strength: "NO KEY UPDATE"}) }

// insertMissing adds the records whose keys are not stored yet.
func (tx *Tx) insertMissing(records any) error {
	return tx.orm.Session(&gorm.Session{CreateBatchSize: insertBatch}).
		Clauses(clause.OnConflict{DoNothing: true}).Create(records).Error
}

// emptyAsNull is the serializer "optional", for a foreign key that may be absent.
type emptyAsNull struct{}

func (emptyAsNull) Scan(ctx context.Context, field *schema.Field, record reflect.Value, stored any) error {
	text, _ := stored.(string)
	field.ReflectValueOf(ctx, record).SetString(text)
	return nil
}

func (emptyAsNull) Value(_ context.Context, _ *schema.Field, _ reflect.Value, value any) (any, error) {
	if value == "" {
		return nil, nil
	}
	return value, nil
}
