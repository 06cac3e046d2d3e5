package database

import (
	"context"
	"database/sql/driver"
	"sync/atomic"
	"time"
)

// holdObserver hears how long each transaction had SQLite's writer.
type holdObserver struct {
	atomic.Pointer[func(time.Duration)]
}

// OnHold calls observe, which must not block, as each transaction of SQLite's writer ends. Its commit counts.
func (db *DB) OnHold(observe func(time.Duration)) { db.holds.Store(&observe) }

type timedTx struct {
	driver.Tx
	began   time.Time
	observe func(time.Duration)
}

func (c *sqliteConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.sqliteDriverConn.BeginTx(ctx, options)
	if observe := c.holds.Load(); err == nil && c.writes && observe != nil {
		return timedTx{tx, time.Now(), *observe}, nil
	}
	return tx, err
}

func (tx timedTx) Commit() error   { return tx.ended(tx.Tx.Commit()) }
func (tx timedTx) Rollback() error { return tx.ended(tx.Tx.Rollback()) }

func (tx timedTx) ended(err error) error {
	tx.observe(time.Since(tx.began))
	return err
}
