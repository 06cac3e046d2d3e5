package timer

import (
	"testing"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/instant"
)

const start = instant.Play(1_000_000)

func running(t Timer) Timer {
	t.StartBy(start)
	return t
}

func TestPress(t *testing.T) {
	blitz := running(Fischer(time.Minute, 2*time.Second))
	for name, c := range map[string]struct {
		after, lag time.Duration
		want       int64
	}{
		"time is charged and the increment added":  {10 * time.Second, 0, 52_000},
		"measured lag is forgiven":                 {10 * time.Second, 300 * time.Millisecond, 52_300},
		"at most a second is forgiven":             {10 * time.Second, 5 * time.Second, 53_000},
		"lag never adds time":                      {100 * time.Millisecond, time.Second, 62_000},
		"a move inside the allowance is at zero":   {60_900 * time.Millisecond, 0, 2000},
		"a move before the clock starts is gratis": {-time.Second, 0, 60_000},
	} {
		clock := blitz
		if got := clock.Press(engine.White, start.Add(c.after), c.lag); got != c.want || clock.BlackMS != 60_000 {
			t.Errorf("%s: reading %d, want %d", name, got, c.want)
		}
	}
}

func TestTheAllowanceCannotBeFarmed(t *testing.T) {
	clock, now := running(Fischer(time.Minute, 0)), start
	for move := 0; move < 1000 && now+900 < clock.FlagAt(engine.White); move++ {
		now += 900
		clock.Press(engine.White, now, time.Hour)
		clock.Press(engine.Black, now, 0)
	}
	if thought := now.Sub(start); thought > 65*time.Second || thought < 64*time.Second {
		t.Errorf("White thought for %v on a minute and a budget of 5 s", thought)
	}
}

func TestFlagTimes(t *testing.T) {
	clock := Fischer(15*time.Second, 0)
	if clock.FlagAt(engine.White) != 0 {
		t.Error("a stopped clock has a flag time")
	}
	clock = running(clock)
	if got := clock.FlagAt(engine.White).Sub(start); got != 16*time.Second {
		t.Errorf("flag after %v", got)
	}
	clock.Stop(engine.White, start+5000)
	if got := clock.Left(engine.White, engine.White, start+99_000); got != 10_000 {
		t.Errorf("a stopped clock shows %d", got)
	}
	if untimed := running(Timer{}); untimed.FlagAt(engine.White) != 0 {
		t.Error("an untimed game has a flag time")
	}
}

func TestDaysPerMoveDoNotAccumulate(t *testing.T) {
	clock := running(PerMove(48 * time.Hour))
	now := start.Add(time.Hour)
	if got := clock.Press(engine.White, now, 0); got != (47 * time.Hour).Milliseconds() {
		t.Errorf("reading %d", got)
	}
	if got := clock.FlagAt(engine.White).Sub(now); got != 48*time.Hour {
		t.Errorf("the next move has %v", got)
	}
}
