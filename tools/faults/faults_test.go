package faults

import (
	"context"
	"math/rand/v2"
	"regexp"
	"sync"
	"syscall"
	"time"
)

// longOutage is longer than a whole clock of the harness's games.
const longOutage = 18 * time.Second

type fault struct {
	name   string
	strike func(server int)
}

func (c *cluster) faults(ctx context.Context, random *rand.Rand, d *desk) []fault {
	briefly := func() { time.Sleep(time.Duration(random.IntN(2500)) * time.Millisecond) }
	all := []fault{
		{"kill -9 of a server", func(i int) {
			c.servers[i].Kill()
			briefly()
			c.must(c.servers[i].Start())
		}},
		{"clients' sockets cut", func(int) { c.balancer.cut() }},
		{"SIGTERM to a server", func(i int) {
			c.must(c.servers[i].Stop(syscall.SIGTERM))
			c.must(c.servers[i].Start())
		}},
	}
	if c.postgres == nil {
		if !canFillDisk {
			return all
		}
		return append(all, fault{"a full disk while players enter at once", func(int) {
			d.runEvent(ctx, 0, func(enter func()) {
				defer c.fillDisk()()
				enter()
			})
		}})
	}
	return append(all,
		fault{"PostgreSQL goes back to a base backup", func(i int) {
			d.runEvent(ctx, 0, func(enter func()) { c.rewind(d.book, i, enter) })
		}},
		fault{"PostgreSQL frozen until requests get 503", func(int) {
			d.runEvent(ctx, 0, func(enter func()) {
				defer c.freezeDatabase()()
				enter()
			})
		}},
		fault{"kill -9 between a commit and its notification", c.killBeforeNotifying},
		fault{"PostgreSQL crashed and restarted", func(int) {
			c.must(c.postgres.Crash())
			briefly()
			c.must(c.postgres.Start())
		}},
		fault{"a server's database connections cut", func(i int) { c.links[i].cut() }},
	)
}

var gameHint = regexp.MustCompile(`\n\d+ game `)

func (c *cluster) killBeforeNotifying(i int) {
	caught := make(chan struct{})
	kill := sync.OnceFunc(func() {
		c.servers[i].Kill()
		close(caught)
	})
	intercept := func(sent []byte) bool {
		if !gameHint.Match(sent) {
			return false
		}
		kill()
		return true
	}
	c.links[i].intercept.Store(&intercept)
	for range 60 {
		select {
		case <-caught:
			c.links[i].intercept.Store(nil)
			c.must(c.servers[i].Start())
			return
		case <-time.After(time.Second):
			c.balancer.cut() // The players may all be on the other server.
		}
	}
	c.t.Fatal("the server announced no move")
}

// blackout takes the whole service away for longer than any player's clock.
func (c *cluster) blackout(ofDatabase bool) {
	if ofDatabase {
		c.must(c.postgres.Crash())
		time.Sleep(longOutage)
		c.must(c.postgres.Start())
		return
	}
	for _, server := range c.servers {
		server.Kill()
	}
	time.Sleep(longOutage)
	for _, server := range c.servers {
		c.must(server.Start())
	}
}

// freezeDatabase makes PostgreSQL fall silent for every server, with no connection closed.
func (c *cluster) freezeDatabase() (thaw func()) {
	first, second := c.links[0].freeze(), c.links[1].freeze()
	return func() { first(); second() }
}

// rewind restores PostgreSQL to how it was before some acts, while the servers
// run. One server hears nothing until the other has worked on the restored database.
func (c *cluster) rewind(book *ledger, asleep int, acts func()) {
	book.whileUndoable(func() {
		c.must(c.postgres.Save())
		acts()
		time.Sleep(300 * time.Millisecond)
		c.must(c.postgres.Crash())
	})
	defer c.links[asleep].freeze()()
	c.must(c.postgres.Rewind())
	c.must(c.postgres.Start())
	time.Sleep(time.Second)
}
