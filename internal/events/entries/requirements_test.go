package entries_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAnEventsRequirementsBindThoseWhoEnterByThemselves(t *testing.T) {
	type JSON = apptest.JSON
	site := apptest.New(t, apptest.FakeTime)
	p := site.RegisterAll("organiser", "veteran", "newcomer", "program")
	organiser, veteran := p["organiser"], p["veteran"]
	p["program"].Login().Do(http.MethodPut, "/me/bot", nil).Want(http.StatusNoContent)
	plan := JSON{"name": "Proven", "format": "round_robin", "requirements": JSON{"people_only": true, "min_rated_games": 1, "min_account_days": 1}}
	event := "/tournaments/" + organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")

	p["program"].Post(event+"/entries", nil).Refused(http.StatusForbidden, "people_only")
	veteran.Post(event+"/entries", nil).Refused(http.StatusForbidden, "too_few_rated_games")
	veteran.Post("/games/"+organiser.Challenge(veteran, JSON{}).ID+"/resign", nil).OK()
	veteran.Post(event+"/entries", nil).Refused(http.StatusForbidden, "account_too_new")
	site.Advance(24 * time.Hour)
	veteran.Post(event+"/entries", nil).Want(http.StatusCreated)
	webtest.As(p["newcomer"].Login()).Get(event).Says("People only · at least 1 rated game", "newcomer has played none")

	// The organiser may vouch for a person, but not for a program.
	organiser.Post(event+"/entrants", JSON{"username": "newcomer"}).Want(http.StatusCreated)
	for _, entrant := range []JSON{{"username": "program"}, {"username": "computer-1"}, {"level": 1}} {
		if code := organiser.Post(event+"/entrants", entrant).String("code"); code != "people_only" {
			t.Errorf("entering %v: %q", entrant, code)
		}
	}

	// An update keeps what it leaves out.
	delete(plan, "requirements")
	organiser.Do(http.MethodPut, event, plan).OK()
	p["program"].Post(event+"/entries", nil).Refused(http.StatusForbidden, "people_only")
	plan["requirements"] = JSON{}
	organiser.Do(http.MethodPut, event, plan).OK()
	p["program"].Post(event+"/entries", nil).Want(http.StatusCreated)
	plan["requirements"] = JSON{"people_only": true}
	organiser.Do(http.MethodPut, event, plan).Refused(http.StatusUnprocessableEntity, "program_entered")
}

func TestThePlansFormSetsRequirements(t *testing.T) {
	form := webtest.As(apptest.New(t).Register("organiser")).Get("/tournaments/new")
	page := form.Submit("/tournaments/new", "name", "Proven", "min_account_days", "3651").Want(http.StatusUnprocessableEntity)
	page.Submit("/tournaments/new", "min_account_days", "30").Says("An account at least 30 days old")
}

func TestATeamEventCanRequireOnlyPeople(t *testing.T) {
	type JSON = apptest.JSON
	p := apptest.New(t).RegisterAll("organiser", "program")
	organiser := p["organiser"]
	p["program"].Do(http.MethodPut, "/me/bot", nil).Want(http.StatusNoContent)
	plan := JSON{"name": "Teams", "format": "round_robin", "boards": 2, "requirements": JSON{"min_rated_games": 5}}
	organiser.Post("/tournaments", plan).Want(http.StatusUnprocessableEntity)
	plan["requirements"] = JSON{"people_only": true}
	event := "/tournaments/" + organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
	team := JSON{"name": "Mixed", "players": []JSON{{"username": "organiser"}, {"username": "program"}}}
	organiser.Post(event+"/teams", team).Refused(http.StatusConflict, "people_only")
	plan["requirements"] = JSON{}
	organiser.Do(http.MethodPut, event, plan).OK()
	organiser.Post(event+"/teams", team).Want(http.StatusCreated)
	plan["requirements"] = JSON{"people_only": true}
	organiser.Do(http.MethodPut, event, plan).Refused(http.StatusUnprocessableEntity, "program_entered")
}
