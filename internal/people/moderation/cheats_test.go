package moderation_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

const cheating = "/admin/players/cheat/cheating"

// beat returns the points that the loser lost.
func beat(winner, loser *apptest.Client, rules apptest.JSON) int {
	game := winner.Challenge(loser, rules)
	loser.Post("/games/"+game.ID+"/resign", nil).OK()
	if game = winner.Site.Game(game.ID); game.WhitePlayer.RatingGain == nil {
		return 0
	}
	return -min(*game.WhitePlayer.RatingGain, *game.BlackPlayer.RatingGain)
}

func ratingOf(c *apptest.Client) int {
	return c.Get("/players/" + c.Username).OK().Int("ratings.0.rating")
}

func TestVictimsGetBackWhatTheyLostOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("cheat", "victim", "early", "winner", "accomplice")
		cheat, victim, rated := p["cheat"], p["victim"], apptest.JSON{}
		early := beat(cheat, p["early"], rated)
		site.Advance(72 * time.Hour)
		owed := beat(cheat, victim, rated) + beat(cheat, victim, rated)
		beat(cheat, victim, apptest.JSON{"rated": false})
		beat(p["winner"], victim, rated)
		beat(p["winner"], cheat, rated)
		beat(cheat, p["accomplice"], rated)
		before := map[string]int{}
		for name, c := range p {
			before[name] = ratingOf(c)
		}

		admin := site.Admin("admin").Login()
		admin.Post(cheating+"/refunds", nil).Refused(http.StatusConflict, "not_marked_as_cheat")
		admin.Do(http.MethodPut, cheating, apptest.JSON{"reason": ""}).Want(http.StatusUnprocessableEntity)
		admin.Do(http.MethodPut, cheating, apptest.JSON{"reason": "Engine.", "days": 3651}).Want(http.StatusUnprocessableEntity)
		for _, path := range []string{cheating, "/admin/players/accomplice/cheating"} {
			admin.Do(http.MethodPut, path, apptest.JSON{"reason": "Engine.", "days": 2}).Want(http.StatusNoContent)
		}
		if mark := admin.Get(cheating).OK(); mark.Int("points") != owed || mark.Len("items") != 1 || mark.Int("items.0.games") != 2 ||
			ratingOf(victim) != before["victim"] {
			t.Errorf("want %d points owed, and none given yet: %s", owed, mark.Body)
		}
		var given atomic.Int64
		var clicks sync.WaitGroup
		for range 4 {
			clicks.Go(func() { given.Add(int64(admin.Post(cheating+"/refunds", nil).OK().Int("points"))) })
		}
		clicks.Wait()
		before["victim"] += owed
		for name, c := range p {
			if got := ratingOf(c); got != before[name] || given.Load() != int64(owed) {
				t.Errorf("%s has %d, want %d; %d of %d points were given", name, got, before[name], given.Load(), owed)
			}
		}

		const history = "/players/victim/ratings?variant=italian"
		own, public := victim.Get(history).OK(), p["winner"].Get(history).OK()
		if own.Int("items.0.refund")+own.Int("items.1.refund") != owed || own.Int("items.0.rating") != before["victim"] || public.Len("items") != 3 {
			t.Errorf("the victim's history is %s, and to others %s", own.Body, public.Body)
		}
		agenda := victim.Get("/me/agenda").OK()
		if agenda.Len("notices") != 1 || agenda.String("notices.0.link") != "/players/victim" || victim.Login().Get("/me/export").OK().Len("rating_refunds") != 2 {
			t.Errorf("the agenda is %s, or the download lacks the refunds", agenda.Body)
		}
		webtest.Stranger(site).Get("/players/victim").Says().Lacks("given back")

		// A mark that is taken back and made again, for longer, owes only what is new.
		admin.Do(http.MethodDelete, cheating, nil).Want(http.StatusNoContent)
		if mark := admin.Get(cheating).OK(); mark.Value("marked_at") != nil {
			t.Errorf("still marked: %s", mark.Body)
		}
		admin.Do(http.MethodPut, cheating, apptest.JSON{"reason": "From the start."}).Want(http.StatusNoContent)
		if again := admin.Post(cheating+"/refunds", nil).OK(); again.Int("points") != early || ratingOf(p["early"]) != 1500 {
			t.Errorf("want %d more points: %s", early, again.Body)
		}
		if log := webtest.As(admin).Get("/admin/log").Says("Marked as a cheat", "From the start.", "taken back"); strings.Count(log.Text, "Points given back") != 2 {
			t.Errorf("the log says %s", log.Text)
		}
	}, apptest.FakeTime)
}
