package pieces_test

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

const (
	pieceRows = 20
	clubCount = 30
)

// store is a database that holds some clubs, each at version 0.
type store struct {
	*storage.DB
	t   *testing.T
	sql *sql.DB
}

func open(t *testing.T, location string) *store {
	t.Helper()
	db, err := storage.Open(t.Context(), storage.Options{Location: location, PieceRows: pieceRows})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return &store{db, t, dbtest.Open(t, location)}
}

func withClubs(t *testing.T, location string) *store {
	s, clubs := open(t, location), make([]storage.Club, clubCount)
	for i := range clubs {
		clubs[i].ID = fmt.Sprint(i)
	}
	s.must(s.Write(t.Context(), func(tx *storage.Tx) error { return tx.Insert(clubs) }))
	return s
}

func (s *store) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func number(t *testing.T, db *sql.DB, query string) (n int) {
	t.Helper()
	if err := db.QueryRow(query).Scan(&n); err != nil {
		t.Error(err)
	}
	return n
}

func (s *store) count(table string) int { return number(s.t, s.sql, "SELECT count(*) FROM "+table) }
func (s *store) versions() int          { return number(s.t, s.sql, "SELECT sum(version) FROM clubs") }

// image is a SQLite database as a crash would leave it now.
func image(t *testing.T, db *sql.DB) string {
	path := filepath.Join(t.TempDir(), "image.db")
	if _, err := db.Exec("VACUUM INTO ?", path); err != nil {
		t.Error(err)
	}
	return path
}

func raise(tx *storage.Tx, id int) error {
	club, err := tx.LockClub(fmt.Sprint(id))
	if err != nil {
		return err
	}
	club.Version++
	return tx.Update(club)
}

func raiseAll(tx *storage.Tx) (err error) {
	for i := 0; i < clubCount && err == nil; i++ {
		err = raise(tx, i)
	}
	return err
}

func TestACrashAfterAnyPieceLeavesAllOrNothing(t *testing.T) {
	s := withClubs(t, migrated.SQLite(t))
	var images []string
	before := 0
	s.OnHold(func(time.Duration) {
		written := s.versions()
		if written-before > pieceRows {
			t.Errorf("one transaction wrote %d rows", written-before)
		}
		images, before = append(images, image(t, s.sql)), written
	})
	s.must(s.WriteLarge(t.Context(), raiseAll))

	undecided, halves := 0, 0
	for _, path := range images {
		crashed, want := dbtest.Open(t, path), 0
		written := number(t, crashed, "SELECT sum(version) FROM clubs")
		if written+number(t, crashed, "SELECT count(*) FROM decided_changes") > 0 {
			want = clubCount
		} else if number(t, crashed, "SELECT count(*) FROM pieces") > 0 {
			undecided++
		}
		if written%clubCount != 0 {
			halves++
		}
		again := open(t, path)
		again.must(again.TidyPieces(t.Context()))
		if got, left := again.versions(), again.count("pieces")+again.count("decided_changes"); got != want || left != 0 {
			t.Errorf("a crash with %d rows written leaves %d, not %d, and %d in the journal", written, got, want, left)
		}
	}
	if undecided == 0 || halves == 0 {
		t.Errorf("%d crashes came before the decision, and %d in the middle", undecided, halves)
	}
}

func TestABackupHoldsNoHalfOfAChange(t *testing.T) {
	s, half := withClubs(t, migrated.SQLite(t)), ""
	s.OnHold(func(time.Duration) {
		if s.versions()%clubCount != 0 {
			half = image(t, s.sql)
		}
	})
	s.must(s.WriteLarge(t.Context(), raiseAll))
	var file strings.Builder
	_, err := backup.Write(t.Context(), half, &file)
	s.must(err)
	dbtest.Each(t, func(t *testing.T, location string) {
		if _, err := backup.Restore(t.Context(), location, strings.NewReader(file.String())); err != nil {
			t.Fatal(err)
		}
		if got := number(t, dbtest.Open(t, location), "SELECT sum(version) FROM clubs"); got != clubCount {
			t.Errorf("%d of %d rows were restored as changed", got, clubCount)
		}
	})
}

