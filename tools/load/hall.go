package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/tournament"
)

const (
	clubEvening  = 100
	typedResults = 40
)

type hallScenario struct {
	Entrants int `default:"2000" help:"Entrants of the large Swiss."`
	Pages    int `default:"2000" help:"Open pages of its pairings, while 10 results a second arrive."`
}

// room is an over-the-board Swiss in its first round.
type room struct {
	id, path string
	// session is the arbiter's, and open are the boards without a result.
	session string
	open    []events.Pairing
	// entrantIDs are for browsers to remember.
	entrantIDs []string
}

func (s *hallScenario) Run(ctx context.Context, b *bench) error {
	if most := tournament.Swiss.MaxField(); s.Entrants < 2*clubEvening || s.Entrants > most || s.Pages < 1 || s.Pages > maxQuantity {
		return fmt.Errorf("--entrants must be from %d to %d, and --pages from 1 to %d", 2*clubEvening, most, maxQuantity)
	}
	club, err := b.openRoom(ctx, clubEvening)
	if err != nil {
		return err
	}
	hall, err := b.openRoom(ctx, s.Entrants)
	if err != nil {
		return err
	}
	if err := b.server.Start(); err != nil {
		return err
	}
	fmt.Printf("%s, %d entrants, in the server's processor time\n", b.Database, s.Entrants)
	for _, readers := range []int{1, 20} {
		if err := b.measureReaders(hall, readers); err != nil {
			return err
		}
	}
	var costs [2]time.Duration
	for i, r := range []*room{club, hall} {
		if costs[i], err = b.measureTyping(r); err != nil {
			return err
		}
	}
	fmt.Printf("a typed result and the desk again: %v, and %v at %d entrants: %.1f times\n",
		costs[1], costs[0], clubEvening, float64(costs[1])/float64(costs[0]))
	return b.measureOpenPages(ctx, hall, s.Pages)
}

func (b *bench) openRoom(ctx context.Context, entrants int) (*room, error) {
	credentials := accounts.Credentials{Username: fmt.Sprint("load-arbiter-", entrants), Password: password}
	card, err := b.seeding.Accounts.Register(ctx, credentials, accounts.Client{})
	if err != nil {
		return nil, err
	}
	session, err := b.seeding.Accounts.LoginBrowser(ctx, credentials, accounts.Client{})
	if err != nil {
		return nil, err
	}
	arbiter, services := auth.Actor{PlayerID: card.ID, Username: card.Username, Scopes: auth.AllScopes()}, b.seeding.Events
	plan := events.Plan{Format: tournament.Swiss, OverTheBoard: true}
	plan.Name, plan.Rounds = "Load test", 7
	created, err := services.Plans.Create(ctx, arbiter, plan)
	if err != nil {
		return nil, err
	}
	roster := []string{"name,club,rating"}
	for i := range entrants {
		// Random letters compress no better than real names.
		letters := strings.ToLower(rand.Text())
		roster = append(roster, fmt.Sprintf("Test%s %s,Test Club %d,%d", letters[:6], letters[6:14], i%50, 1000+i%1000))
	}
	if err := services.Rosters.ImportRoster(ctx, arbiter, created.ID, []byte(strings.Join(roster, "\n"))); err != nil {
		return nil, err
	}
	if err := services.Plans.Start(ctx, arbiter, created.ID); err != nil {
		return nil, err
	}
	snap, err := services.Reading.Read(ctx, created.ID)
	if err != nil {
		return nil, err
	}
	return &room{id: created.ID, path: events.PagePath(created.ID), session: session, open: snap.Boards(), entrantIDs: slices.Collect(maps.Keys(snap.Cards))}, nil
}

// cost is the server's processor time during some work.
func (b *bench) cost(work func() error) (time.Duration, error) {
	before, err := b.server.CPU()
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := b.server.CPU()
	return after - before, err
}

// seatCookie is that of a browser which remembers an entrant's name.
func (r *room) seatCookie(number int) string {
	return "Cookie: damiera_csrf=load; damiera_seat=" + r.entrantIDs[number%len(r.entrantIDs)] + "\r\n"
}

// measureReaders compares the pairings with /healthz.
func (b *bench) measureReaders(r *room, readers int) error {
	nothing := func(int) string { return "" }
	floor, _, err := b.costOfReading(readers, "/healthz", nothing)
	if err != nil {
		return err
	}
	for _, kind := range []struct {
		name    string
		headers func(int) string
	}{{"a signed-out reader", nothing}, {"a reader whose name is remembered", r.seatCookie}} {
		each, wire, err := b.costOfReading(readers, r.path+"/rounds", kind.headers)
		if err != nil {
			return err
		}
		fmt.Printf("%s, %d at once: %v for the pairings, and %v for /healthz: %.1f times; a body of %d bytes\n",
			kind.name, readers, each, floor, float64(each)/float64(floor), wire)
	}
	return nil
}

// costOfReading has some readers ask again as soon as they are answered, with the headers for each request's number.
func (b *bench) costOfReading(readers int, path string, headers func(int) string) (each time.Duration, bytes int64, err error) {
	var answers, wire atomic.Int64
	end := time.Now().Add(b.Duration / 4)
	spent, err := b.cost(func() error {
		return inParallel(readers, func(int) error {
			l, err := b.dial()
			if err != nil {
				return err
			}
			defer l.conn.Close()
			for more := true; more && err == nil; more = time.Now().Before(end) {
				err = l.browse(http.MethodGet, path, headers(int(answers.Add(1))), "")
			}
			wire.Store(int64(l.body.Len()))
			return err
		})
	})
	return spent / time.Duration(max(1, answers.Load())), wire.Load(), err
}

func (b *bench) measureTyping(r *room) (time.Duration, error) {
	l, err := b.dial()
	if err != nil {
		return 0, err
	}
	defer l.conn.Close()
	// The first visit parses the templates.
	if err := r.typeResult(l); err != nil {
		return 0, err
	}
	spent, err := b.cost(func() (err error) {
		for i := 0; i < typedResults && err == nil; i++ {
			err = r.typeResult(l)
		}
		return err
	})
	return spent / typedResults, err
}

const scriptHeader = "Damiera-Script: 1\r\n"

// typeResult presses a button of the desk's first open board, and draws the desk again.
func (r *room) typeResult(l *line) error {
	path := r.path + "/desk/matches/" + r.open[0].MatchID + "/quick-result"
	r.open = r.open[1:]
	cookie := "Cookie: damiera_csrf=load; " + accounts.CookieName + "=" + r.session + "\r\n"
	headers := scriptHeader + cookie + "Content-Type: application/x-www-form-urlencoded\r\n"
	if err := l.browse(http.MethodPost, path, headers, "_csrf=load&outcome=first&_once="+rand.Text()); err != nil {
		return err
	}
	return l.redraw(r.path+"/desk", cookie)
}

// redraw asks for a page as its script does, naming what it holds.
func (l *line) redraw(path, headers string) error {
	return l.browse(http.MethodGet, path, scriptHeader+headers+"A-IM: lines\r\nIf-None-Match: "+l.tag+"\r\nDamiera-Own: "+l.ownMark+"\r\n", "")
}

// browse asks as a browser does, and leaves the answer in l.body as it came.
func (l *line) browse(method, path, headers, body string) error {
	l.request = fmt.Appendf(l.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip, deflate\r\n"+
		"Accept-Language: en-GB,en;q=0.9\r\n%sContent-Length: %d\r\n\r\n%s", method, path, headers, len(body), body)
	_, err := l.exchange(method, path)
	return err
}
