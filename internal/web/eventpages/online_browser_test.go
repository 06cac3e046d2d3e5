package eventpages_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// One player creates the knockout and plays in a browser, a spectator's phone
// follows it without reloading, and the other three use the API.
func TestOnlineKnockout(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("tester-a", "tester-b", "tester-c", "tester-d")
	player := webtest.Browser(people["tester-a"]).Zone("Europe/Rome").Go("/tournaments")
	player.Follow(`a[href="/tournaments/new"]`)
	player.Fill("#name", "Test Cup")
	player.Fill("#starts_at", "2030-03-01T21:00")
	player.Follow("#save")
	path := player.Path()
	event := &webtest.Event{ID: strings.TrimPrefix(path, "/tournaments/"), Path: path, Organiser: people["tester-a"]}

	spectator := browsertest.New(t, site.URL).Phone().Zone("Europe/London").Go(path)
	spectator.WaitText(".event-start", "20:00")
	player.Follow(`form[action$="/enter"] .button`)
	event.Enter(people["tester-b"], people["tester-c"], people["tester-d"])
	spectator.WaitText("#entrants", "tester-d")
	player.Follow("#to-desk")
	player.Click(`form[action$="/start"] .button`)

	// The player is taken to each game, and the opponent resigns after one move each.
	win := func(p events.Pairing) {
		game := site.Game(*site.Match(p.MatchID).CurrentGame)
		player.WaitPath("/games/" + game.ID)
		if people.Mover(game).Username != "tester-a" {
			game = people.Play(game, game.LegalMoves[0])
		}
		player.Move(game.LegalMoves[0])
		site.Eventually("the move arrives", func() bool { return site.Game(game.ID).Ply > game.Ply })
		people[p.Second.Username].Post("/games/"+game.ID+"/resign", nil).OK()
		site.Settle()
	}
	spectator.Wait(".bracket li.active")
	semiFinals := event.Open()
	win(semiFinals[0])
	spectator.WaitText(".bracket .won", "tester-a")
	player.Go(path+"/boards").WaitText(".event-boards", "tester-b")

	other, random := semiFinals[1].MatchID, rand.New(rand.NewPCG(1, 2))
	game := site.Game(*site.Match(other).CurrentGame)
	var before string
	player.Eval(`document.querySelector('.event-boards .diagram').ariaLabel`, &before)
	people.Play(game, game.LegalMoves[0])
	player.WaitUntil("document.querySelector('.event-boards .diagram').ariaLabel !== `" + before + "`")
	for current := site.Match(other).CurrentGame; current != nil; current = site.Match(other).CurrentGame {
		people.PlayOut(site.Game(*current), random)
	}
	site.Settle()
	win(event.Open()[0])
	spectator.WaitText(".place-1", "tester-a")
	spectator.WaitText(".bracket-champion", "tester-a")
}
