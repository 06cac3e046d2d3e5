// Package find has the shapes of query that storage and its areas share.
package find

import (
	"database/sql"
	"errors"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/database"
)

// Pass can be named only below storage, so no other package gets at GORM.
type Pass struct{ _ struct{} }

// Source is a storage.Reader or a *storage.Tx.
type Source interface{ ORM(Pass) *gorm.DB }

// In begins a statement.
func In(source Source) *gorm.DB { return source.ORM(Pass{}) }

// Locking begins a query that holds its rows until the transaction ends. SQLite's
// one writer needs no locks, and its driver leaves the clause out.
func Locking(tx Source) *gorm.DB { return In(tx).Clauses(clause.Locking{Strength: "NO KEY UPDATE"}) }

// MaxListed bounds the values in one IN list.
const MaxListed = 5000

// All runs a query for records.
func All[T any](query *gorm.DB) ([]T, error) {
	var records []T
	err := query.Find(&records).Error
	return records, err
}

// Maybe runs a query for one record, and returns nil if there is none.
func Maybe[T any](query *gorm.DB) (*T, error) {
	records, err := All[*T](query.Limit(1))
	if err != nil || len(records) == 0 {
		return nil, err
	}
	return records[0], nil
}

// One is Maybe for a record that the caller named: none is fault.NotFound(thing).
func One[T any](query *gorm.DB, thing string) (*T, error) {
	record, err := Maybe[T](query)
	if err == nil && record == nil {
		return nil, fault.NotFound(thing)
	}
	return record, err
}

// AllIn runs a query for the records whose column has one of any number of values.
func AllIn[T any](query *gorm.DB, column string, values []string) ([]T, error) {
	var records []T
	for chunk := range slices.Chunk(values, MaxListed) {
		found, err := All[T](query.Session(&gorm.Session{}).Where(column+" IN ?", chunk))
		if err != nil {
			return nil, err
		}
		records = append(records, found...)
	}
	return records, nil
}

// Scan reads a long result without reflection, which would cost more than the query.
func Scan[T any](query *gorm.DB, scan func(*sql.Rows, *T) error) ([]T, error) {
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

// Count counts the rows of a query.
func Count(query *gorm.DB) (int, error) {
	var n int64
	err := query.Count(&n).Error
	return int(n), err
}

// NewestFirst limits a query to a page in falling order of id.
func NewestFirst(query *gorm.DB, w paging.Window) *gorm.DB {
	if w.After != "" {
		query = query.Where("id < ?", w.After)
	}
	return query.Order("id DESC").Limit(w.Fetch())
}
