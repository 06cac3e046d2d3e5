package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Sink receives a whole database: its schema's version, then each table followed by its rows.
type Sink interface {
	Schema(version int64) error
	Table(Table) error
	// Row may not keep the slice.
	Row(values []any) error
}

// MustExist refuses the path of a SQLite file that is not there, which Open would create.
func MustExist(location string) error {
	if namesFile(location) && !exists(location) {
		return fmt.Errorf("there is no database at %s; name it with --db", location)
	}
	return nil
}

// withUnmigrated connects to a database and leaves its schema as it is.
func withUnmigrated(ctx context.Context, location string, work func(*DB) error) error {
	db := &DB{location: location}
	connect := db.connectSQLite
	if db.Postgres() {
		connect = db.connectPostgres
	}
	err := connect(ctx)
	if err == nil {
		err = work(db)
	}
	return errors.Join(err, db.Close())
}

// Dump reads a whole database as it was at one moment. It does not migrate, and
// holds up no server.
func Dump(ctx context.Context, location string, sink Sink) error {
	if err := MustExist(location); err != nil {
		return err
	}
	return withUnmigrated(ctx, location, func(db *DB) error {
		// Snapshot would take a failure of the sink for one of the database.
		var err error
		ended := db.Snapshot(ctx, func(r Reader) error {
			err = r.dump(sink)
			return nil
		})
		if err != nil {
			return err
		}
		return ended
	})
}

func (r Reader) dump(sink Sink) error {
	if err := r.waitPatiently(); err != nil {
		return err
	}
	version, err := r.schemaVersion()
	if err != nil {
		return err
	}
	tables, err := r.dataTables()
	if err != nil {
		return err
	}
	if err := sink.Schema(version); err != nil {
		return err
	}
	for _, table := range tables {
		if err := r.dumpTable(table, sink); err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	return nil
}

// waitPatiently lets this transaction wait for a slow pipe.
func (r Reader) waitPatiently() error {
	if !r.postgres {
		return nil
	}
	return r.orm.Exec("SET LOCAL idle_in_transaction_session_timeout = 0").Error
}

func (r Reader) schemaVersion() (version int64, err error) {
	names, err := r.tableNames()
	switch {
	case err != nil:
		return 0, err
	case halfRestored(names):
		return 0, errHalfRestored
	case !slices.Contains(names, versionTable) || !slices.Contains(names, "heartbeat"):
		return 0, errors.New("this is not a database of Damiera's")
	}
	err = r.orm.Raw("SELECT max(version_id) FROM " + versionTable).Scan(&version).Error
	return version, err
}

func (r Reader) dumpTable(table Table, sink Sink) error {
	if err := sink.Table(table); err != nil {
		return err
	}
	query := "SELECT " + quoted(table.columnNames()...) + " FROM " + quoted(table.Name)
	if len(table.key) > 0 {
		// Rows load fastest in the order of their key.
		query += " ORDER BY " + quoted(table.key...)
	}
	rows, err := r.orm.Raw(query).Rows()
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
