package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// PostgreSQL counts as frozen after 3 s of silence. That is counted in ticks, so
// that a pause of this process is not taken for the database's.
const (
	silenceTick      = 250 * time.Millisecond
	frozenAfterTicks = 12
)

var errFrozen = errors.New("PostgreSQL has stopped answering")

// lines are this process's connections to PostgreSQL, which can be cut all at once.
type lines struct {
	heard, frozen atomic.Bool

	mu sync.Mutex
	// uncut ends when the connections made under it are cut.
	uncut context.Context
	end   context.CancelFunc
	// server tells the run of PostgreSQL, and the database in it, from any other.
	server string
}

func (l *lines) renewLocked() {
	if l.end != nil {
		l.end()
	}
	l.uncut, l.end = context.WithCancel(context.Background())
}

// renew cuts any connections that there are, and makes way for new ones.
func (l *lines) renew() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.renewLocked()
}

// dialer makes connections that can be cut. While PostgreSQL is frozen, only a probe may try.
func (l *lines) dialer(dial pgconn.DialFunc, probe bool) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		l.mu.Lock()
		uncut := l.uncut
		l.mu.Unlock()
		if l.frozen.Load() && !probe {
			return nil, errFrozen
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(uncut, cancel)()
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &line{Conn: conn, of: l, uncut: uncut, release: context.AfterFunc(uncut, func() { _ = conn.Close() })}, nil
	}
}

type line struct {
	net.Conn
	of      *lines
	uncut   context.Context
	release func() bool
}

func (c *line) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if c.uncut.Err() != nil {
		return 0, net.ErrClosed
	}
	if n > 0 {
		c.of.heard.Store(true)
		c.of.frozen.Store(false)
	}
	return n, err
}

func (c *line) Close() error {
	c.release()
	if err := c.Conn.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// recognise admits a new connection. A failover or a restore from files ends
// every session, so the new era begins here, before anything is read from it.
func (db *DB) recognise(ctx context.Context, conn *pgx.Conn) error {
	var server string
	err := conn.QueryRow(ctx, `SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || oid
		FROM pg_database WHERE datname = current_database()`).Scan(&server)
	if err != nil {
		return err
	}
	l := &db.lines
	l.mu.Lock()
	defer l.mu.Unlock()
	known := l.server
	if l.server = server; known == "" || known == server {
		return nil
	}
	// A deposed primary may still be answering on the older connections.
	l.renewLocked()
	db.BeginEra()
	return driver.ErrBadConn // This one was cut with them, and the pool makes another.
}

// WatchForFreezes fails all work at once whenever PostgreSQL falls silent on
// every connection, until ctx ends. Listen must be running: its probes are heard
// however long other queries take, and it finds out when PostgreSQL is back.
func (db *DB) WatchForFreezes(ctx context.Context) {
	l := &db.lines
	defer l.frozen.Store(false)
	tick := time.NewTicker(silenceTick)
	defer tick.Stop()
	for silentTicks := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if silentTicks++; l.heard.Swap(false) {
			silentTicks = 0
		}
		if silentTicks >= frozenAfterTicks && !l.frozen.Swap(true) {
			l.renew()
		}
	}
}
