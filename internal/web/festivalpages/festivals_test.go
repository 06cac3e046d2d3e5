package festivalpages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { browsertest.Main(m) }

const roster = "name,club,category,rating\nTest One,Forlì,,2100\nTest Two,Roma,,1900\nTest Three,Roma,,1500\n" +
	"Test Four,Roma,JUNIORES,1950\nTest Five,Roma,Juniores,\n"

// newFestival has the sections Assoluto, B and Juniores, whose ids it returns too.
func newFestival(me *apptest.Client) (path string, sections []string) {
	path = "/festivals/" + me.Post("/festivals", JSON{"name": "Test Festival"}).Want(201).String("id")
	for i, section := range []JSON{
		{"name": "Assoluto", "min_rating": 1800}, {"name": "B", "min_rating": 1000, "max_rating": 1799},
		{"name": "Juniores", "categories": []string{"Juniores"}},
	} {
		sections = append(sections, me.Post(path+"/sections", section).Want(201).String(fmt.Sprintf("sections.%d.id", i)))
	}
	return path, sections
}

func wantEntrants(t *testing.T, reader *apptest.Client, path, want string) {
	t.Helper()
	var got []string
	for _, section := range apptest.As[festivals.Festival](reader.Get(path).OK()).Sections {
		got = append(got, fmt.Sprint(section.Name, " ", section.Entrants))
	}
	if strings.Join(got, ", ") != want {
		t.Fatalf("the sections are %v, want %s", got, want)
	}
}

func TestARosterIsSplitAndAnEntrantMoved(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me := site.Register("arbiter")
		path, sections := newFestival(me)
		desk := webtest.As(me)
		importing := func(text string) error {
			_, err := site.Events.Festivals.ImportRoster(t.Context(), me.Actor(), strings.TrimPrefix(path, "/festivals/"), lists.RosterFile{Data: []byte(text)})
			return err
		}
		if err := importing(roster + "Test Six,Roma,,900"); err == nil || !strings.Contains(err.Error(), "Line 7: no section takes the rating") {
			t.Fatalf("a row without a section: %v", err)
		}
		wantEntrants(t, me, path, "Assoluto 0, B 0, Juniores 0")
		desk.Get(path+"/roster").Submit("/roster", "roster", roster).Says("Juniores: 2").Submit("/roster/import").Says("Test Five")
		wantEntrants(t, me, path, "Assoluto 2, B 1, Juniores 2")

		handle := me.Get("/tournaments/" + sections[1] + "/entries").String("items.0.player")
		me.Do("PATCH", "/tournaments/"+sections[1]+"/entries/"+handle, JSON{"club": "Test Club", "rating": 1555, "checked_in": true}).OK()
		me.Do("PATCH", "/tournaments/"+sections[1]+"/reception/"+handle, JSON{"paid": true}).Want(204)
		desk.Get(path+"/entrants").Submit("/move", "player", handle, "from", sections[1], "to", sections[0]).Says("Saved")
		wantEntrants(t, me, path, "Assoluto 3, B 0, Juniores 2")
		if me.Get("/tournaments/"+sections[0]+"/reception").Value("items.1.paid") != true {
			t.Error("the fee did not move with its payer")
		}
		moved := me.Get("/tournaments/" + sections[0] + "/entries/" + handle).OK()
		if got := fmt.Sprintln(moved.Value("club"), moved.Value("rating"), moved.Value("checked_in")); got != "Test Club 1555 true\n" {
			t.Errorf("the moved entry has %s", got)
		}
		if err := importing("name,club,rating\nTest Three,Roma,1500"); err == nil || !strings.Contains(err.Error(), "another section") {
			t.Errorf("the same person again: %v", err)
		}
		me.Post(path+"/moves", JSON{"player": handle, "from": sections[0], "to": sections[0]}).Refused(409, "in_that_section")
		me.Post("/tournaments/"+sections[0]+"/start", nil).OK()
		me.Post(path+"/moves", JSON{"player": handle, "from": sections[0], "to": sections[1]}).Refused(409, "section_started")
		desk.Get(path+"/desk").Says("1 result is missing", "Round 1")
		desk.Get(path + "/sections").Says("Assoluto")
	})
}

func TestItsOrganisersRunEverySectionAndOutsidersSeeNoPrivateOne(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		me, deputy := site.Register("arbiter"), site.Register("deputy")
		path := "/festivals/" + me.Post("/festivals", JSON{"name": "Test Festival"}).Want(201).String("id")
		hidden := me.Post("/tournaments", JSON{"name": "Hidden", "format": "round_robin", "visibility": "private"}).Want(201).String("id")
		event := "/tournaments/" + hidden
		me.Do("PUT", path+"/sections/"+hidden, nil).OK()
		wantEntrants(t, deputy, path, "")
		webtest.Stranger(site).Get(path).Says("Test Festival").Lacks("Hidden")
		webtest.Stranger(site).Get("/festivals").Says("Festivals").Lacks("Test Festival")

		webtest.As(me).Get(path+"/settings").Submit("/organisers", "username", "deputy").Says("deputy")
		wantEntrants(t, deputy, path, "Hidden 0")
		deputy.Do("PUT", event+"/prizes", JSON{"prizes": []JSON{{"name": "Cup"}}}).OK()
		webtest.As(deputy).Get(event + "/desk/settings").Says("Organiser of the festival")
		deputy.Do("DELETE", path, nil).Refused(403, "not_festival_owner")
		theirs := deputy.Post("/tournaments", JSON{"name": "Theirs", "format": "round_robin"}).Want(201).String("id")
		me.Do("PUT", path+"/sections/"+theirs, nil).Refused(403, "not_section_owner")

		me.Do("DELETE", path+"/organisers/deputy", nil).Want(204)
		deputy.Get(event).Want(404)
		me.Do("DELETE", event, nil).Want(204)
		wantEntrants(t, me, path, "")
	})
}

func TestThePagesFitAPhone(t *testing.T) {
	site := apptest.New(t)
	me := site.Register("arbiter")
	path, sections := newFestival(me)
	page := webtest.Browser(me).Phone().Language("it")
	look := func(address string) {
		page.Go(address).WaitUntil("document.documentElement.scrollWidth <= 360")
		page.WaitUntil("[...document.querySelectorAll('.tabs [aria-current]')].every(tab => tab.getBoundingClientRect().right <= 361)")
		page.Screenshot("festival-" + address[strings.LastIndex(address, "/")+1:])
	}
	webtest.As(me).Get(path+"/roster").Submit("/roster", "roster", roster).Submit("/roster/import")
	look(path + "/entrants")
	event := "/tournaments/" + sections[0]
	me.Do("PUT", event+"/prizes", JSON{"prizes": []JSON{{"name": "Primo assoluto", "amount": 150}, {"name": "Coppa", "category": "Juniores"}}}).OK()
	(&webtest.Event{ID: sections[0], Organiser: me}).Start().PlayRounds(1)
	for _, address := range []string{path, path + "/desk", path + "/sections", event + "/standings", event + "/prizes", event + "/desk/settings"} {
		look(address)
	}
	page.Go(event + "/desk/prizes").Screenshot("festival-prize-editor")
	page.Audit()
}
