package database

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

const (
	postgresConnections = 16
	connectTimeout      = 3 * time.Second

	// A process that hangs must not keep its locks, and no query runs long enough to be worth compiling.
	sessionSettings = "SET idle_in_transaction_session_timeout = '60s'; SET jit = off;"
	// The plan for moves is kept, and one made while there were few games would read them all.
	urgentSettings = sessionSettings + "SET enable_seqscan = off; SET enable_bitmapscan = off;" +
		// A server that is cut off in the middle of a beat holds up the beats of all the others.
		"SET idle_in_transaction_session_timeout = '5s';"
)

func (db *DB) postgresConfig(probe bool) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(db.location)
	// The parser's own error may quote the password. So would a later one, if a value has swallowed the next keyword.
	if err != nil || postgresKeywords.MatchString(db.location) && strings.Contains(config.Host+config.User+config.Database, "=") {
		return nil, errBadLocation
	}
	config.DialFunc = db.lines.dialer(config.DialFunc, probe)
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "damiera"
	}
	return config, nil
}

func (db *DB) connectPostgres() (err error) {
	if exists(db.location) {
		return errFileNamedLikeKeywords
	}
	db.lines.renew()
	if db.Writer, err = db.postgresPool(postgresConnections, sessionSettings); err != nil {
		return err
	}
	db.Reader = db.Writer
	db.Transact = func(ctx context.Context, change func(*gorm.DB) error) error {
		return db.Writer.WithContext(ctx).Transaction(change)
	}
	// The heartbeat and the moves never wait for a connection behind slow pages.
	db.Urgent, err = db.postgresPool(3, urgentSettings)
	return err
}

func (db *DB) postgresPool(size int, settings string) (*gorm.DB, error) {
	config, err := db.postgresConfig(false)
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// The time to connect covers these queries too.
		ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout)
		defer cancel()
		_, err := conn.Exec(ctx, settings)
		if err == nil {
			err = db.recognise(ctx, conn)
		}
		if err != nil {
			_ = conn.Close(ctx) // The driver would leave it open.
		}
		return err
	}))
	db.pools = append(db.pools, pool)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return openGorm(postgres.New(postgres.Config{Conn: pool}))
}
