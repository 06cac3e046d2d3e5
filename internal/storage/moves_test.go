package storage_test

import (
	"testing"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/coretest"
	"github.com/damiera/damiera/tournament/match"
)

func TestAMoveIsStoredOnlyOverTheVersionBeforeIt(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		for _, records := range []any{
			[]storage.Player{{ID: "1", Handle: "test-one"}, {ID: "2", Handle: "test-two"}},
			&storage.Match{ID: "1", Games: []match.Game{}},
			&storage.Game{ID: "1", MatchID: "1", WhiteID: "1", BlackID: "2", Version: 1},
		} {
			p.Write(func(tx *storage.Tx) error { return tx.Insert(records) })
		}
		for _, c := range []struct {
			version      int64
			move, stored string
		}{{3, "23-19", ""}, {2, "22-18", "22-18"}, {2, "21-17", "22-18"}, {3, "22-18 10-14", "22-18 10-14"}} {
			swapped, err := p.DB.SwapMove(&storage.Game{ID: "1", Version: c.version, Moves: c.move}, p.DB.Era())
			if err != nil {
				t.Fatal(err)
			}
			game, err := p.DB.Read(t.Context()).Game("1")
			if err != nil {
				t.Fatal(err)
			}
			if swapped != (c.move == c.stored) || game.Moves != c.stored {
				t.Errorf("%s as version %d: swapped %v, and %q is stored", c.move, c.version, swapped, game.Moves)
			}
		}
	})
}
