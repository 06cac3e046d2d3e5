package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"strings"

	"modernc.org/sqlite"
)

const (
	maxKeptStatements  = 200
	maxKeptQueryLength = 4096
)

// sqliteConnector opens connections that keep their compiled statements, as
// the PostgreSQL driver does. Compiling costs SQLite more than most queries do.
type sqliteConnector struct {
	address string
	// writes is set for the writer, whose statements are short and not worth interrupting.
	writes bool
	holds  *holdObserver
}

type sqliteDriverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type sqliteDriverStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type sqliteDriverRows interface {
	driver.RowsColumnTypeDatabaseTypeName
	driver.RowsColumnTypeScanType
}

type sqliteConn struct {
	sqliteDriverConn
	writes bool
	holds  *holdObserver
	// kept holds the statements that are not in use.
	kept map[string]sqliteDriverStatement
}

func (sqliteConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c sqliteConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.address)
	if err != nil {
		return nil, err
	}
	return &sqliteConn{sqliteDriverConn: conn.(sqliteDriverConn), writes: c.writes, holds: c.holds, kept: map[string]sqliteDriverStatement{}}, nil
}

func worthKeeping(query string) bool {
	// Some pragmas act as they are compiled.
	return len(query) <= maxKeptQueryLength && !strings.HasPrefix(query, "PRAGMA")
}

func (c *sqliteConn) take(ctx context.Context, query string) (context.Context, sqliteDriverStatement, error) {
	if c.writes {
		// Watching a context costs the driver a goroutine for each statement.
		ctx = context.WithoutCancel(ctx)
	}
	if statement, found := c.kept[query]; found {
		delete(c.kept, query)
		return ctx, statement, nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, nil, err
	}
	return ctx, statement.(sqliteDriverStatement), nil
}

func (c *sqliteConn) putBack(query string, statement sqliteDriverStatement) (err error) {
	if !worthKeeping(query) || c.kept[query] != nil {
		return statement.Close()
	}
	if len(c.kept) >= maxKeptStatements {
		err = c.closeKept()
	}
	c.kept[query] = statement
	return err
}

func (c *sqliteConn) closeKept() (err error) {
	for _, statement := range c.kept {
		err = errors.Join(err, statement.Close())
	}
	clear(c.kept)
	return err
}

func (c *sqliteConn) Close() error { return errors.Join(c.closeKept(), c.sqliteDriverConn.Close()) }

func (c *sqliteConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	ctx, statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(ctx, args)
	if err != nil {
		_ = statement.Close() // It would only repeat the error.
		return nil, err
	}
	return result, c.putBack(query, statement)
}

func (c *sqliteConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	ctx, statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args)
	if err != nil {
		_ = statement.Close() // It would only repeat the error.
		return nil, err
	}
	return &sqliteRows{rows.(sqliteDriverRows), func() error { return c.putBack(query, statement) }}, nil
}

type sqliteRows struct {
	sqliteDriverRows
	release func() error
}

func (r *sqliteRows) Close() error { return errors.Join(r.sqliteDriverRows.Close(), r.release()) }
