package storage

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestACommandBesideNoServerDoesNotRunTheClocks(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		now := time.Unix(1_900_000_000, 0)
		open := func() *DB {
			db, err := Open(t.Context(), Options{Location: location, Now: func() time.Time { return now }})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = db.Close() })
			return db
		}
		server, command := open(), open()
		before, err := server.Beat(t.Context())
		for i := 0; i < 20 && err == nil; i++ {
			now = now.Add(1600 * time.Millisecond)
			err = command.Write(t.Context(), func(tx *Tx) error { return tx.SetSetting("test", "busy") })
		}
		if err != nil {
			t.Fatal(err)
		}
		if after, err := server.Beat(t.Context()); err != nil || after.Play != before.Play {
			t.Errorf("play time ran for %v (%v)", after.Play.Sub(before.Play), err)
		}
		now = now.Add(-time.Hour)
		if after, err := server.Beat(t.Context()); err != nil || after.Play != before.Play {
			t.Errorf("setting the clock back moved play time by %v (%v)", after.Play.Sub(before.Play), err)
		}
	})
}
