package database

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// MaxNotification is the most bytes that one notification can carry.
const MaxNotification = 7900

const listenProbeEvery = time.Second

// Notify tells every process that listens on this PostgreSQL database. Call it
// outside transactions: inside one, NOTIFY makes commits wait for each other.
func (db *DB) Notify(ctx context.Context, payload string) error {
	return db.Writer.WithContext(ctx).Exec("SELECT pg_notify('damiera', ?)", payload).Error
}

// Listen calls listening once it hears notifications, and then receive for
// each, until ctx ends or the connection fails.
func (db *DB) Listen(ctx context.Context, listening func(), receive func(payload string)) error {
	config, err := db.postgresConfig(true)
	if err != nil {
		return err
	}
	config.RuntimeParams["application_name"] = "damiera listener"
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := db.recognise(ctx, conn); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, "LISTEN damiera"); err != nil {
		return err
	}
	listening()
	for {
		waiting, cancel := context.WithTimeout(ctx, listenProbeEvery)
		notification, err := conn.WaitForNotification(waiting)
		cancel()
		if notification != nil {
			receive(notification.Payload)
		} else if pgconn.Timeout(err) && ctx.Err() == nil {
			// A connection that died in silence looks just like a quiet one.
			probing, cancel := context.WithTimeout(ctx, connectTimeout)
			err = conn.Ping(probing)
			cancel()
		}
		if err != nil {
			return err
		}
	}
}
