package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/damiera/damiera/internal/platform/fault"
)

// Explain turns the database's errors that are not our bugs into faults.
func Explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
		return err
	}
	if postgresCode(err) == "22021" {
		return fault.Invalid("", "bad_characters")
	}
	if isOutage(err) {
		return fault.Unavailable(err)
	}
	return err
}

func isOutage(err error) bool {
	switch sqliteCode(err) & 0xff {
	case sqlitecodes.SQLITE_BUSY, sqlitecodes.SQLITE_FULL, sqlitecodes.SQLITE_IOERR,
		sqlitecodes.SQLITE_CANTOPEN, sqlitecodes.SQLITE_READONLY, sqlitecodes.SQLITE_INTERRUPT:
		return true
	}
	// A lost connection, a standby, a conflict, no room, a shutdown, a failed disk.
	for _, class := range []string{"08", "25006", "25P03", "40", "53", "57", "58"} {
		if strings.HasPrefix(postgresCode(err), class) {
			return true
		}
	}
	for _, cause := range []error{
		io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrConnDone, sql.ErrTxDone, pgconn.ErrConnClosed,
		context.DeadlineExceeded, context.Canceled,
	} {
		if errors.Is(err, cause) {
			return true
		}
	}
	_, isNetwork := errors.AsType[net.Error](err)
	_, isConnect := errors.AsType[*pgconn.ConnectError](err)
	// The process is stopping. The standard library does not export this error.
	isClosed := strings.HasSuffix(err.Error(), "sql: database is closed")
	return isNetwork || isConnect || isClosed
}

// IsDuplicate reports whether an insert failed because its key exists.
func IsDuplicate(err error) bool {
	code := sqliteCode(err)
	return postgresCode(err) == "23505" ||
		code == sqlitecodes.SQLITE_CONSTRAINT_PRIMARYKEY || code == sqlitecodes.SQLITE_CONSTRAINT_UNIQUE
}

// IsDeadlock reports whether a transaction was undone so that another could go on.
func IsDeadlock(err error) bool { return postgresCode(err) == "40P01" }

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}
