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
	for name, value := range map[string]string{
		"application_name": "damiera",
		// A process that hangs must not keep its locks.
		"idle_in_transaction_session_timeout": "60s",
	} {
		if config.RuntimeParams[name] == "" {
			config.RuntimeParams[name] = value
		}
	}
	return config, nil
}

func (db *DB) connectPostgres(context.Context) (err error) {
	if db.writer, err = db.postgresPool(postgresConnections); err != nil {
		return err
	}
	db.reader = db.writer
	// The heartbeat and the moves never wait for a connection behind slow pages.
	db.urgent, err = db.postgresPool(3)
	return err
}

func (db *DB) postgresPool(size int) (*gorm.DB, error) {
	config, err := db.postgresConfig()
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*config)
	db.pools = append(db.pools, pool)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return openGorm(postgres.New(postgres.Config{Conn: pool}))
}
