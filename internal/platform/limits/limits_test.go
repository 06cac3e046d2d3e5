package limits_test

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/coretest"
)

var threeAtOnce = limits.Rate{Name: "test", Burst: 3, Every: time.Minute}

// wantLeft uses up what who is allowed, and checks how much that was and the wait after it.
func wantLeft(t *testing.T, l *limits.Limits, rate limits.Rate, who string, acts int, wait time.Duration) {
	t.Helper()
	for act := range acts {
		if err := l.Attempt(t.Context(), rate, who); err != nil {
			t.Fatalf("act %d of %d: %v", act+1, acts, err)
		}
	}
	if err := l.Attempt(t.Context(), rate, who); !fault.Is(err, "rate_limited") || fault.From(err).RetryAfter != wait {
		t.Fatalf("after %d acts: %v, want a wait of %v", acts, err, wait)
	}
}

func TestABurstIsAllowedAndThenOneActAPeriod(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		wantLeft(t, p.Limits, threeAtOnce, "one", 3, time.Minute)
		wantLeft(t, p.Limits, threeAtOnce, "two", 3, time.Minute)
		wantLeft(t, p.Limits, limits.Rate{Name: "other", Burst: 1, Every: time.Hour}, "one", 1, time.Hour)
		// Refusals do not lengthen the wait.
		p.Leap(40 * time.Second)
		wantLeft(t, p.Limits, threeAtOnce, "one", 0, 20*time.Second)
		p.Leap(20*time.Second - time.Millisecond)
		wantLeft(t, p.Limits, threeAtOnce, "one", 0, time.Second)
		p.Leap(time.Millisecond)
		wantLeft(t, p.Limits, threeAtOnce, "one", 1, time.Minute)
		// Nor does a long rest earn more than a burst.
		p.Leap(24 * time.Hour)
		wantLeft(t, p.Limits, threeAtOnce, "one", 3, time.Minute)
	})
}

func TestAnActThatIsUndoneRefundedOrUncountedCostsNothing(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		take := func(tx *storage.Tx) error { return p.Limits.Take(tx, threeAtOnce, "one") }
		failure := errors.New("the act failed")
		if err := p.DB.Write(t.Context(), func(tx *storage.Tx) error { return errors.Join(take(tx), failure) }); !errors.Is(err, failure) {
			t.Fatal(err)
		}
		p.Write(take)
		p.Write(take)
		p.Write(func(tx *storage.Tx) error { return p.Limits.Refund(tx, threeAtOnce, "one") })
		if err := p.Limits.Attempt(limits.Uncounted(t.Context()), threeAtOnce, "one"); err != nil {
			t.Fatal(err)
		}
		wantLeft(t, p.Limits, threeAtOnce, "one", 2, time.Minute)

		p.Write(func(tx *storage.Tx) error { return p.Limits.Refund(tx, threeAtOnce, "idle") })
		wantLeft(t, p.Limits, threeAtOnce, "idle", 3, time.Minute)
	})
}

func TestActsThatRaceOnTwoProcessesShareOneBurst(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		var allowed atomic.Int64
		var racing sync.WaitGroup
		for _, process := range []*coretest.Process{p, p.Twin()} {
			for range 5 {
				racing.Go(func() {
					if err := process.Limits.Attempt(t.Context(), threeAtOnce, "one"); err == nil {
						allowed.Add(1)
					} else if !fault.Is(err, "rate_limited") {
						t.Error(err)
					}
				})
			}
		}
		if racing.Wait(); allowed.Load() != 3 {
			t.Errorf("%d acts were allowed", allowed.Load())
		}
	})
}

func TestAQuotaRefusesTheOneTooMany(t *testing.T) {
	l := limits.New(nil, true)
	if err := l.Quota("tokens", 19, 20); err != nil {
		t.Errorf("the last one: %v", err)
	}
	if err := l.Quota("tokens", 20, 20); !fault.Is(err, "quota_exceeded") || !strings.Contains(fault.From(err).Message(i18n.Italian), "20") {
		t.Errorf("one more: %v", err)
	}
}

func TestLimitsThatAreOffAllowEverythingWithoutADatabase(t *testing.T) {
	off, never := limits.New(nil, false), limits.Rate{Name: "test", Every: time.Hour}
	err := errors.Join(off.Attempt(t.Context(), never, "one"), off.Take(nil, never, "one"), off.Refund(nil, never, "one"), off.Quota("tokens", 9, 1))
	if err != nil || off.On() {
		t.Errorf("on: %v, %v", off.On(), err)
	}
}

func TestOneSubscriberIsOneNetwork(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.1":            "192.0.2.1",
		"::ffff:192.0.2.1":     "192.0.2.1",
		"2001:db8:1:2:ffff::1": "2001:db8:1:2::/64",
		"2001:DB8:1:3::1":      "2001:db8:1:3::/64",
		"fe80::1%eth0":         "fe80::/64",
		"":                     "unknown",
	} {
		if got := limits.Network(address); got != want {
			t.Errorf("%q is in %s, want %s", address, got, want)
		}
	}
}
