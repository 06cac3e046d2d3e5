package browser

import (
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/internal/apptest"
	"github.com/damiera/damiera/internal/browsertest"
	"github.com/damiera/damiera/internal/webtest"
)

// busyClub fills a site so that every page has something on it. It returns a
// player, and the addresses of the pages by name.
func busyClub(site *apptest.Site) (*apptest.Client, map[string]string) {
	all := site.RegisterAll("demo-one", "demo-two", "demo-with-a-very-long-username-1")
	one, two, long := all["demo-one"], all["demo-two"], all["demo-with-a-very-long-username-1"]
	random := rand.New(rand.NewPCG(1, 2))
	finished := all.PlayOut(one.Challenge(long, apptest.JSON{"max_games": 1}), random)
	game := one.Challenge(two, apptest.JSON{"wins": 3, "clock": clock(300, 3), "openings": []string{"A"}})
	for range 2 {
		game = site.Game(*all.PlayOut(game, random).Match.CurrentGame)
	}
	for game.Ply < 14 || all.Mover(game) != one {
		game = all.Play(game, game.LegalMoves[0])
	}
	two.Post("/games/"+game.ID+"/draw/offer", nil).OK()
	two.Post("/matches/"+game.MatchID+"/chat", apptest.JSON{"text": "Good luck!"})
	two.Post("/challenges", apptest.JSON{"rules": apptest.JSON{"variant": "english", "clock": clock(180, 2)}})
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

func TestEveryPageIsAccessibleAndFitsAPhone(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	player, pages := busyClub(site)
	phone := webtest.Browser(player).Phone().Language("it")
	for name, path := range pages {
		phone.Go(path).Audit()
		phone.Screenshot("phone-" + name)
	}
	phone.Go("/account").Fill("#token-name", "Another")
	phone.Follow(`[action="/account/tokens"] > button`)
	phone.Audit()

	stranger := browsertest.New(t, site.URL).Phone().Language("it")
	for _, path := range []string{"/", pages["sent"], "/register", "/login"} {
		stranger.Go(path).Audit()
	}
	stranger.Fill("#username", "nobody")
	stranger.Fill("#password", "mistaken")
	stranger.Follow("main form > button")
	stranger.Audit()
	stranger.Screenshot("phone-login")

	// These change their layout with the width.
	phone.Desktop().Language("en")
	for _, name := range []string{"home", "lobby", "game", "finished", "profile"} {
		phone.Go(pages[name]).Audit()
		phone.Screenshot("desktop-" + name)
	}
	phone.Theme("dark").Go(pages["game"]).Screenshot("desktop-game-dark")
}
