package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestJobsMergeWaitAndAreRetried(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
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
