package play_test

import (
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

var (
	oneMinute = JSON{"initial_seconds": 60}
	twoDays   = JSON{"days_per_move": 2}
)

// table is a challenge between two test accounts, at the game that it is playing.
type table struct {
	*play.Game
	t            *testing.T
	site         *apptest.Site
	white, black *apptest.Client
	both         apptest.Players
}

func pair(site *apptest.Site) (both apptest.Players, one, two *apptest.Client) {
	both = site.RegisterAll("test-one", "test-two")
	return both, both["test-one"], both["test-two"]
}

func sitDown(t *testing.T, site *apptest.Site, rules JSON) *table {
	both, one, two := pair(site)
	b := &table{t: t, site: site, both: both}
	return b.at(one.Challenge(two, rules).ID)
}

func (b *table) at(gameID string) *table {
	b.Game = b.site.Game(gameID)
	b.white, b.black = b.both[b.White], b.both[b.Black]
	return b
}

func (b *table) reload() *table { return b.at(b.ID) }

func (b *table) next() *table { return b.at(*b.reload().Match.CurrentGame) }

func (b *table) act(player *apptest.Client, act string) *apptest.Response {
	return player.Post("/games/"+b.ID+"/"+act, nil)
}

// advance plays the first legal move so many times.
func (b *table) advance(plies int) *table {
	for range plies {
		b.Game = b.both.Play(b.Game, b.LegalMoves[0])
	}
	return b
}

// draw ends the game by agreement after a move each.
func (b *table) draw() *table {
	b.advance(2)
	b.act(b.white, "draw/offer").OK()
	b.act(b.black, "draw/accept").OK()
	return b
}

func orNone(text *string) string {
	if text == nil {
		return "none"
	}
	return *text
}

// wantGame checks the game's status, result, reason and whether it was rated.
func (b *table) wantGame(status, result, reason string, rated bool) {
	b.t.Helper()
	g := b.reload()
	got := []string{string(g.Status), orNone(g.Result), orNone(g.Reason)}
	if !slices.Equal(got, []string{status, result, reason}) || g.Rated != rated {
		b.t.Errorf("game %d is %v, rated %v; want %s %s %s, rated %v", g.Number, got, g.Rated, status, result, reason, rated)
	}
}

// wantMatch checks the match's status, winner, reason and number of games.
func (b *table) wantMatch(status, winner, reason string, games int) {
	b.t.Helper()
	m := b.site.Match(b.MatchID)
	got := []string{string(m.Status), orNone(m.Winner), orNone(m.Reason)}
	if !slices.Equal(got, []string{status, winner, reason}) || len(m.Games) != games {
		b.t.Errorf("the match is %v after %d games; want %s %s %s after %d", got, len(m.Games), status, winner, reason, games)
	}
}

// wantNotices checks the codes of a player's notices, newest first.
func (b *table) wantNotices(player *apptest.Client, want ...string) {
	b.t.Helper()
	var got []string
	for _, notice := range apptest.As[struct{ Notices []struct{ Code string } }](player.Get("/me/agenda").OK()).Notices {
		got = append(got, notice.Code)
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("%s has the notices %v, want %v", player.Username, got, want)
	}
}
