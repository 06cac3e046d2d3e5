package personpages_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

// newClub has a person who has won an evening, their duplicate, and their rival.
func newClub(t *testing.T) (keeper *apptest.Client, person, duplicate, rival string) {
	keeper = apptest.New(t).Register("keeper")
	club, people := keeper.NewClub("Circolo di Prova", "Test Rivale", "Test Terzo")
	add := func(details JSON) string {
		return keeper.Post("/clubs/"+club+"/members", details).Want(http.StatusCreated).String("player")
	}
	person = add(JSON{"name": "Test <b>Esempiò", "card": "card-77001", "birth_year": 1980, "category": "Regionale", "rating": 1800})
	keeper.Evening(JSON{"name": "Serata di prova", "club_id": club}, person, people[0], people[1])
	return keeper, person, add(JSON{"name": "Tset Esempio", "category": "Nazionale"}), people[0]
}

func TestStrangerFindsAPersonAndReadsOnlyTheirResults(t *testing.T) {
	t.Parallel()
	keeper, person, _, _ := newClub(t)
	stranger := webtest.Stranger(keeper.Site)
	stranger.Get("/players?list=all&name=esempio").Says("Esempiò", "Circolo di Prova").Lacks("card-77001")
	stranger.Get("/players/"+person).Says("Serata di prova", "1 of 3", "Test Rivale").Lacks("card-77001").Lacks("Edit the record")
}

func TestKeeperCorrectsMergesAndErases(t *testing.T) {
	t.Parallel()
	keeper, person, duplicate, rival := newClub(t)
	visitor, path := webtest.As(keeper), "/players/"+person
	visitor.Get("/people?name=card-77001").Says("Esempiò").Lacks("Rivale")
	first, second := visitor.Get(path+"/record"), visitor.Get(path+"/record")
	first.Submit("/record", "name", "Test Corretto").Says("The record is saved.", "Test Corretto")
	second.Submit("/record", "category", "Other").Want(http.StatusConflict, "has changed meanwhile")

	visitor.Get(path + "/merge?into=" + rival).Says("Both are in “Serata di prova”")
	visitor.Get(path+"/merge?into="+duplicate).Says("1 tournament").Submit("/merge").Says("Tset Esempio", "Serata di prova")
	visitor.Get("/players/" + duplicate + "/erase").Submit("/erase").Says("has been erased").Lacks("Esempio")
	visitor.Get("/players/"+duplicate).Says("N.N.", "Erased", "1 of 3")
}

func TestNewcomerRegistersAndClaims(t *testing.T) {
	t.Parallel()
	keeper, person, _, _ := newClub(t)
	link := regexp.MustCompile(`/claim\?code=[\w-]+`).FindString(webtest.As(keeper).Get("/players/" + person + "/record").Submit("/claim-link").HTML)
	visitor := webtest.Stranger(keeper.Site)
	register := regexp.MustCompile(`/register\?next=[^"]+`).FindString(visitor.Get(link).Lacks("Esempiò").HTML)
	visitor.Get(register).Submit("/register", "username", "newcomer", "password", apptest.Password).
		Says("Esempiò").Submit("/claim").Says("The results are now yours.", "Esempiò", "Serata di prova")
	visitor.Get(link).Says("This link has been used")
	visitor.Get("/account").Submit("/record", "shows_name", "").Says("Serata di prova").Lacks("Esempiò")
}

func TestDeskOffersKnownPeople(t *testing.T) {
	t.Parallel()
	keeper, _, _, rival := newClub(t)
	id := keeper.Post("/tournaments", JSON{"name": "Next", "format": "round_robin", "over_the_board": true}).String("id")
	desk := webtest.As(keeper).Get("/tournaments/" + id + "/desk/entrants").Says("Circolo di Prova · card-77001 · 1980")
	desk.Submit("/desk/entrants", "name", "Rivale Test").Want(http.StatusConflict, "Someone of this name is on record").
		Submit("/desk/entrants", "known", rival)
	if got := keeper.Get("/tournaments/" + id + "/standings").OK().String("items.0.player"); got != rival {
		t.Errorf("the entrant is %q, want %q", got, rival)
	}
}

func TestPagesOnAPhone(t *testing.T) {
	t.Parallel()
	keeper, person, duplicate, _ := newClub(t)
	page, path := webtest.Browser(keeper).Phone().Language("it"), "/players/"+person
	id := keeper.Post("/tournaments", JSON{"name": "Next", "format": "round_robin", "over_the_board": true}).String("id")
	for name, path := range map[string]string{
		"profile": path, "record": path + "/record", "merge": path + "/merge?into=" + duplicate, "erase": path + "/erase",
		"people": "/people", "desk": "/tournaments/" + id + "/desk/entrants",
		"claim": keeper.Post(path+"/claim-link", nil).Want(http.StatusCreated).String("path"),
	} {
		page.Go(path).Eval(`document.querySelectorAll("main .disclosure").forEach((d) => { d.open = true; })`, nil)
		page.Audit()
		page.Screenshot("person-" + name)
	}
}
