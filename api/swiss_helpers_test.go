package api_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// A swissEvent is an online Swiss whose entrants are p01, p02, ... in seed order.
type swissEvent struct {
	t         testing.TB
	site      *apptest.Site
	organiser *apptest.Client
	players   apptest.Players
	path      string
}

func newSwissEvent(site *apptest.Site, field, rounds int, more JSON) *swissEvent {
	e := &swissEvent{t: site.T, site: site, organiser: site.Register("organiser"), players: apptest.Players{}}
	plan := JSON{"name": "Test Swiss", "format": "swiss", "rounds": rounds, "swiss": JSON{"top_seed_moves": "first"}}
	maps.Copy(plan, more)
	e.path = "/tournaments/" + e.organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
	for number := range field {
		e.enter(fmt.Sprintf("p%02d", number+1))
	}
	return e
}

func (e *swissEvent) enter(username string) {
	e.players[username] = e.site.Register(username)
	e.players[username].Post(e.path+"/entries", nil).Want(http.StatusCreated)
}

func (e *swissEvent) act(verb string, body any) *apptest.Response {
	return e.organiser.Post(e.path+"/"+verb, body)
}

func (e *swissEvent) read(field string) any { return e.organiser.Get(e.path).OK().Value(field) }

func (e *swissEvent) round(number int) []events.Pairing {
	return apptest.As[events.Round](e.organiser.Get(fmt.Sprint(e.path, "/rounds/rounds/", number)).OK()).Pairings
}

func (e *swissEvent) draft() []events.Pairing {
	return apptest.As[paging.List[events.Pairing]](e.organiser.Get(e.path + "/draft?limit=200").OK()).Items
}

func (e *swissEvent) standings() []events.Standing {
	return apptest.As[paging.List[events.Standing]](e.organiser.Get(e.path + "/standings?limit=200").OK()).Items
}

func (e *swissEvent) pointsOf(username string) float64 {
	for _, row := range e.standings() {
		if row.Player == username {
			return row.Points
		}
	}
	e.t.Fatalf("%s is not in the standings", username)
	return 0
}

// play has the later name of each match resign all its games.
func (e *swissEvent) play(round int) {
	for _, p := range e.round(round) {
		for m := e.site.Match(p.MatchID); !m.Status.Over(); m = e.site.Match(p.MatchID) {
			e.players[max(p.First.Username, p.Second.Username)].Post("/games/"+m.Games[len(m.Games)-1]+"/resign", nil).OK()
		}
	}
	e.site.Settle()
}

// seating writes pairings as "p01-p02 p03- p04?": a match, the bye, and someone who sits out.
func seating(pairings []events.Pairing) string {
	var boards []string
	for _, p := range pairings {
		switch {
		case p.Second != nil:
			boards = append(boards, p.First.Name+"-"+p.Second.Name)
		case p.Requested:
			boards = append(boards, p.First.Name+"?")
		default:
			boards = append(boards, p.First.Name+"-")
		}
	}
	return strings.Join(boards, " ")
}

// seat is the reverse of seating.
func seat(text string) JSON {
	var boards []swissdesk.HandPairing
	for board := range strings.FieldsSeq(text) {
		board, sitsOut := strings.CutSuffix(board, "?")
		first, second, _ := strings.Cut(board, "-")
		boards = append(boards, swissdesk.HandPairing{First: first, Second: second, SitsOut: sitsOut})
	}
	return JSON{"boards": boards}
}

func (e *swissEvent) want(what string, got, want any) {
	e.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		e.t.Fatalf("%s = %v, want %v", what, got, want)
	}
}
