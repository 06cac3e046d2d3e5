// Package dump copies every table out of a database, or into an empty one, with
// no knowledge of what they hold. Package backup writes and reads the file.
package dump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/storage/database"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Sink receives a whole database: its schema's version, then each table followed by its rows.
type Sink interface {
	Schema(version int64) error
	Table(Table) error
	// Row may not keep the slice.
	Row(values []any) error
}

// session is a transaction on a database of any schema.
type session struct {
	orm      *gorm.DB
	postgres bool
}

// Take reads a whole database as it was at one moment. It does not migrate, and
// holds up no server. A large change that is half written is completed first.
func Take(ctx context.Context, location string, sink Sink) (err error) {
	if err := database.MustExist(location); err != nil {
		return err
	}
	db, err := database.Connect(location)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	for {
		var incomplete bool
		// Snapshot would take a failure of the sink for one of the database.
		ended := db.Snapshot(ctx, func(orm *gorm.DB) error {
			if incomplete, err = pieces.Incomplete(orm); err == nil && !incomplete {
				err = session{orm, db.Postgres}.dump(sink)
			}
			return nil
		})
		if !incomplete {
			return cmp.Or(err, ended)
		}
		if err := pieces.Complete(ctx, db); err != nil {
			return err
		}
	}
}

func (s session) dump(sink Sink) error {
	if err := s.waitPatiently(); err != nil {
		return err
	}
	version, err := s.schemaVersion()
	if err != nil {
		return err
	}
	tables, err := s.dataTables()
	if err != nil {
		return err
	}
	if err := sink.Schema(version); err != nil {
		return err
	}
	for _, table := range tables {
		if err := s.dumpTable(table, sink); err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	return nil
}

// waitPatiently lets this transaction wait for a slow pipe.
func (s session) waitPatiently() error {
	if !s.postgres {
		return nil
	}
	return s.orm.Exec("SET LOCAL idle_in_transaction_session_timeout = 0").Error
}

func (s session) schemaVersion() (version int64, err error) {
	names, err := database.WholeTables(s.orm)
	if err != nil {
		return 0, err
	}
	if !slices.Contains(names, versionTable) || !slices.Contains(names, "heartbeat") {
		return 0, errors.New("this is not a database of Damiera's")
	}
	err = s.orm.Raw("SELECT max(version_id) FROM " + versionTable).Scan(&version).Error
	return version, err
}

func (s session) dumpTable(table Table, sink Sink) error {
	// Any pieces belong to a change that has not been decided.
	if err := sink.Table(table); err != nil || table.Name == pieces.Journal {
		return err
	}
	query := "SELECT " + quoted(table.columnNames()...) + " FROM " + quoted(table.Name)
	if len(table.key) > 0 {
		// Rows load fastest in the order of their key.
		query += " ORDER BY " + quoted(table.key...)
	}
	rows, err := s.orm.Raw(query).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	values, targets := make([]any, len(table.Columns)), make([]any, len(table.Columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, column := range table.Columns {
			values[i] = column.Kind.normalise(values[i])
		}
		if err := sink.Row(values); err != nil {
			return err
		}
	}
	return rows.Err()
}

// normalise undoes SQLite's freedom with types.
func (k ColumnKind) normalise(value any) any {
	switch stored := value.(type) {
	case int64:
		if k == BooleanColumn {
			return stored != 0
		}
	case []byte:
		if k == TextColumn {
			return string(stored)
		}
	case string:
		if k == BytesColumn {
			return []byte(stored)
		}
	}
	return value
}
