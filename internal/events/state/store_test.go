package state

import (
	"errors"
	"testing"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

func TestAVersionThatWasRolledBackIsNotKept(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		db, err := storage.Open(t.Context(), storage.Options{Location: location})
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		states := NewStore(db)
		load := func(name string, outcome error) (loaded *State) {
			row := &storage.Tournament{ID: "test", Name: name, Plan: []byte("{}"), Version: 2}
			err := db.Write(t.Context(), func(tx *storage.Tx) (err error) {
				loaded, err = states.Load(tx.Reader, row)
				return errors.Join(err, outcome)
			})
			if !errors.Is(err, outcome) {
				t.Fatal(err)
			}
			return loaded
		}
		load("rolled back", errors.New("the disk is full"))
		committed := load("committed", nil)
		if committed.Row.Name != "committed" {
			t.Errorf("version 2 is the one that was %s", committed.Row.Name)
		}
		if load("committed", nil) != committed {
			t.Error("the committed version was read again")
		}
	})
}