func TestARefusalAtTheEndLeavesNothing(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		s, refusal, committed := withClubs(t, location), errors.New("refused"), 0
		for _, outcome := range []error{refusal, nil} {
			err := s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
				tx.AfterCommit(func() { committed++ })
				return cmp.Or(raiseAll(tx), outcome)
			})
			if !errors.Is(err, outcome) {
				t.Errorf("a change that returned %v gave %v", outcome, err)
			}
		}
		if s.versions() != clubCount || committed != 1 || s.count("pieces") != 0 {
			t.Errorf("%d rows were changed, %d callbacks run and %d pieces left", s.versions(), committed, s.count("pieces"))
		}
	})
}

func TestNoWriteIsLostBetweenLargeAndSmallChanges(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		const large, small = 4, 3
		s := withClubs(t, location)
		for round, processes := range [][]*store{{s}, {s, open(t, location)}} {
			var writers sync.WaitGroup
			for i := range large + small {
				writers.Go(func() {
					s := processes[i%len(processes)]
					var err error
					if i < large {
						err = s.WriteLarge(t.Context(), raiseAll)
					}
					for id := clubCount - 1; i >= large && id >= 0 && err == nil; id-- {
						err = s.Write(t.Context(), func(tx *storage.Tx) error { return raise(tx, id) })
					}
					if err != nil {
						t.Error(err)
					}
				})
			}
			writers.Wait()
			if want := (round + 1) * (large + small) * clubCount; s.versions() != want {
				t.Errorf("with %d processes, %d of %d changes are stored", len(processes), s.versions(), want)
			}
		}
	})
}

func TestOtherRowsAreWrittenWhileAChangeIsWorkedOut(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		s := withClubs(t, location)
		s.must(s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
			if err := cmp.Or(tx.Expect(storage.Many), raise(tx, 0)); err != nil {
				return err
			}
			return cmp.Or(s.Write(t.Context(), func(other *storage.Tx) error { return raise(other, 1) }), raise(tx, 1))
		}))
		if s.versions() != 3 {
			t.Errorf("%d of 3 changes are stored", s.versions())
		}
	})
}

func TestACommandThatWritesDuringARehearsalIsNotOverwritten(t *testing.T) {
	location := migrated.SQLite(t)
	s, command := withClubs(t, location), open(t, location)
	interfere := sync.OnceValue(func() error { return command.Write(t.Context(), func(tx *storage.Tx) error { return raise(tx, 0) }) })
	s.must(s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
		if err := cmp.Or(tx.Expect(storage.Many), raiseAll(tx)); err != nil {
			return err
		}
		return interfere()
	}))
	if s.versions() != clubCount+1 || s.count("pieces") != 0 {
		t.Errorf("%d of %d changes are stored, and %d pieces left", s.versions(), clubCount+1, s.count("pieces"))
	}
}

func TestACommandThatWritesDuringARehearsalCausesNoRefusal(t *testing.T) {
	location := migrated.SQLite(t)
	s, command := withClubs(t, location), open(t, location)
	interfere := sync.OnceValue(func() error { return command.Write(t.Context(), func(tx *storage.Tx) error { return raise(tx, 0) }) })
	s.must(s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
		if err := tx.Expect(storage.Many); err != nil {
			return err
		}
		before, err := tx.LockClub("0")
		if err = cmp.Or(err, interfere()); err != nil {
			return err
		}
		if after, err := tx.LockClub("0"); err != nil || after.Version != before.Version {
			return cmp.Or(err, errors.New("a locked row has changed"))
		}
		return nil
	}))
}

func TestAChangeReadsWhatItHasWritten(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		s, inPieces := withClubs(t, location), false
		s.OnHold(func(time.Duration) { inPieces = inPieces || s.count("pieces") > 0 })
		s.must(s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
			err := cmp.Or(raiseAll(tx), raiseAll(tx), tx.Delete(&storage.Club{ID: "0"}), tx.Insert(&storage.Club{ID: "new", Version: 1}))
			if err != nil {
				return err
			}
			if _, err := tx.Club("0"); !fault.Is(err, "not_found") {
				t.Errorf("the deleted club gave %v", err)
			}
			_, err = tx.Club("new")
			return err
		}))
		if want := 2*(clubCount-1) + 1; s.versions() != want || inPieces == s.Postgres() {
			t.Errorf("the versions add up to %d, not %d; in pieces: %v", s.versions(), want, inPieces)
		}

		// No rehearsal can answer this, so the change is one transaction.
		s.must(s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
			if err := cmp.Or(tx.Expect(storage.Many), tx.Insert(&storage.Club{ID: "founded", FounderID: "founder"})); err != nil {
				return err
			}
			founded, err := tx.CountClubsFounded("founder")
			if err == nil && founded != 1 {
				t.Errorf("it counted %d clubs", founded)
			}
			return err
		}))
		if s.count("clubs") != clubCount+1 {
			t.Errorf("there are %d clubs", s.count("clubs"))
		}
	})
}

