package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/accounts"
)

type writerScenario struct {
	Groups []string `arg:"" optional:"" enum:"room,trf,club,teams,online,formats,site" help:"Any of room, trf, club, teams, online, formats and site. By default, all."`
}

// arbiter does large acts through the services, with limits on, and times what they do to the database's writer.
type arbiter struct {
	*app.App
	ctx       context.Context
	organiser auth.Actor
	// receiver stands for webhooks and push services.
	receiver string
	// usernames are those of 5,000 accounts, once a group has needed them.
	usernames []string

	hold, wait, worstHold longest
	// err is the first failure, after which nothing more is done.
	err error
}

type longest struct{ atomic.Int64 }

func (l *longest) note(d time.Duration) {
	for known := l.Load(); int64(d) > known && !l.CompareAndSwap(known, int64(d)); known = l.Load() {
	}
}

func (l *longest) take() time.Duration { return time.Duration(l.Swap(0)).Round(time.Millisecond) }

func (s *writerScenario) Run(ctx context.Context, b *bench) (err error) {
	debug.SetGCPercent(100) // Here the tool is the server.
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	config := b.seeding.Config
	config.Unlimited, config.Outbound.Allowed = false, []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	d := &arbiter{ctx: ctx, receiver: receiver.URL}
	if d.App, err = app.Open(ctx, config); err != nil {
		return err
	}
	d.DB.OnHold(d.hold.note)
	beating, stop := context.WithCancel(ctx)
	var heart sync.WaitGroup
	heart.Go(func() { d.beat(beating) })

	fmt.Printf("%-52s %12s %12s %9s\n", b.Database, "longest hold", "longest wait", "the act")
	for _, group := range []struct {
		name string
		run  func()
	}{{"room", d.room}, {"trf", d.trf}, {"club", d.club}, {"teams", d.teams}, {"online", d.online}, {"formats", d.formats}, {"site", d.site}} {
		if len(s.Groups) == 0 || slices.Contains(s.Groups, group.name) {
			d.organiser = d.register("load-" + group.name)
			group.run()
		}
	}
	fmt.Println("the longest hold of all:", d.worstHold.take())
	stop()
	heart.Wait()
	return errors.Join(d.err, d.Close())
}

// beat stands for the moves: it is a small write, every 10 ms.
func (d *arbiter) beat(ctx context.Context) {
	for ctx.Err() == nil {
		began := time.Now()
		_, _ = d.DB.Beat(ctx) // One that fails has waited too.
		d.wait.note(time.Since(began))
		time.Sleep(10 * time.Millisecond)
	}
}

// prepare does a step that is not measured.
func (d *arbiter) prepare(step func() error) {
	if d.err == nil {
		d.err = step()
	}
}

// measure does an act, and prints its line. PostgreSQL has no one writer, so its holds are 0.
func (d *arbiter) measure(name string, act func() error) {
	d.prepare(func() error {
		d.hold.take()
		d.wait.take()
		began := time.Now()
		if err := act(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		took, hold := time.Since(began).Round(time.Millisecond), d.hold.take()
		d.worstHold.note(hold)
		fmt.Printf("%-52s %12v %12v %9v\n", name, hold, d.wait.take(), took)
		return nil
	})
}

// settled is an act followed by the jobs that it leaves.
func (d *arbiter) settled(act func() error) func() error {
	return func() error {
		if err := act(); err != nil {
			return err
		}
		return d.Settle(d.ctx)
	}
}

func (d *arbiter) register(username string) (actor auth.Actor) {
	d.prepare(func() error {
		card, err := d.Accounts.Register(d.ctx, accounts.Credentials{Username: username, Password: password}, accounts.Client{})
		actor = auth.Actor{PlayerID: card.ID, Username: card.Username, Scopes: auth.AllScopes()}
		return err
	})
	return actor
}

func (d *arbiter) create(plan events.Plan) (id string) {
	d.prepare(func() error {
		plan.Name = "Load test"
		created, err := d.Events.Plans.Create(d.ctx, d.organiser, plan)
		id = created.ID
		return err
	})
	return id
}

// importing, starting and the others return an act on a tournament.
func (d *arbiter) importing(id string, roster []byte) func() error {
	return func() error { return d.Events.Rosters.ImportRoster(d.ctx, d.organiser, id, roster) }
}

func (d *arbiter) starting(id string) func() error {
	return func() error { return d.Events.Plans.Start(d.ctx, d.organiser, id) }
}

func (d *arbiter) deleting(id string) func() error {
	return func() error { return d.Events.Plans.Delete(d.ctx, d.organiser, id, 0) }
}

func (d *arbiter) ruling(id string, act func(context.Context, auth.Actor, string, string) error) func() error {
	return func() error { return act(d.ctx, d.organiser, id, "A load test") }
}

func (d *arbiter) replanning(id string, change func(*events.Plan)) func() error {
	return func() error {
		snap, err := d.Events.Reading.Read(d.ctx, id)
		if err != nil {
			return err
		}
		plan := snap.Plan
		change(&plan)
		return d.Events.Plans.Update(d.ctx, d.organiser, id, plan)
	}
}
