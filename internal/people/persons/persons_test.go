package persons_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

func wantFound(t *testing.T, c *apptest.Client, text, wanted string) {
	t.Helper()
	var names []string
	for _, found := range apptest.As[struct{ Items []persons.Found }](c.Get("/people?name=" + url.QueryEscape(text)).OK()).Items {
		if names = append(names, found.Name); found.Record != nil {
			names = append(names, "(kept)")
		}
	}
	if got := strings.Join(names, " "); got != wanted {
		t.Errorf("%q finds %q for %q, want %q", text, got, c.Username, wanted)
	}
}

func TestSearchFindsOnlyWhatItsReaderMayKnow(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		keeper, stranger, long := site.Register("keeper"), site.Stranger(), "a"+strings.Repeat("я", 20)
		club, _ := keeper.NewClub("Test club", "Nicolò D'Esempio", long)
		keeper.Post("/clubs/"+club+"/members", JSON{"name": "Test Minore", "birth_year": 2012, "card": "77001"}).Want(http.StatusCreated)
		hidden := keeper.Post("/tournaments", JSON{"name": "Test", "format": "round_robin", "over_the_board": true, "visibility": "private"}).String("id")
		keeper.Post("/tournaments/"+hidden+"/entrants", JSON{"name": "Test Privato"}).Want(http.StatusCreated)

		for _, text := range []string{"nicolo", "DESEMP", "esempio Nicolò"} {
			wantFound(t, stranger, text, "Nicolò D'Esempio")
		}
		for _, text := range []string{"", "%", "nicolo test", "minore", "privato", "77001"} {
			wantFound(t, stranger, text, "")
		}
		wantFound(t, stranger, long, long)
		wantFound(t, stranger, "test", "Test M.")
		wantFound(t, keeper, "minore", "Test M. (kept)")
		wantFound(t, keeper, "privato", "Test Privato (kept)")
		if got := keeper.Get("/me/people?name=77001").OK().String("items.0.record.name"); got != "Test Minore" {
			t.Errorf("the card finds %q", got)
		}

		site.Advance(365 * 24 * time.Hour)
		wantFound(t, stranger, "minore", "Test Minore")
	}, apptest.FakeTime)
}

func TestEditByTheKeeper(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		keeper := site.Register("keeper")
		_, people := keeper.NewClub("Test club", "Test A", "Test B")
		edit := func(handle string, body JSON) *apptest.Response {
			return keeper.Do(http.MethodPatch, "/players/"+handle, body)
		}
		version := edit(people[0], JSON{"card": "77001", "birth_year": 1980}).OK().Int("version")
		if record := edit(people[0], JSON{"name": " Test Nuovo ", "version": version}).OK(); record.String("card") != "77001" {
			t.Errorf("a field that was left out has changed: %s", record.Body)
		}
		wantFound(t, site.Stranger(), "nuovo", "Test Nuovo")
		edit(people[0], JSON{"name": "Test Late", "version": version}).Refused(http.StatusConflict, "record_changed")
		edit(people[0], JSON{"name": " "}).Refused(http.StatusUnprocessableEntity, "required")
		edit(people[0], JSON{"birth_year": 80}).Refused(http.StatusUnprocessableEntity, "out_of_range")
		edit(people[1], JSON{"card": "77001"}).Refused(http.StatusConflict, "card_of_another")
		if public := string(site.Stranger().Get("/players/" + people[0]).OK().Body); strings.Contains(public, "card") || strings.Contains(public, "birth") {
			t.Errorf("the profile tells too much: %s", public)
		}
	})
}

func TestAccountChoosesWhetherItsNameIsShown(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me, stranger := site.Register("someone").Login(), site.Stranger()
		edit := func(c *apptest.Client, body JSON) *apptest.Response {
			return c.Do(http.MethodPatch, "/players/someone", body)
		}
		edit(me, JSON{"shows_name": true}).Refused(http.StatusUnprocessableEntity, "required")
		edit(me, JSON{"name": "Test Vero"}).OK()
		wantFound(t, stranger, "vero", "")
		edit(me, JSON{"shows_name": true}).OK()
		wantFound(t, stranger, "vero", "Test Vero")
		edit(me, JSON{"shows_name": false}).OK()
		wantFound(t, stranger, "vero", "")
		edit(site.Admin("admin"), JSON{"shows_name": true}).Refused(http.StatusForbidden, "not_keeper")
		me.Do(http.MethodDelete, "/players/someone", nil).Refused(http.StatusConflict, "has_account")
	})
}
