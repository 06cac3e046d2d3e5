// Package heartbeat tells the database's time, with its outages left out of play time.
package heartbeat

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/database"
)

const (
	defaultOutageGap = 2 * time.Second
	beatTimeout      = 5 * time.Second
)

// Outage is a time in which no process could write to the database.
type Outage struct {
	BeganAt instant.Wall `gorm:"primaryKey;autoIncrement:false"`
	EndedAt instant.Wall
}

// Clock tells the database's time between heartbeats.
type Clock struct {
	db        *database.DB
	local     func() time.Time
	replaced  bool
	outageGap time.Duration
	beating   atomic.Bool
	last      atomic.Pointer[beat]
	flight    singleflight.Group
	// written is the time of this process's last beat, and mark the history that it last found.
	written atomic.Int64
	mark    atomic.Pointer[int64]
}

// beat ties a local time to the database's.
type beat struct {
	local time.Time
	now   instant.Now
	era   database.Era
}

type heartbeatRow struct {
	BeatAt      instant.Wall
	LostMS      int64
	HistoryMark int64
}

// New returns a database's clock. Tests may replace the local time, and the silence that counts as an outage.
func New(db *database.DB, now func() time.Time, outageGap time.Duration) *Clock {
	c := &Clock{db: db, local: now, replaced: now != nil, outageGap: cmp.Or(outageGap, defaultOutageGap)}
	if !c.replaced {
		c.local = time.Now
	}
	return c
}

// Read returns the time, and whether the last beat is so recent that no
// process can have recorded an outage since. Play time goes back with the
// database, so a beat of another era is never recent.
func (c *Clock) Read(era database.Era) (now instant.Now, fresh bool) {
	local, last := c.local(), c.last.Load()
	if last == nil {
		return instant.Now{Wall: instant.WallOf(local), Play: instant.Play(instant.WallOf(local))}, false
	}
	since := local.Sub(last.local)
	// The monotonic clock stands still while a laptop sleeps; the wall clock does not.
	sinceOnWall := local.Round(0).Sub(last.local.Round(0))
	fresh = last.era == era && max(since, sinceOnWall) < c.outageGap/4*3
	return instant.Now{Wall: last.now.Wall.Add(since), Play: last.now.Play.Add(since)}, fresh
}

// Now returns a time by which clocks may be judged: any outage before it has
// been left out. In a process that serves, it fails while the database cannot be written.
func (c *Clock) Now(ctx context.Context) (instant.Now, error) {
	if now, fresh := c.Read(c.db.Era()); fresh {
		return now, nil
	}
	// A command that works while the servers are down must not make the clocks run.
	renew := c.observe
	if c.beating.Load() {
		renew = c.Beat
	}
	_, err, _ := c.flight.Do("", func() (any, error) { return renew(context.WithoutCancel(ctx)) })
	era := c.db.Era()
	if err == nil && c.last.Load().era != era {
		return c.Now(ctx)
	}
	now, _ := c.Read(era)
	return now, err
}

// Estimate returns the time for showing, without touching the database. During
// an outage, play time stands at the last beat.
func (c *Clock) Estimate() instant.Now {
	now, fresh := c.Read(c.db.Era())
	if last := c.last.Load(); !fresh && last != nil {
		now.Play = last.now.Play
	}
	return now
}

// Beat records that the service is alive. A silence before it of more than 2 s
// is an outage, and is taken out of play time. It returns the time it recorded.
func (c *Clock) Beat(ctx context.Context) (instant.Now, error) {
	c.beating.Store(true)
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	var next *beat
	written := instant.Wall(c.written.Load())
	err := c.db.Urgent.WithContext(ctx).Transaction(func(orm *gorm.DB) (err error) {
		var row heartbeatRow
		var outage *Outage
		// The empty update takes the lock, so the time is read after any wait for it.
		if next, outage, err = c.readHeartbeat(orm, "UPDATE heartbeat SET id = 1 RETURNING *", &row); err != nil {
			return err
		}
		// A beat that is gone shows a restore into a running database. A process
		// that starts after an outage cannot tell, and another may be asleep.
		if row.BeatAt < written || written == 0 && outage != nil {
			row.HistoryMark = rand.Int64()
		}
		if known := c.mark.Swap(&row.HistoryMark); known != nil && *known != row.HistoryMark {
			c.db.BeginEra()
			next.era++
		}
		if outage != nil {
			if err := orm.Clauses(clause.OnConflict{DoNothing: true}).Create(outage).Error; err != nil {
				return err
			}
		}
		lostMS := int64(next.now.Wall) - int64(next.now.Play)
		return orm.Exec("UPDATE heartbeat SET beat_at = ?, lost_ms = ?, history_mark = ?", next.now.Wall, lostMS, row.HistoryMark).Error
	})
	if err != nil {
		return instant.Now{}, database.Explain(err)
	}
	c.written.Store(int64(next.now.Wall))
	c.keepLatest(next)
	return next.now, nil
}

// observe is Beat without the record.
func (c *Clock) observe(ctx context.Context) (instant.Now, error) {
	next, _, err := c.readHeartbeat(c.db.Reader.WithContext(ctx), "SELECT * FROM heartbeat", &heartbeatRow{})
	if err != nil {
		return instant.Now{}, err
	}
	c.keepLatest(next)
	return next.now, nil
}

// readHeartbeat returns the time now, and the outage that has lasted until now if there is one.
func (c *Clock) readHeartbeat(orm *gorm.DB, query string, row *heartbeatRow) (next *beat, outage *Outage, err error) {
	era := c.db.Era()
	if err := orm.Raw(query).Scan(row).Error; err != nil {
		return nil, nil, err
	}
	wall, err := c.wallTime(orm)
	if err != nil {
		return nil, nil, err
	}
	silence := wall.Sub(row.BeatAt)
	if row.BeatAt != 0 && silence > c.outageGap {
		outage = &Outage{BeganAt: row.BeatAt, EndedAt: wall}
	}
	// Play time does not follow a clock that was set back, either.
	if outage != nil || silence < 0 {
		row.LostMS += silence.Milliseconds()
	}
	now := instant.Now{Wall: wall, Play: instant.Play(int64(wall) - row.LostMS)}
	return &beat{local: c.local(), now: now, era: era}, outage, nil
}

func (c *Clock) keepLatest(next *beat) {
	for {
		last := c.last.Load()
		if last != nil && last.local.After(next.local) || c.last.CompareAndSwap(last, next) {
			return
		}
	}
}

func (c *Clock) wallTime(orm *gorm.DB) (wall instant.Wall, err error) {
	if !c.db.Postgres || c.replaced {
		return instant.WallOf(c.local()), nil
	}
	err = orm.Raw("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint").Scan(&wall).Error
	return wall, err
}
