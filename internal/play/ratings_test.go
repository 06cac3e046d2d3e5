package play_test

import (
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestARatedGameCountsOnceInItsVariant(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, winner, loser := pair(site)
		game := winner.Challenge(loser, JSON{"variant": "english"})
		var racing sync.WaitGroup
		for range 6 {
			racing.Go(func() { loser.Post("/games/"+game.ID+"/resign", nil) })
		}
		racing.Wait()
		loser.Post("/games/"+winner.Challenge(loser, JSON{"rated": false}).ID+"/resign", nil).OK()

		anyone := site.Stranger()
		// Glicko-2 moves two newcomers by 162 points.
		for player, want := range map[*apptest.Client]int{winner: 1662, loser: 1338} {
			path := "/players/" + player.Username
			profile, history := anyone.Get(path).OK(), anyone.Get(path+"/ratings?variant=english").OK()
			if profile.Len("ratings") != 1 || profile.Int("ratings.0.rating") != want || profile.Value("ratings.0.provisional") != true ||
				history.Len("items") != 1 || history.Int("items.0.rating") != want {
				t.Errorf("%s\n%s", profile.Body, history.Body)
			}
		}
		if seat := site.Game(game.ID).WhitePlayer; seat.Rating != 1500 || max(*seat.RatingGain, -*seat.RatingGain) != 162 {
			t.Errorf("seat %+v", seat)
		}
		if rivals := anyone.Get("/players/test-two/rivals?against=test-one").OK(); rivals.Int("items.0.losses") != 2 {
			t.Errorf("head to head %s", rivals.Body)
		}
		if anyone.Get("/players/test-one/games").Len("items") != 2 || anyone.Get("/players/test-one/matches").Len("items") != 2 {
			t.Error("the history is not two games in two matches")
		}
		everyone := anyone.Get("/leaderboards/english?provisional=true").OK()
		if anyone.Get("/leaderboards/english").Len("items") != 0 || everyone.String("items.0.player.username") != winner.Username ||
			everyone.Int("items.1.rank") != 2 {
			t.Errorf("leaderboard %s", everyone.Body)
		}
	})
}

func TestGamesThatEndTogetherAreAllRated(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		var racing sync.WaitGroup
		for i := range 10 {
			game, loser := one.Challenge(two, JSON{}), []*apptest.Client{one, two}[i%2]
			racing.Go(func() { loser.Post("/games/"+game.ID+"/resign", nil) })
		}
		racing.Wait()
		if profile := one.Get("/players/test-one"); profile.Int("ratings.0.wins") != 5 || profile.Int("ratings.0.losses") != 5 {
			t.Errorf("profile %s", profile.Body)
		}
	})
}

func TestARatingMovesFurtherAfterALongRest(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	afterTwoWins := func(name string, rest time.Duration) int {
		winner, loser := site.Register(name), site.Register(name+"-rival")
		for range 2 {
			loser.Post("/games/"+winner.Challenge(loser, JSON{}).ID+"/resign", nil).OK()
			site.Advance(rest)
		}
		return winner.Get("/players/" + name).OK().Int("ratings.0.rating")
	}
	if busy, rested := afterTwoWins("test-busy", 0), afterTwoWins("test-rested", 2*365*24*time.Hour); rested <= busy {
		t.Errorf("two wins give %d at once, and %d two years apart", busy, rested)
	}
}
