package plans_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func wantNoTrace(site *apptest.Site, traces ...string) {
	site.T.Helper()
	archive(site)
	for table, rows := range dbtest.Contents(site.T, site.Config.Storage.Location) {
		for _, trace := range traces {
			if strings.Contains(strings.Join(rows, "\n"), trace) {
				site.T.Errorf("%s still has %s", table, trace)
			}
		}
	}
}

func TestDeletingAnEventInARoomLeavesOnlyItsPeople(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("organiser", "helper", "test-a")
		organiser := p["organiser"]
		club, members := organiser.NewClub("Test club", "Test Member")
		plan := planWith(JSON{"over_the_board": true, "club_id": club, "starts_at": site.DB.Estimate().Wall.Time().Add(time.Hour)})
		plan["series_id"] = organiser.Post("/series", JSON{"name": "Test series", "club_id": club}).Want(201).String("id")
		id := organiser.Post("/tournaments", plan).Want(201).String("id")
		path := "/tournaments/" + id
		guest := organiser.Post(path+"/entrants", JSON{"name": "Test Guest"}).Want(201).String("player")
		organiser.Post(path+"/entrants", JSON{"username": members[0]}).Want(201)
		organiser.Do(http.MethodPut, path+"/organisers/helper", nil).OK()
		seen := organiser.Post(path+"/start", nil).OK().Int("version")
		match := organiser.Get(path + "/matches").String("items.0.id")
		sheet := organiser.Post(path+"/matches/"+match+"/score-sheets", JSON{"outcome": "first", "moves": "22-18"}).Want(201).String("id")
		organiser.Post(path+"/matches/"+match+"/result", JSON{"outcome": "first", "first_games": 2}).OK()
		archive(site)
		wantArchived(site, 1)
		table := fmt.Sprint("/series/", plan["series_id"], "/standings")
		ranked := organiser.Get(table).OK().Len("items")
		watcher := site.Stranger().Dial("tournament:" + id)
		watcher.Next()

		p["helper"].Do(http.MethodDelete, path, nil).Refused(403, "may_not_delete")
		organiser.Do(http.MethodDelete, fmt.Sprint(path, "?version=", seen), nil).Refused(409, "changed_before_deletion")
		for range 2 {
			organiser.With("Idempotency-Key", "test-deletion").Do(http.MethodDelete, path, nil).Want(204)
		}
		wantArchived(site, 0)
		wantDismissed(watcher, 1)
		organiser.Get(path).Refused(404, "not_found")
		organiser.Get("/players/" + guest).OK()
		if left := organiser.Get(table).OK().Len("items"); ranked != 2 || left != 0 {
			t.Errorf("the series ranked %d, and then %d", ranked, left)
		}
		wantNoTrace(site, id, match, sheet, "Test duel")
	}, apptest.FakeTime)
}

func TestAnOnlineEventCanBeDeletedUntilSomeoneMoves(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("organiser", "test-a", "test-b")
		organiser, a, b := p["organiser"], p["test-a"], p["test-b"]
		id := organiser.Tournament(planWith(JSON{}), a, b)
		game := site.OpenGames(id)[0]
		a.Post("/matches/"+game.MatchID+"/chat", JSON{"text": "Test"}).Want(201)
		b.Post("/reports", JSON{"player": "test-a", "match_id": game.MatchID, "text": "Test"}).Want(201)
		organiser.Do(http.MethodDelete, "/tournaments/"+id, nil).Want(204)
		p.Mover(game).Move(game, game.LegalMoves[0]).Refused(404, "not_found")
		site.Advance(5 * time.Minute)
		wantNoTrace(site, id, game.MatchID, game.ID)

		id = organiser.Tournament(planWith(JSON{}), a, b)
		game = p.PlayFirst(site.OpenGames(id)[0], 1)
		organiser.Do(http.MethodDelete, "/tournaments/"+id, nil).Refused(409, "played_online")
		p.PlayFirst(game, 1)
	}, apptest.FakeTime)
}
