package database

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// Errors about a location never quote it, since it may hold a password.
var (
	errBadLocation = errors.New(`the database must be the path of a SQLite file, ` +
		`a PostgreSQL URL like postgres://USER:PASSWORD@HOST:PORT/DATABASE, ` +
		`or PostgreSQL's keywords, as in "host=HOST dbname=DATABASE user=USER"`)
	errFileNamedLikeKeywords = errors.New("the database is given as PostgreSQL's keywords, but a SQLite file of that very name " +
		"is in this folder; rename it, and move any data in it with backup and restore")
)

var (
	postgresKeywords = regexp.MustCompile(`^\s*(host|hostaddr|port|dbname|database|user|password|passfile|service|servicefile|` +
		`ssl[a-z]+|connect_timeout|application_name|options|target_session_attrs|channel_binding)\s*=`)
	// connectionLike fits other programs' connection strings, and mistyped ones of ours.
	connectionLike = regexp.MustCompile(`(?i)^(postgres|postgresql|sqlite3?|file|jdbc):|` +
		`(^|[\s;"'])(host|server|data source|dbname|database|password)\s*=`)
)

// isPostgres reports whether location names a PostgreSQL database, by a URL or by keywords.
func isPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://") ||
		strings.Contains(location, "=") && postgresKeywords.MatchString(location)
}

// namesFile reports whether location is the path of a SQLite file, which need not exist.
func namesFile(location string) bool {
	if location == "" || isPostgres(location) || strings.Contains(location, "://") {
		return false
	}
	return !connectionLike.MatchString(location) || exists(location)
}

// MustExist refuses the path of a SQLite file that is not there, which Connect would create.
func MustExist(location string) error {
	if namesFile(location) && !exists(location) {
		return fmt.Errorf("there is no database at %s; name it with --db", location)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
