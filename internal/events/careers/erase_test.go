package careers_test

import (
	"encoding/hex"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// tablesWith names those that hold any of some words, as text or as bytes.
func tablesWith(site *apptest.Site, words ...string) string {
	var found []string
	for name, rows := range dbtest.Contents(site.T, site.Config.Storage.Location) {
		all := strings.ToLower(strings.Join(rows, "\n"))
		if slices.ContainsFunc(words, func(word string) bool {
			return strings.Contains(all, word) || strings.Contains(all, hex.EncodeToString([]byte(word)))
		}) {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return strings.Join(found, " ")
}

func TestErasedNameIsNowhereInTheDatabase(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		const name = "Zyxwin Qvortrùp"
		person := k.member(JSON{"name": name, "card": "card-7700123", "category": "Rarecategory", "birth_year": 1980})
		k.Site.Register("rival")
		k.Do(http.MethodPatch, "/clubs/"+k.club, JSON{"description": "Founded by " + name}).OK()
		series := k.Post("/series", JSON{"name": "Cup " + name, "club_id": k.club, "points_by_place": []int{3, 1}}).Want(http.StatusCreated)
		plan := JSON{"name": "Memorial " + name, "description": "For QVORTRUP, Zyxwin.", "format": "round_robin", "club_id": k.club}
		k.Post("/schedules", JSON{"plan": plan, "first_start": "2031-03-25T21:00", "time_zone": "UTC", "repeat": "weekly"}).Want(http.StatusCreated)
		unentered := k.Post("/tournaments", JSON{"name": "Later", "format": "round_robin", "club_id": k.club}).String("id")
		k.Post("/tournaments/"+unentered+"/announcements", JSON{"text": name + " will not come"}).Want(http.StatusCreated)
		plan["series_id"] = series.String("id")
		id := k.InRoom(plan, person, "rival")
		event := "/tournaments/" + id
		k.Post(event+"/announcements", JSON{"text": "Qvortrup is late (card-7700123)"}).Want(http.StatusCreated)
		k.Post(event+"/matches/"+k.Site.Event(id).Boards()[0].MatchID+"/result", JSON{"outcome": "first", "reason": "Says Zyxwin"}).OK()
		game := k.scoreSheet(id)
		k.Post("/players/"+person+"/claim-link", nil).Want(http.StatusCreated)
		twin := k.Site.Twin()
		twin.Game(game)
		before, traces := table(twin, id), []string{"zyxwin", "qvortr", "7700123", "rarecategory"}
		want(t, "tables before", tablesWith(k.Site, traces...),
			"archive_blocks archive_games clubs desk_acts entries name_words notices people placings players schedules series tournaments")

		k.Do(http.MethodDelete, "/players/"+person, nil).Want(http.StatusNoContent)
		for _, path := range []string{event + "/export.json", event + "/standings.csv", event + "/pdn", "/games/" + game} {
			if body := strings.ToLower(string(k.On(twin).Get(path).OK().Body)); strings.Contains(body, "zyxwin") || !strings.Contains(body, "n.n.") {
				t.Errorf("%s: %s", path, body)
			}
		}
		want(t, "standings", table(twin, id), before)
		want(t, "the announcement", k.Get(event+"/announcements").OK().String("items.0.text"), "N.N. is late (N.N.)")
		want(t, "the rival's games", k.archived("rival"), 1)
		want(t, "tables after", tablesWith(k.Site, traces...), "")
		k.Do(http.MethodPatch, "/players/"+person, JSON{"name": name}).Refused(http.StatusConflict, "person_erased")
	})
}

func TestDeletedAccountLosesItsRecordAndLeavesOthersAKeeper(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		leaver, admin := k.Site.Register("leaver").Login(), k.Site.Admin("admin")
		leaver.Do(http.MethodPatch, "/players/leaver", JSON{"name": "Zyxwin Test", "category": "Rarecategory", "shows_name": true}).OK()
		var events, people []string
		for _, name := range []string{"Test Shared", "Test Alone"} {
			event := "/tournaments/" + leaver.Post("/tournaments", JSON{"name": "Test", "format": "round_robin", "over_the_board": true}).String("id")
			events, people = append(events, event), append(people, leaver.Post(event+"/entrants", JSON{"name": name}).String("player"))
		}
		leaver.Do(http.MethodPut, events[0]+"/organisers/keeper", nil).OK()
		k.Evening(nil, "leaver", k.members("Test B")[0])

		if err := k.Site.Privacy.Delete(t.Context(), leaver.Actor(), apptest.Password, accounts.Client{}); err != nil {
			t.Fatal(err)
		}
		k.Site.Settle()
		want(t, "tables", tablesWith(k.Site, "zyxwin", "rarecategory"), "")
		want(t, "the co-organiser keeps", k.Get("/me/people?name=shared").OK().String("items.0.username"), people[0])
		orphans := admin.Get("/me/people").OK()
		want(t, "records without a keeper", orphans.Len("items"), 1)
		want(t, "the administrator keeps", orphans.String("items.0.username"), people[1])
	})
}