func TestAReaderCompletesWhatAnotherProcessHasLeft(t *testing.T) {
	s, half := withClubs(t, migrated.SQLite(t)), ""
	s.OnHold(func(time.Duration) {
		if half == "" && s.versions() > 0 {
			half = image(t, s.sql)
		}
	})
	s.must(s.WriteLarge(t.Context(), raiseAll))

	s.OnHold(func(time.Duration) {})
	_, err := s.sql.Exec(`ATTACH ? AS half; DELETE FROM clubs; INSERT INTO clubs SELECT * FROM half.clubs;
		INSERT INTO pieces SELECT * FROM half.pieces; INSERT INTO decided_changes SELECT * FROM half.decided_changes`, half)
	s.must(err)
	if _, err := s.Read(t.Context()).ClubMembers("0", storage.Member); err != nil || s.versions() != clubCount {
		t.Errorf("a reader got %v, and left %d of %d rows changed", err, s.versions(), clubCount)
	}
}

func TestAKeyThatIsGivenTwiceChangesNothing(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		s := withClubs(t, location)
		add := func(id string) func(*storage.Tx) error {
			return func(tx *storage.Tx) error { return tx.Insert(&storage.Club{ID: id}) }
		}
		rival := sync.OnceValue(func() error { return s.Write(t.Context(), add("contested")) })
		for name, change := range map[string]func(*storage.Tx) error{
			"by the change": func(tx *storage.Tx) error { return cmp.Or(add("twice")(tx), add("twice")(tx)) },
			"by a rival":    func(tx *storage.Tx) error { return cmp.Or(rival(), add("contested")(tx)) },
		} {
			err := s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
				if err := raiseAll(tx); err != nil {
					return err
				}
				return change(tx)
			})
			if !storage.IsDuplicate(err) || s.versions() != 0 {
				t.Errorf("%s: it gave %v, and changed %d rows", name, err, s.versions())
			}
		}
	})
}

func TestAStatementThatIsRefusedHoldsUpNoOther(t *testing.T) {
	s := withClubs(t, migrated.SQLite(t))
	err := s.WriteLarge(t.Context(), func(tx *storage.Tx) error {
		return cmp.Or(tx.Expect(storage.Many), tx.Insert(&storage.Membership{ClubID: "none", PlayerID: "nobody"}), raiseAll(tx))
	})
	if err == nil || !strings.Contains(err.Error(), "FOREIGN KEY") || s.versions() != clubCount || s.count("decided_changes") != 0 {
		t.Errorf("it gave %v, and changed %d rows", err, s.versions())
	}
}

func TestManyRowsAreDeletedAFewAtATime(t *testing.T) {
	const rows, mostAtOnce = 500, 200
	removals := map[string]func(context.Context, *store) error{
		"of one player": func(ctx context.Context, s *store) error {
			return s.WriteLarge(ctx, func(tx *storage.Tx) error { return tx.ErasePersonalData("reader", "notices") })
		},
		"that are old": func(ctx context.Context, s *store) error { return s.DropNoticesBefore(ctx, 2) },
	}
	migrated.Each(t, func(t *testing.T, location string) {
		s, left := open(t, location), 0
		s.must(s.Write(t.Context(), func(tx *storage.Tx) error {
			return cmp.Or(tx.AddPlayers(&storage.Player{ID: "reader", Handle: "reader"}, &storage.Player{ID: "other", Handle: "other"}),
				tx.Insert(&storage.Notice{ID: "kept", PlayerID: "other", CreatedAt: 2, Args: map[string]string{}}))
		}))
		s.OnHold(func(time.Duration) {
			now := s.count("notices")
			if left-now > mostAtOnce {
				t.Errorf("one transaction deleted %d rows", left-now)
			}
			left = now
		})
		for name, remove := range removals {
			notices := make([]storage.Notice, rows)
			for i := range notices {
				notices[i] = storage.Notice{ID: ids.New(), PlayerID: "reader", CreatedAt: 1, Args: map[string]string{}}
			}
			s.must(s.Write(t.Context(), func(tx *storage.Tx) error { return tx.Insert(notices) }))
			if s.must(remove(t.Context(), s)); s.count("notices") != 1 {
				t.Errorf("removing the notices %s left %d", name, s.count("notices"))
			}
		}
	})
}
