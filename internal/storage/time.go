package storage

import (
	"context"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/heartbeat"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Outage is a time in which no process could write to the database.
type Outage = heartbeat.Outage

// Now returns a time by which clocks may be judged: any outage before it has been left out.
func (db *DB) Now(ctx context.Context) (instant.Now, error) { return db.clock.Now(ctx) }

// Estimate returns the time for showing, without touching the database.
func (db *DB) Estimate() instant.Now { return db.clock.Estimate() }

// Beat records that the service is alive, and returns the time it recorded.
func (db *DB) Beat(ctx context.Context) (instant.Now, error) { return db.clock.Beat(ctx) }

// Outages lists the recorded outages, oldest first.
func (r Reader) Outages() ([]Outage, error) { return find.All[Outage](r.orm.Order("began_at")) }
