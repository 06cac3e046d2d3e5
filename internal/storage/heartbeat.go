package storage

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

// clock tells the database's time between heartbeats.
type clock struct {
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
	era   Era
}

type heartbeatRow struct {
	BeatAt      instant.Wall
	LostMS      int64
	HistoryMark int64
}

func (c *clock) init(options Options) {
	c.local, c.replaced = options.Now, options.Now != nil
	if !c.replaced {
		c.local = time.Now
	}
	c.outageGap = cmp.Or(options.OutageGap, defaultOutageGap)
}

// read returns the time, and whether the last beat is so recent that no
// process can have recorded an outage since. Play time goes back with the
// database, so a beat of another era is never recent.
func (c *clock) read(era Era) (now instant.Now, fresh bool) {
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
func (db *DB) Now(ctx context.Context) (instant.Now, error) {
	if now, fresh := db.clock.read(db.Era()); fresh {
		return now, nil
	}
	// A command that works while the servers are down must not make the clocks run.
	renew := db.observe
	if db.clock.beating.Load() {
		renew = db.Beat
	}
	_, err, _ := db.clock.flight.Do("", func() (any, error) { return renew(context.WithoutCancel(ctx)) })
	era := db.Era()
	if err == nil && db.clock.last.Load().era != era {
		return db.Now(ctx)
	}
	now, _ := db.clock.read(era)
	return now, err
}

// Estimate returns the time for showing, without touching the database. During
// an outage, play time stands at the last beat.
func (db *DB) Estimate() instant.Now {
	now, fresh := db.clock.read(db.Era())
	if last := db.clock.last.Load(); !fresh && last != nil {
		now.Play = last.now.Play
	}
	return now
}

// Beat records that the service is alive. A silence before it of more than 2 s
// is an outage, and is taken out of play time. It returns the time it recorded.
func (db *DB) Beat(ctx context.Context) (instant.Now, error) {
	db.clock.beating.Store(true)
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	var next *beat
	written := instant.Wall(db.clock.written.Load())
	err := db.urgent.WithContext(ctx).Transaction(func(orm *gorm.DB) (err error) {
		var row heartbeatRow
		var outage *Outage
		// The empty update takes the lock, so the time is read after any wait for it.
		if next, outage, err = db.readHeartbeat(orm, "UPDATE heartbeat SET id = 1 RETURNING *", &row); err != nil {
			return err
		}
		// A beat that is gone shows a restore into a running database. A process
		// that starts after an outage cannot tell, and another may be asleep.
		if row.BeatAt < written || written == 0 && outage != nil {
			row.HistoryMark = rand.Int64()
		}
		if known := db.clock.mark.Swap(&row.HistoryMark); known != nil && *known != row.HistoryMark {
			db.beginEra()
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
		return instant.Now{}, explain(err)
	}
	db.clock.written.Store(int64(next.now.Wall))
	db.clock.keepLatest(next)
	return next.now, nil
}

// observe is Beat without the record.
func (db *DB) observe(ctx context.Context) (instant.Now, error) {
	next, _, err := db.readHeartbeat(db.reader.WithContext(ctx), "SELECT * FROM heartbeat", &heartbeatRow{})
	if err != nil {
		return instant.Now{}, err
	}
	db.clock.keepLatest(next)
	return next.now, nil
}

// readHeartbeat returns the time now, and the outage that has lasted until now if there is one.
func (db *DB) readHeartbeat(orm *gorm.DB, query string, row *heartbeatRow) (next *beat, outage *Outage, err error) {
	era := db.Era()
	if err := orm.Raw(query).Scan(row).Error; err != nil {
		return nil, nil, err
	}
	wall, err := db.wallTime(orm)
	if err != nil {
		return nil, nil, err
	}
	silence := wall.Sub(row.BeatAt)
	if row.BeatAt != 0 && silence > db.clock.outageGap {
		outage = &Outage{BeganAt: row.BeatAt, EndedAt: wall}
	}
	// Play time does not follow a clock that was set back, either.
	if outage != nil || silence < 0 {
		row.LostMS += silence.Milliseconds()
	}
	now := instant.Now{Wall: wall, Play: instant.Play(int64(wall) - row.LostMS)}
	return &beat{local: db.clock.local(), now: now, era: era}, outage, nil
}

func (c *clock) keepLatest(next *beat) {
	for {
		last := c.last.Load()
		if last != nil && last.local.After(next.local) || c.last.CompareAndSwap(last, next) {
			return
		}
	}
}

func (db *DB) wallTime(orm *gorm.DB) (wall instant.Wall, err error) {
	if !db.Postgres() || db.clock.replaced {
		return instant.WallOf(db.clock.local()), nil
	}
	err = orm.Raw("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint").Scan(&wall).Error
	return wall, err
}

// Outages lists the recorded outages, oldest first.
func (r Reader) Outages() ([]Outage, error) { return all[Outage](r.orm.Order("began_at")) }
