package seasonpages_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestASecretaryKeepsASeries(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	officer := site.Register("officer")
	club, m := officer.NewClub("Test Club", "Member A", "Member B")
	played := officer.Evening(JSON{"club_id": club}, m...)
	visitor := webtest.As(officer)

	form := visitor.Get("/series/new?club=" + club)
	form.Submit("/series", "name", "Winter", "points_by_place", "10 six").Want(422, "“six” is not a number", "Test Club")
	form.Submit("/series", "name", "Winter", "points_by_place", "10 7,5", "best", "1").Want(200, "The series is ready")
	id := officer.Get("/series?club_id=" + club).String("items.0.id")
	path := "/series/" + id
	visitor.Get(path+"/events").Submit(path+"/events", "tournament", played, "weight", "0").Want(422, "above 0")
	visitor.Get(path+"/events").Submit(path+"/events", "tournament", played, "weight", "1,5").Want(200)
	officer.Evening(JSON{"club_id": club, "series_id": id}, m[1], m[0])
	site.Settle()

	stranger := webtest.Stranger(site)
	stranger.Get(path).Want(200, "11.25 · 1 dropped").Lacks("Edit the series")
	stranger.Get(path+"/players/"+m[1]).Want(200, "7.5 × 1.5", "Rank 2", "dropped")
	stranger.Get("/tournaments/"+played).Want(200, "Counts for", "Winter")
	stranger.Get("/clubs/"+club).Want(200, "Winter", "Club rating")
	stranger.Get("/players/"+m[0]).Want(200, "Club rating", "1 win")

	visitor.Get("/tournaments/new?series="+id+"&club="+club).Submit("/tournaments/new", "name", "Next", "seed_by_club_rating", "on").Want(200, "Winter", "Club rating")
	visitor.Get("/tournaments/"+played+"/desk/settings").Submit(played+"/remove").Want(200, "no longer counts")
	stranger.Get("/tournaments/" + played).Lacks("Winter")

	stale := visitor.Get(path + "/edit")
	for typed, want := range map[string]string{"10, 7.5, 5": "[10 7.5 5]", "10;7,5;5": "[10 7.5 5]", "10,6,3": "[10 6 3]", "9\r\n4\r\n": "[9 4]"} {
		visitor.Get(path+"/edit").Submit("/edit", "points_by_place", typed).Want(200)
		if got := fmt.Sprint(officer.Get(path).Value("points_by_place")); got != want {
			t.Errorf("%q was read as %s", typed, got)
		}
	}
	if _, kept := stale.Submit("/edit", "name", "Mine").Want(409, "changed this series").Form("/edit"); kept.Get("name") != "Mine" {
		t.Errorf("the refused form holds %v", kept)
	}
	visitor.Get(path+"/edit").Submit("/delete").Want(200, "has been deleted")
	stranger.Get(path).Want(404)
}

func TestThePagesOnAPhone(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	officer := site.Register("officer")
	club, m := officer.NewClub("Circolo di prova", "Socio di prova dal nome molto lungo", "Socio B", "Socio C")
	m = append(m, officer.Post("/clubs/"+club+"/members", JSON{"name": "Socio D", "category": "Juniores"}).String("player"))
	id := officer.Post("/series", JSON{"name": "Stagione di prova", "club_id": club, "preset": "coppa_italia", "best": 2}).Want(201).String("id")
	for i := range 3 {
		event := officer.Evening(JSON{"club_id": club, "name": fmt.Sprint("Serata ", i+1)}, m[i:]...)
		officer.Do(http.MethodPut, "/series/"+id+"/events/"+event, JSON{"weight": 1 + i}).OK()
	}
	officer.InRoom(JSON{"club_id": club}, m...)
	site.Settle()

	p := webtest.Browser(officer).Phone().Language("it")
	for name, path := range map[string]string{
		"series": "/series/" + id, "series-player": "/series/" + id + "/players/" + m[2], "series-events": "/series/" + id + "/events",
		"series-form": "/series/" + id + "/edit", "club-ratings": "/clubs/" + club + "/ratings", "club-rating-graph": "/players/" + m[2],
	} {
		p.Go(path).Audit()
		p.Screenshot(name)
	}
	p.Desktop().Go("/series/" + id).Screenshot("series-desktop")
}
