package database

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// inOneGroup has each member store its number and then act, after a first one that succeeds.
// It returns what each was told, and whether its row is there.
func inOneGroup(t *testing.T, acts ...func(*gorm.DB) error) (told []error, stored []bool) {
	db, err := Connect(dbtest.SQLite(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := db.Writer.Exec("CREATE TABLE members (number INTEGER)").Error; err != nil {
		t.Fatal(err)
	}
	groups := newCommitGroups(db.Writer)
	groups.maxAge = time.Hour
	acts = append([]func(*gorm.DB) error{succeed}, acts...)
	told, stored = make([]error, len(acts)), make([]bool, len(acts))

	groups.turn <- struct{}{}
	var members sync.WaitGroup
	for i, act := range acts {
		members.Go(func() {
			defer func() {
				if recovered := recover(); recovered != nil {
					told[i] = fmt.Errorf("panic: %v", recovered)
				}
			}()
			told[i] = groups.transact(t.Context(), func(orm *gorm.DB) error {
				if err := orm.Exec("INSERT INTO members VALUES (?)", i).Error; err != nil {
					return err
				}
				return act(orm)
			})
		})
		for int(groups.waiting.Load()) <= i {
			runtime.Gosched()
		}
	}
	<-groups.turn
	members.Wait()
	for i := range acts {
		if err := db.Reader.Raw("SELECT count(*) > 0 FROM members WHERE number = ?", i).Scan(&stored[i]).Error; err != nil {
			t.Fatal(err)
		}
	}
	return told, stored
}

func succeed(*gorm.DB) error { return nil }

func TestAWriteThatFailsOrPanicsSparesTheOthersOfItsCommit(t *testing.T) {
	refusal := fault.Conflict("game_over")
	told, stored := inOneGroup(t,
		func(*gorm.DB) error { return refusal }, succeed, func(*gorm.DB) error { panic("test") }, succeed)
	for i, kept := range []bool{true, false, true, false, true} {
		if stored[i] != kept || (told[i] == nil) != kept {
			t.Errorf("member %d: stored %v, told %v", i, stored[i], told[i])
		}
	}
	if !errors.Is(told[1], refusal) {
		t.Errorf("the refusal became %v", told[1])
	}
}

func TestNoWriteIsAcknowledgedWhenSQLiteUndoesItsCommit(t *testing.T) {
	undoAll := func(orm *gorm.DB) error {
		return errors.Join(orm.Exec("ROLLBACK").Error, errors.New("the disk is full"))
	}
	told, stored := inOneGroup(t, succeed, undoAll, succeed)
	lost := 0
	for i := range told {
		if stored[i] != (told[i] == nil) {
			t.Errorf("member %d: stored %v, told %v", i, stored[i], told[i])
		}
		if told[i] != nil && fault.From(told[i]).Kind == fault.KindUnavailable {
			lost++
		}
	}
	if lost < 2 {
		t.Errorf("the members were told %v", told)
	}
}

func TestAPromptWriteIsCommittedBeforeTheNextBegins(t *testing.T) {
	db, err := Connect(dbtest.SQLite(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for ctx, wantCommits := range map[context.Context]int{Prompt(t.Context()): 1, t.Context(): 0} {
		groups := newCommitGroups(db.Writer)
		groups.maxAge = time.Hour
		var next sync.WaitGroup
		err := groups.transact(ctx, func(*gorm.DB) error {
			next.Go(func() {
				_ = groups.transact(t.Context(), func(*gorm.DB) error {
					if commits := len(groups.committed); commits != wantCommits {
						t.Errorf("the next write began after %d commits, and not %d", commits, wantCommits)
					}
					return nil
				})
			})
			for groups.waiting.Load() == 0 {
				runtime.Gosched()
			}
			return nil
		})
		if next.Wait(); err != nil {
			t.Error(err)
		}
	}
}
