package checks_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/checks"
	"github.com/damiera/damiera/internal/testkit/coretest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/tournament/match"
)

var errUndo = errors.New("nothing was refused")

// refusal is what the checks say of a change, which is undone either way.
func refusal(t *testing.T, p *coretest.Process, steps ...func(*storage.Tx) error) string {
	return fmt.Sprint(p.DB.Write(t.Context(), func(tx *storage.Tx) error {
		for _, step := range steps {
			if err := step(tx); err != nil {
				return err
			}
		}
		return errUndo
	}))
}

func TestEveryTableHasAnOwnerThatExists(t *testing.T) {
	location := dbtest.SQLite(t)
	db, err := storage.Open(t.Context(), storage.Options{Location: location})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	tables, owned := slices.Sorted(maps.Keys(dbtest.Contents(t, location))), slices.Sorted(maps.Keys(checks.Owners))
	if !slices.Equal(tables, owned) {
		t.Errorf("the tables are\n%v\nand owners.go lists\n%v", tables, owned)
	}
	for table, owner := range checks.Owners {
		if _, err := os.Stat("../../" + strings.TrimSuffix(owner, "/...")); err != nil {
			t.Errorf("the owner of %s: %v", table, err)
		}
	}
}

func TestOnlyTheOwnerWritesATable(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		player, rate := &storage.Player{ID: "1", Handle: "test-one"}, limits.Rate{Name: "test", Burst: 9, Every: time.Second}
		p.Write(func(tx *storage.Tx) error { return tx.AddPlayers(player) })
		for _, c := range []struct {
			table string
			write func(*storage.Tx) error
		}{
			{"handles", func(tx *storage.Tx) error { return players.Add(tx, &storage.Player{ID: "2", Handle: "test-two"}) }},
			{"players", func(tx *storage.Tx) error { return players.MarkAsBot(tx, player) }},
			{"rate_limits", func(tx *storage.Tx) error { return p.Limits.Take(tx, rate, "1") }},
			{"notices", func(tx *storage.Tx) error { return p.DropNotice(tx, "1", "none") }},
		} {
			if got := refusal(t, p, c.write); got != errUndo.Error() {
				t.Errorf("the owner of %s: %s", c.table, got)
			}
			undo := checks.Reassign(c.table, "people")
			if got := refusal(t, p, c.write); !strings.Contains(got, "wrote the table "+c.table) {
				t.Errorf("another package in %s: %s", c.table, got)
			}
			undo()
		}
		defer checks.Reassign("players", "people/...")()
		if got := refusal(t, p, func(tx *storage.Tx) error { return players.MarkAsBot(tx, player) }); got != errUndo.Error() {
			t.Errorf("a package of the owner's tree: %s", got)
		}
	})
}

func TestRowsAreLockedInOneOrder(t *testing.T) {
	locked := func(_ any, err error) error { return err }
	steps := map[string]func(*storage.Tx) error{
		"turn":       func(tx *storage.Tx) error { return tx.TakeTurn("1") },
		"challenge":  func(tx *storage.Tx) error { return locked(tx.LockChallenge("1")) },
		"attendance": func(tx *storage.Tx) error { return tx.AttendChallenge("1", 0) },
		"player":     func(tx *storage.Tx) error { return locked(tx.LockPlayer("1")) },
		"players":    func(tx *storage.Tx) error { return tx.LockPlayers("1", "2") },
		"rename":     func(tx *storage.Tx) error { return tx.Update(&storage.Player{ID: "1", Handle: "test-new"}) },
		"match":      func(tx *storage.Tx) error { return locked(tx.LockMatch("1")) },
		"other":      func(tx *storage.Tx) error { return locked(tx.LockMatch("2")) },
		"create":     func(tx *storage.Tx) error { return tx.Insert(&storage.Match{ID: "3", Games: []match.Game{}}) },
		"game":       func(tx *storage.Tx) error { return locked(tx.LockGame("1")) },
		"ratings":    func(tx *storage.Tx) error { return locked(tx.LockRatings("test", "1")) },
	}
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		for _, records := range []any{
			[]storage.Player{{ID: "1", Handle: "test-one"}, {ID: "2", Handle: "test-two"}},
			[]storage.Match{{ID: "1", Games: []match.Game{}}, {ID: "2", Games: []match.Game{}}},
			&storage.Game{ID: "1", MatchID: "1", WhiteID: "1", BlackID: "2"},
			&storage.Challenge{ID: "1", ChallengerID: "1"},
			&storage.Rating{PlayerID: "1", Variant: "test"},
		} {
			p.Write(func(tx *storage.Tx) error { return tx.Insert(records) })
		}
		for order, want := range map[string]string{
			"turn challenge player match game ratings": errUndo.Error(),
			"player match rename player":               errUndo.Error(),
			"match game other":                         errUndo.Error(),
			"create challenge":                         errUndo.Error(),
			"challenge turn":                           "turns were locked after challenges",
			"match challenge":                          "challenges were locked after matches",
			"player attendance":                        "challenges were locked after players",
			"match rename":                             "players were locked after matches",
			"player match players":                     "players were locked after matches",
			"match game ratings other":                 "matches were locked after ratings",
			"game":                                     "a game was locked before its match",
		} {
			var taken []func(*storage.Tx) error
			for name := range strings.FieldsSeq(order) {
				taken = append(taken, steps[name])
			}
			if got := refusal(t, p, taken...); !strings.Contains(got, want) {
				t.Errorf("%s: %s", order, got)
			}
		}
	})
}
