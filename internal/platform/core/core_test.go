package core

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// beginnings runs tasks that each take so long, and says when each first began.
func beginnings(t *testing.T, tasks int, takes time.Duration) (began []time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		c, start := &Core{turn: make(chan struct{}, 1)}, time.Now()
		began = make([]time.Duration, tasks)
		for i := range began {
			c.Every("test", time.Hour, func(context.Context) error {
				began[i] = time.Since(start)
				time.Sleep(takes)
				return nil
			})
		}
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { c.Run(ctx) })
		c.AwaitFirstRuns()
		if waited, want := time.Since(start), slices.Max(began)+takes; waited != want {
			t.Errorf("the wait for the first runs took %v, and they %v", waited, want)
		}
		stop()
		running.Wait()
	})
	slices.Sort(began)
	return began
}

func TestTasksBeginInTurnButNotBehindALongOne(t *testing.T) {
	for takes, gap := range map[time.Duration]time.Duration{time.Millisecond: time.Millisecond, time.Minute: turnLasts} {
		if began := beginnings(t, 3, takes); !slices.Equal(began, []time.Duration{0, gap, 2 * gap}) {
			t.Errorf("tasks of %v began after %v", takes, began)
		}
	}
}

func TestTasksOfOneIntervalFallAtDifferentMomentsAndNeverLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := &Core{turn: make(chan struct{}, 1)}, time.Now()
		runs := make([][]time.Duration, 8)
		for i := range runs {
			c.Every("test", time.Second, func(context.Context) error {
				runs[i] = append(runs[i], time.Since(start))
				return nil
			})
		}
		ctx, stop := context.WithTimeout(t.Context(), 3500*time.Millisecond)
		defer stop()
		c.Run(ctx)
		var moments []time.Duration
		for _, at := range runs {
			if at[1] > time.Second || at[2]-at[1] != time.Second || at[3]-at[2] != time.Second {
				t.Errorf("a task ran after %v", at)
			}
			moments = append(moments, at[1])
		}
		slices.Sort(moments)
		for i, moment := range moments[1:] {
			if moment-moments[i] < 50*time.Millisecond {
				t.Errorf("the tasks fell at %v", moments)
			}
		}
	})
}
