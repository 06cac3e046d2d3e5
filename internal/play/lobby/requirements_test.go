package lobby_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAChallengeIsOnlyForThoseWhoMeetItsRequirements(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("author", "other", "program")
		author, other, program := p["author"], p["other"], p["program"]
		program.Login().Do(http.MethodPut, "/me/bot", nil).Want(http.StatusNoContent)
		required := JSON{"people_only": true, "min_rated_games": 1, "min_account_days": 2}
		challenge := offer(author, JSON{"requirements": required, "rules": JSON{"rated": false}})
		refused := func(c *apptest.Client, code string) {
			t.Helper()
			c.Post(challenge+"/accept", nil).Refused(http.StatusForbidden, code)
			if listed := c.Get("/challenges").OK(); listed.Len("items") != 0 {
				t.Errorf("%s is offered %s", c.Username, listed.Body)
			}
		}
		refused(program, "people_only")
		refused(site.Visitor(), "too_few_rated_games")
		webtest.Stranger(site).Get(challenge).Says("at least 1 rated game", "Log in").Lacks("Accept")
		for _, rated := range []bool{false, true} {
			refused(other, "too_few_rated_games")
			other.Post("/games/"+program.Challenge(other, JSON{"rated": rated}).ID+"/resign", nil).OK()
		}
		site.Advance(48*time.Hour - time.Second)
		refused(other, "account_too_new")
		webtest.As(other.Login()).Get(challenge).Says("An account at least 2 days old is required").Lacks("Accept")
		author.Post("/challenges", JSON{"opponent": "other", "requirements": required}).Refused(http.StatusForbidden, "account_too_new")
		author.Post("/challenges", JSON{"opponent": "computer-1", "requirements": required}).Refused(http.StatusForbidden, "people_only")
		site.Advance(time.Second)
		for _, c := range []*apptest.Client{author, other} {
			if listed := c.Get("/challenges").OK(); listed.Int("items.0.requirements.min_account_days") != 2 {
				t.Errorf("%s is offered %s", c.Username, listed.Body)
			}
		}
		other.Post(challenge+"/accept", nil).OK()
	}, apptest.FakeTime)
}

func TestTheFormOfAChallengeTakesRequirements(t *testing.T) {
	form := webtest.As(apptest.New(t).Register("author")).Get("/challenges/new")
	for typed, message := range map[string]string{"-1": "", "10001": "10", "ten": "number"} {
		page := form.Submit("/challenges/new", "min_rated_games", typed).Want(http.StatusUnprocessableEntity, message)
		if _, kept := page.Form("/challenges/new"); kept.Get("min_rated_games") != typed {
			t.Errorf("%q comes back as %q", typed, kept.Get("min_rated_games"))
		}
	}
	form.Submit("/challenges/new", "people_only", "on", "min_rated_games", " 10 ").Says("people only · at least 10 rated games")
}
