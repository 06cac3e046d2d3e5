package following_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/following"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func follow(c *apptest.Client, what string) *apptest.Response {
	return c.Do(http.MethodPut, "/me/following/"+what, nil)
}

// wantListed writes a star after whoever is online.
func wantListed(t *testing.T, c *apptest.Client, list, want string) {
	t.Helper()
	var names []string
	for _, contact := range apptest.As[paging.List[following.Contact]](c.Get("/me/following/" + list).OK()).Items {
		names = append(names, contact.Player.Username+map[bool]string{true: "*"}[contact.Online])
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("%s's %s: %q, want %q", c.Username, list, got, want)
	}
}

func arrive(clients ...*apptest.Client) {
	site := clients[0].Site
	for _, c := range clients {
		site.T.Cleanup(site.Presence.Connect(c.ID))
	}
	site.Settle()
}

func TestAFollowerSeesWhoIsThereToBeChallenged(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("fan", "away", "star", "member", "asking", "unknown")
		fan := p["fan"]
		club, _ := p["member"].NewClub("Test club")
		p["member"].JoinClub(club, fan, p["star"])
		p["asking"].Post("/clubs/"+club+"/join", apptest.JSON{}).OK()
		for _, what := range []string{"players/away", "players/STAR", "players/star", "clubs/" + club, "clubs/" + club} {
			follow(fan, what).Want(http.StatusNoContent)
		}
		arrive(fan, p["star"], p["member"], p["asking"], p["unknown"])
		wantListed(t, fan, "players", "star* away")
		wantListed(t, fan, "online", "star* member*")
		wantListed(t, p["star"], "players", "")
		if own := fan.Get("/me/export").OK(); own.Len("following.players") != 2 || own.String("following.clubs.0") != club {
			t.Errorf("the download has %v", own.Value("following"))
		}

		p["star"].Do(http.MethodPut, "/me/blocks/fan", nil).Want(http.StatusNoContent)
		wantListed(t, fan, "players", "away")
		wantListed(t, fan, "online", "member*")
		follow(fan, "players/star").Refused(http.StatusForbidden, "cannot_follow")
		p["away"].Post("/me/delete", apptest.JSON{"password": apptest.Password}).Want(http.StatusNoContent)
		wantListed(t, fan, "players", "")
		fan.Do(http.MethodDelete, "/me/following/clubs/"+club, nil).Want(http.StatusNoContent)
		wantListed(t, fan, "online", "")

		closing, _ := p["unknown"].NewClub("Closing")
		follow(fan, "clubs/"+closing).Want(http.StatusNoContent)
		p["unknown"].Do(http.MethodDelete, "/clubs/"+closing, nil).Want(http.StatusNoContent)
		if clubs := fan.Get("/me/following/clubs").OK(); clubs.Len("items") != 0 {
			t.Errorf("still following %s", clubs.Body)
		}
	})
}

func TestOneFollowsOnlyWhomOneCouldPlay(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		teacher, outsider := site.Register("teacher"), site.Register("outsider")
		school, people := teacher.NewClub("Test school", "Test Person")
		other, _ := outsider.NewClub("Other club")
		pupil := teacher.Pupil(school, "Test Pupil")
		follow(outsider, "players/outsider").Refused(http.StatusUnprocessableEntity, "yourself")
		follow(outsider, "players/nobody").Want(http.StatusNotFound)
		follow(outsider, "clubs/none").Want(http.StatusNotFound)
		for _, handle := range []string{"computer-1", people[0], site.Visitor().Username, pupil.Username} {
			follow(outsider, "players/"+handle).Want(http.StatusForbidden)
		}
		follow(pupil, "players/outsider").Want(http.StatusForbidden)
		follow(pupil, "clubs/"+other).Want(http.StatusForbidden)
		for _, c := range []*apptest.Client{pupil, teacher, outsider} {
			follow(c, "clubs/"+school).Want(http.StatusNoContent)
		}
		arrive(pupil, teacher)
		wantListed(t, outsider, "online", "teacher*")
		wantListed(t, teacher, "online", pupil.Username+"*")
	})
}

func TestTheQuotaOfClubs(t *testing.T) {
	site := apptest.New(t, apptest.Limited)
	fan := site.Register("fan")
	for i := range 21 {
		club := &storage.Club{ID: fmt.Sprint("club-", i), Name: fmt.Sprint("Club ", i), Search: fmt.Sprint(i), FounderID: fan.ID}
		if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return tx.Insert(club) }); err != nil {
			t.Fatal(err)
		}
		if answer := follow(fan, "clubs/"+club.ID); (answer.Status == http.StatusNoContent) != (i < 20) {
			t.Fatalf("club %d: %d %s", i+1, answer.Status, answer.Body)
		}
	}
}

func TestFollowingSeeingArriveAndChallengingOnAPhone(t *testing.T) {
	site := apptest.New(t)
	p := site.RegisterAll("fan", "a_player_with_a_very_long_name", "officer")
	star := p["a_player_with_a_very_long_name"]
	club, _ := p["officer"].NewClub("Circolo di prova")
	p["officer"].Post("/tournaments", apptest.JSON{"name": "Sociale", "format": "round_robin", "club_id": club}).Want(http.StatusCreated)

	page := webtest.Browser(p["fan"]).Phone().Language("it").Go("/players/" + star.Username)
	page.Follow(`[action$="/follow"] button`)
	page.WaitText(`[action$="/follow"]`, "Smetti di seguire")
	page.Screenshot("followed-player")
	page.Go("/clubs/" + club).Follow("#follow button")
	page.Screenshot("followed-club")
	page.Go("/following/clubs").WaitText("main", "Sociale")
	page.Screenshot("following-clubs")
	page.Go("/following").WaitText("#contacts", "Non è in linea nessuno")
	arrive(star, p["officer"])
	page.WaitText("#contacts", "di un circolo che segui")
	page.Screenshot("following-online")
	page.Audit()
	page.Go("/following/players").Screenshot("following-players")
	page.Go("/play").Screenshot("following-lobby")
	page.Follow(`#contacts a[href$="=` + star.Username + `"]`)
	page.Follow(".challenge-form button.primary")
	if agenda := star.Get("/me/agenda").OK(); !strings.Contains(string(agenda.Body), `"challenger":"fan"`) {
		t.Errorf("no challenge has come: %s", agenda.Body)
	}
	page.Go("/following/players").Follow("#contacts form button")
	page.WaitText("#contacts", "Non segui ancora nessuno")
}
