// Package instant has the two kinds of time that are stored, as separate types
// so that they cannot be mixed.
package instant

import "time"

// Wall is milliseconds since 1970 by the database's clock. Zero means never.
type Wall int64

// Play is wall time less every outage so far. Game clocks run on it, so an
// outage moves all their deadlines without a row being touched. Zero means never.
type Play int64

// Now is one moment on both scales.
type Now struct {
	Wall Wall
	Play Play
}

// WallOf converts t. The zero time is never.
func WallOf(t time.Time) Wall {
	if t.IsZero() {
		return 0
	}
	return Wall(t.UnixMilli())
}

// Time converts w to UTC.
func (w Wall) Time() time.Time { return time.UnixMilli(int64(w)).UTC() }

// Optional is Time, or nil for never.
func (w Wall) Optional() *time.Time {
	if w == 0 {
		return nil
	}
	return new(w.Time())
}

// Add returns the moment d later.
func (w Wall) Add(d time.Duration) Wall { return w + Wall(d.Milliseconds()) }

// Sub returns the time from earlier to w.
func (w Wall) Sub(earlier Wall) time.Duration { return time.Duration(w-earlier) * time.Millisecond }

// Add returns the moment d later.
func (p Play) Add(d time.Duration) Play { return p + Play(d.Milliseconds()) }

// Sub returns the time from earlier to p.
func (p Play) Sub(earlier Play) time.Duration { return time.Duration(p-earlier) * time.Millisecond }

// WallAt says when play time p comes, if there is no outage before it.
func (n Now) WallAt(p Play) Wall {
	if p == 0 {
		return 0
	}
	return n.Wall + Wall(p-n.Play)
}
