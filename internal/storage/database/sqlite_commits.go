package database

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/fault"
)

// maxGroupAge bounds how long a write waits for later ones to join its commit.
const maxGroupAge = 5 * time.Millisecond

// commitGroups lets the writes that wait for SQLite's one writer share a
// transaction, and so a flush of the disk. Each runs in a savepoint of its own,
// and the last of them commits.
type commitGroups struct {
	writer  *gorm.DB
	maxAge  time.Duration
	turn    chan struct{}
	waiting atomic.Int32
	// committed gets a signal, unless it holds one, whenever a group ends.
	committed chan struct{}
	// open belongs to whoever has the turn.
	open *commitGroup
}

type commitGroup struct {
	orm   *gorm.DB
	began time.Time
	ended chan struct{}
	err   error
}

func newCommitGroups(writer *gorm.DB) *commitGroups {
	return &commitGroups{writer: writer, maxAge: maxGroupAge, turn: make(chan struct{}, 1), committed: make(chan struct{}, 1)}
}

type promptKey struct{}

// Prompt marks a write that ends its group, so that its answer waits for no later write's work.
func Prompt(ctx context.Context) context.Context { return context.WithValue(ctx, promptKey{}, true) }

// transact runs change as if in a transaction of its own. Even a refusal waits
// for the commit, because it may rest on what an earlier member wrote.
func (c *commitGroups) transact(ctx context.Context, change func(*gorm.DB) error) error {
	group, err := c.takeTurn(ctx, change)
	if group == nil {
		return err
	}
	if <-group.ended; group.err != nil {
		return group.err
	}
	return err
}

// takeTurn returns the group on whose commit the outcome depends, if there is one.
func (c *commitGroups) takeTurn(ctx context.Context, change func(*gorm.DB) error) (*commitGroup, error) {
	c.waiting.Add(1)
	c.turn <- struct{}{}
	c.waiting.Add(-1)
	defer c.passTurn(ctx.Value(promptKey{}) != nil)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if c.open != nil {
		group := c.open
		return group, c.join(ctx, change)
	}
	orm := c.writer.Begin()
	if orm.Error != nil {
		return nil, orm.Error
	}
	// The first member needs no savepoint: all that there is to undo is its own.
	defer func() {
		if c.open == nil {
			orm.Rollback()
		}
	}()
	began := time.Now()
	if err := change(orm.WithContext(ctx)); err != nil {
		return nil, err
	}
	c.open = &commitGroup{orm: orm, began: began, ended: make(chan struct{})}
	return c.open, nil
}

func (c *commitGroups) join(ctx context.Context, change func(*gorm.DB) error) (err error) {
	orm := c.open.orm
	if err := orm.Exec("SAVEPOINT member").Error; err != nil {
		return err
	}
	done := false // It stays so in a panic, too.
	defer func() {
		var broken error
		if !done {
			broken = orm.Exec("ROLLBACK TO member").Error
		}
		if broken == nil {
			broken = orm.Exec("RELEASE member").Error
		}
		// SQLite answers some failures, such as a full disk, by undoing the whole transaction.
		if broken != nil {
			orm.Rollback()
			c.end(fault.Unavailable(errors.Join(err, broken)))
		}
	}()
	err = change(orm.WithContext(ctx))
	done = err == nil
	return err
}

func (c *commitGroups) passTurn(prompt bool) {
	if c.open != nil && (prompt || c.waiting.Load() == 0 || time.Since(c.open.began) > c.maxAge) {
		c.end(c.open.orm.Commit().Error)
	}
	<-c.turn
}

func (c *commitGroups) end(err error) {
	c.open.err = err
	close(c.open.ended)
	c.open = nil
	select {
	case c.committed <- struct{}{}:
	default:
	}
}

// betweenCommits runs work while no group is open.
func (c *commitGroups) betweenCommits(work func()) {
	c.turn <- struct{}{}
	defer c.passTurn(true)
	if c.open != nil {
		c.end(c.open.orm.Commit().Error)
	}
	work()
}
