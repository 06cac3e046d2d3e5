package computer

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// occupy holds a place in the pool until the returned function is called.
func occupy(t *testing.T, p *pool, u urgency) (release func()) {
	done := make(chan struct{})
	go func() { _ = p.run(t.Context(), u, func(*seat) error { <-done; return nil }) }()
	synctest.Wait()
	return func() { close(done); synctest.Wait() }
}

func TestPoolRunsNoMoreThanItsWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newPool(3), time.Now()
		var all sync.WaitGroup
		for range 12 {
			all.Go(func() { _ = p.run(t.Context(), forTurn, func(*seat) error { time.Sleep(time.Second); return nil }) })
		}
		all.Wait()
		if took := time.Since(began); took != 4*time.Second || len(p.idle) != 3 {
			t.Fatalf("12 searches of a second took %v, and left %d players", took, len(p.idle))
		}
	})
}

func TestATurnInterruptsAnAnalysisWhichThenGoesOnFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(1)
		var order []string
		var all sync.WaitGroup
		start := func(name string, u urgency, steps int) {
			all.Go(func() {
				_ = p.run(t.Context(), u, func(s *seat) error {
					for range steps {
						time.Sleep(time.Second)
						s.pause()
					}
					order = append(order, name)
					return nil
				})
			})
			synctest.Wait()
		}
		start("first analysis", forAnalysis, 10)
		start("second analysis", forAnalysis, 1)
		start("evaluation", forEvaluation, 2)
		start("turn", forTurn, 2)
		all.Wait()
		if want := []string{"turn", "evaluation", "first analysis", "second analysis"}; !slices.Equal(order, want) {
			t.Fatalf("order = %q", order)
		}
	})
}

func TestCancelledWorkLeavesNoPlaceTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(1)
		ctx, cancel := context.WithCancel(t.Context())
		errs := make(chan error, 2)
		go func() {
			errs <- p.run(ctx, forAnalysis, func(s *seat) error {
				for ctx.Err() == nil {
					time.Sleep(time.Millisecond)
					s.pause()
				}
				return ctx.Err()
			})
		}()
		synctest.Wait()
		release := occupy(t, p, forTurn)
		go func() { errs <- p.run(ctx, forEvaluation, func(*seat) error { return nil }) }()
		time.Sleep(time.Second)
		cancel() // one while it has given way, and one that never began
		if first, second := <-errs, <-errs; !errors.Is(first, context.Canceled) || !errors.Is(second, context.Canceled) {
			t.Fatalf("errors = %v, %v", first, second)
		}
		release()
		if p.running != 0 || p.waitingFor(forAnalysis)+p.waitingFor(forEvaluation) != 0 {
			t.Fatalf("%d running, queues %v", p.running, p.queues)
		}
	})
}

func TestWaitingTurnsShareOneTurnsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newPool(1), time.Now()
		var all sync.WaitGroup
		for range 20 {
			all.Go(func() {
				_ = p.run(t.Context(), forTurn, func(s *seat) error {
					for s.clock() < time.Second {
						time.Sleep(time.Millisecond)
					}
					return nil
				})
			})
		}
		all.Wait()
		// 1/20 + 1/19 + … + 1 seconds, on the test's own clock.
		if took := time.Since(began); took > 3700*time.Millisecond {
			t.Fatalf("20 turns took %v", took)
		}
	})
}

func TestBackgroundWorkGoesOneAtATimeAndGivesWayToAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newPool(2), time.Now()
		var all sync.WaitGroup
		for range 2 {
			all.Go(func() {
				_ = p.runInBackground(t.Context(), func(s *seat) error {
					for range 10 {
						time.Sleep(time.Second)
						s.pause()
					}
					return nil
				})
			})
		}
		synctest.Wait()
		release := occupy(t, p, forTurn)
		_ = p.run(t.Context(), forEndgames, func(*seat) error { return nil })
		if waited := time.Since(began); waited != time.Second {
			t.Errorf("other work waited %v for a place", waited)
		}
		release()
		all.Wait()
		if took := time.Since(began); took < 20*time.Second {
			t.Fatalf("two pieces of 10 s took %v", took)
		}
	})
}

func TestBackgroundWorkRestsLongerTheMorePeopleMove(t *testing.T) {
	p := newPool(1)
	background, turn := &seat{pool: p, urgency: forBackground}, &seat{pool: p, urgency: forTurn}
	for _, c := range []struct {
		moves int
		rest  time.Duration
	}{{5, 5 * restPerMove}, {1000, longestRest}, {0, restFor}} {
		for range c.moves {
			p.noteHumanMove()
		}
		if got := background.nextRest(); got != c.rest || turn.nextRest() != restFor {
			t.Errorf("after %d moves it rests %v, want %v", c.moves, got, c.rest)
		}
	}
}
