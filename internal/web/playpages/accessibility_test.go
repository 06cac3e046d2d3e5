package playpages_test

import (
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// busyClub fills a site so that every page has something on it. It returns a
// player, and the addresses of the pages by name.
func busyClub(t *testing.T) (*apptest.Client, map[string]string) {
	site := apptest.New(t, apptest.FakeTime)
	all := site.RegisterAll("demo-one", "demo-two", "demo-with-a-very-long-username-1")
	one, two, long := all["demo-one"], all["demo-two"], all["demo-with-a-very-long-username-1"]
	random := rand.New(rand.NewPCG(1, 2))
	finished := all.PlayOut(one.Challenge(long, apptest.JSON{"max_games": 1}), random)
	game := one.Challenge(two, apptest.JSON{"wins": 3, "clock": webtest.Clock(300, 3), "openings": []string{"A"}})
	for range 2 {
		game = site.Game(*all.PlayOut(game, random).Match.CurrentGame)
	}
	for game.Ply < 14 || all.Mover(game) != one {
		game = all.Play(game, game.LegalMoves[0])
	}
	two.Post("/games/"+game.ID+"/draw/offer", nil).OK()
	two.Post("/matches/"+game.MatchID+"/chat", apptest.JSON{"text": "Good luck!"})
	two.Post("/challenges", apptest.JSON{"rules": apptest.JSON{"variant": "english", "clock": webtest.Clock(180, 2)}})
	received := long.Post("/challenges", apptest.JSON{"opponent": one.Username}).String("id")
	sent := one.Post("/challenges", apptest.JSON{"unlisted": true}).String("id")
	return one, map[string]string{
		"home": "/", "lobby": "/play?min_rating=1", "games": "/games", "agenda": "/challenges",
		"new-challenge": "/challenges/new?opponent=demo-two&fen=W:W22:B1",
		"received":      "/challenges/" + received, "sent": "/challenges/" + sent,
		"game": "/games/" + game.ID, "finished": "/games/" + finished.ID, "match": "/matches/" + game.MatchID,
		"leaders": "/players", "players": "/players?list=all", "profile": "/players/demo-two",
		"report": "/players/demo-two/report", "account": "/account",
		"rules": "/rules/italian", "match-rules": "/rules/matches", "missing": "/nowhere",
	}
}

func TestAPlayersPagesOnAPhone(t *testing.T) {
	t.Parallel()
	player, pages := busyClub(t)
	phone := webtest.Browser(player).Phone().Language("it")
	for name, path := range pages {
		phone.Go(path).Audit()
		phone.Screenshot("phone-" + name)
	}
	// A toast that arrives late would take the tap meant for the button.
	phone.Go("/account").Wait(".toast:nth-child(2)")
	phone.Fill("#token-name", "Another")
	phone.Follow(`[action="/account/tokens"] > button`)
	phone.Audit()
}

func TestAStrangersPagesOnAPhone(t *testing.T) {
	t.Parallel()
	player, pages := busyClub(t)
	stranger := browsertest.New(t, player.Site.URL).Phone().Language("it")
	for _, path := range []string{"/", pages["sent"], "/register", "/login"} {
		stranger.Go(path).Audit()
	}
	stranger.Fill("#username", "nobody")
	stranger.Fill("#password", "mistaken")
	stranger.Follow("main form > button")
	stranger.Audit()
	stranger.Screenshot("phone-login")
}

func TestThePagesThatChangeOnADesktop(t *testing.T) {
	t.Parallel()
	player, pages := busyClub(t)
	desktop := webtest.Browser(player)
	for _, name := range []string{"lobby", "profile", "game"} {
		desktop.Go(pages[name]).Audit()
		desktop.Screenshot("desktop-" + name)
	}
	desktop.Click(".square.movable")
	desktop.Click("#resign summary")
	desktop.Audit()
	desktop.Theme("dark").Screenshot("desktop-game-dark")
}
