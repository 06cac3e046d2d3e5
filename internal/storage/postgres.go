package storage

import (
	"context"
	"errors"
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
	urgentSettings = sessionSettings + "SET enable_seqscan = off; SET enable_bitmapscan = off;"
)

func (db *DB) postgresConfig() (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(db.location)
	if err != nil {
		// The parser's own error may quote the password.
		return nil, errors.New("the PostgreSQL URL cannot be read; its form is postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "damiera"
	}
	return config, nil
}

func (db *DB) connectPostgres(context.Context) (err error) {
	if db.writer, err = db.postgresPool(postgresConnections, sessionSettings); err != nil {
		return err
	}
	db.reader = db.writer
	db.transact = func(ctx context.Context, change func(*gorm.DB) error) error {
		return db.writer.WithContext(ctx).Transaction(change)
	}
	// The heartbeat and the moves never wait for a connection behind slow pages.
	db.urgent, err = db.postgresPool(3, urgentSettings)
	return err
}

func (db *DB) postgresPool(size int, settings string) (*gorm.DB, error) {
	config, err := db.postgresConfig()
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, settings)
		return err
	}))
	db.pools = append(db.pools, pool)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return openGorm(postgres.New(postgres.Config{Conn: pool}))
}
