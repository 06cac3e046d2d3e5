package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

func TestJobsMergeWaitAndAreRetried(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		var seconds atomic.Int64
		now := func() time.Time { return time.Unix(1_900_000_000+seconds.Load(), 0) }
		db, err := storage.Open(t.Context(), storage.Options{Location: location, Now: now})
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		queue, calls := New(db, slog.New(slog.DiscardHandler)), 0
		queue.Handle("work", func(context.Context, string) error {
			if calls++; calls == 1 {
				panic("the first try fails")
			}
			return nil
		})
		schedule := func(after time.Duration, outcome error) {
			err := db.Write(t.Context(), func(tx *storage.Tx) error {
				return errors.Join(queue.Schedule(tx, "work", "a", tx.Now.Wall.Add(after)), outcome)
			})
			if !errors.Is(err, outcome) {
				t.Fatal(err)
			}
		}
		schedule(0, nil)
		schedule(0, nil)
		schedule(time.Minute, nil)
		schedule(30*time.Second, errors.New("rolled back"))
		for _, step := range []struct{ at, calls int }{{0, 1}, {0, 1}, {1, 2}, {59, 2}, {60, 3}, {999, 3}} {
			seconds.Store(int64(step.at))
			if err := queue.Drain(t.Context()); err != nil || calls != step.calls {
				t.Fatalf("after %d s: %d calls, want %d (%v)", step.at, calls, step.calls, err)
			}
		}
	})
}

func TestAJobIsDoneAgainIfTheDatabaseWentBackDuringIt(t *testing.T) {
	var seconds atomic.Int64
	location, now := dbtest.SQLite(t), func() time.Time { return time.Unix(1_900_000_000+seconds.Load(), 0) }
	db, err := storage.Open(t.Context(), storage.Options{Location: location, Now: now})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	queue, calls, direct := New(db, slog.New(slog.DiscardHandler)), 0, dbtest.Open(t, location)
	queue.Handle("work", func(ctx context.Context, _ string) error {
		if calls++; calls > 1 {
			return nil
		}
		_, err := direct.Exec("UPDATE heartbeat SET beat_at = beat_at - 1000")
		_, beatErr := db.Beat(ctx)
		return errors.Join(err, beatErr)
	})
	_, err = db.Beat(t.Context())
	err = errors.Join(err, db.Write(t.Context(), func(tx *storage.Tx) error { return queue.Schedule(tx, "work", "a", 0) }))
	for range 3 {
		err = errors.Join(err, queue.Drain(t.Context()))
		seconds.Add(60)
	}
	if err != nil || calls != 2 {
		t.Errorf("%d calls (%v)", calls, err)
	}
}

func TestABacklogHoldsUpNoOtherKindAndNoOtherSubject(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		db, err := storage.Open(t.Context(), storage.Options{Location: location})
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		queue, started := New(db, slog.New(slog.DiscardHandler)), make(chan string, 3)
		queue.Handle("slow", func(ctx context.Context, _ string) error { <-ctx.Done(); return ctx.Err() })
		queue.Handle("advance", func(ctx context.Context, subject string) error {
			started <- subject
			<-ctx.Done()
			return ctx.Err()
		})
		schedule := func(kind string, at instant.Wall, subjects ...string) {
			if err := db.Write(t.Context(), func(tx *storage.Tx) error { return queue.ScheduleEach(tx, kind, subjects, at) }); err != nil {
				t.Fatal(err)
			}
		}
		wantStart := func(want string) {
			select {
			case got := <-started:
				if got != want {
					t.Fatalf("%s began, want %s", got, want)
				}
			case <-time.After(time.Minute):
				t.Fatalf("%s still waits", want)
			}
		}
		backlog := make([]string, 1200)
		for i := range backlog {
			backlog[i] = strconv.Itoa(i)
		}
		schedule("slow", 1, backlog...)
		schedule("of a later version", 1, backlog...)
		schedule("advance", 2, "busy")

		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		defer running.Wait()
		defer stop()
		running.Go(func() { queue.Run(ctx) })
		wantStart("busy")
		schedule("advance", 3, slices.Repeat([]string{"busy"}, maxDue+1)...)
		schedule("advance", 4, "other")
		wantStart("other")
	})
}
