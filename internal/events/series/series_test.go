package series_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

// club is one with a series, and members A to D.
type club struct {
	*apptest.Client
	id, series string
	a, b, c, d string
}

func newClub(site *apptest.Site, terms JSON) club {
	c := club{Client: site.Register("officer")}
	id, handles := c.NewClub("Test Club", "A", "B", "C", "D")
	c.id, c.a, c.b, c.c, c.d = id, handles[0], handles[1], handles[2], handles[3]
	terms["name"], terms["club_id"] = "Test Season", id
	c.series = "/series/" + c.Post("/series", terms).Want(201).String("id")
	return c
}

func (c club) plan(pairs ...any) JSON {
	plan := JSON{"club_id": c.id, "series_id": strings.TrimPrefix(c.series, "/series/")}
	for i := 0; i < len(pairs); i += 2 {
		plan[pairs[i].(string)] = pairs[i+1]
	}
	return plan
}

func standings(reader *apptest.Client, path, query string) []series.SeriesStanding {
	return apptest.As[struct{ Items []series.SeriesStanding }](reader.Get(path + "/standings" + query).OK()).Items
}

func (c club) want(reader *apptest.Client, query, want string) {
	c.Site.T.Helper()
	var lines []string
	for _, line := range standings(reader, c.series, query) {
		lines = append(lines, fmt.Sprint(line.Rank, " ", line.Participant.Name, " ", line.Points))
	}
	if got := strings.Join(lines, ", "); got != want {
		c.Site.T.Fatalf("the table is %q, want %q", got, want)
	}
}

func TestATableFollowsWeightsTermsAndCorrections(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newClub(site, JSON{"points_by_place": []int{10, 6, 3}, "best": 2})
		c.Evening(c.plan(), c.a, c.b, c.c, c.d)
		second := c.Evening(c.plan(), c.b, c.a)
		last := c.Evening(c.plan(), c.c, c.b)
		c.want(site.Stranger(), "", "1 A 16, 1 B 16, 3 C 13, 4 D 0")

		c.Do(http.MethodPut, c.series+"/events/"+last, JSON{"weight": 2.5}).OK()
		c.want(c.Client, "", "1 C 28, 2 B 25, 3 A 16, 4 D 0")
		if b := standings(c.Client, c.series, "")[1].Results; b[0].Counted || !b[1].Counted || b[2].Base != 6 || b[2].Points != 15 {
			t.Errorf("B's total was reached by %+v", b)
		}
		file := string(c.Get(c.series + "/standings.csv?lang=it").OK().Body)
		if !strings.Contains(file, "\r\n2;B;;25;3;[6];10;15\r\n") || !strings.Contains(file, "\r\n1;C;;28;2;3;;25\r\n") {
			t.Errorf("the file is %q", file)
		}

		match := site.Event(second).Pairings[0].MatchID
		c.SetResult(second, match, desk.ResultInput{Outcome: events.NotPlayed})
		c.want(c.Client, "", "1 C 28, 2 B 21, 3 A 10, 4 D 0")
		c.SetResult(second, match, desk.ResultInput{Outcome: tournament.BothLose})
		c.want(c.Client, "", "1 C 28, 2 B 21, 3 A 10, 4 D 0")

		own := JSON{"name": "Own points", "min_appearances": 2, "version": 1}
		c.Do(http.MethodPut, c.series, own).OK()
		c.Do(http.MethodPut, c.series, own).Refused(409, "series_changed")
		c.want(c.Client, "", "1 C 7, 2 B 4, 0 A 6, 0 D 0")
	})
}

func TestSharedPlacesCategoriesAndTheDisqualified(t *testing.T) {
	c := newClub(apptest.New(t), JSON{"preset": "coppa_italia"})
	junior := c.Post("/clubs/"+c.id+"/members", JSON{"name": "E", "category": "Junior"}).Want(201).String("player")
	c.Evening(c.plan("format", "single_elimination"), c.a, c.b, c.c, junior)
	if rows := standings(c.Client, c.series, ""); rows[0].Points != 200 || rows[1].Points != 170 || rows[2].Points != 150 || rows[3].Rank != 3 {
		t.Errorf("got %+v", rows)
	}
	c.Do(http.MethodPut, c.series, JSON{"name": "Split", "preset": "coppa_italia", "split_ties": true}).OK()
	c.want(c.Client, "?category=junior", "1 E 142.5")

	id := c.InRoom(c.plan("cycles", 2), c.d, junior)
	c.SetResult(id, c.Site.Event(id).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.Drawn})
	c.Post("/tournaments/"+id+"/entries/"+junior+"/disqualify", JSON{}).OK()
	if c.Site.Event(id).Row.Status != storage.Finished {
		t.Fatal("the event goes on")
	}
	c.want(c.Client, "?category=Junior", "1 E 142.5")
}

func TestToOutsidersAHiddenEventIsInNoSeries(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newClub(site, JSON{"points_by_place": []int{10, 6}})
		member, outsider := site.Register("member"), site.Register("outsider")
		c.JoinClub(c.id, member)
		c.Evening(c.plan(), c.a, c.b)
		hidden := c.Evening(c.plan("name", "Secret", "visibility", "private"), c.c, c.b)
		c.Evening(c.plan("name", "Secret", "visibility", "unlisted"), c.b, c.d)
		c.want(member, "", "1 B 22, 2 A 10, 2 C 10, 4 D 6")
		c.want(outsider, "", "1 A 10, 2 B 6")
		for _, path := range []string{"", "/standings", "/standings.csv"} {
			if body := string(outsider.Get(c.series + path).OK().Body); strings.Contains(body, "Secret") || strings.Contains(body, hidden) {
				t.Errorf("%s shows %s", path, body)
			}
		}
		outsider.Get("/series?tournament_id="+hidden).Refused(404, "not_found")
		theirs := outsider.Post("/series", JSON{"name": "Theirs"}).Want(201).String("id")
		outsider.Do(http.MethodPut, "/series/"+theirs+"/events/"+hidden, nil).Refused(404, "not_found")
	})
}

func TestEventsJoinAndLeave(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c, other := newClub(site, JSON{"points_by_place": []int{10}}), site.Register("other")
		id := c.Evening(JSON{"club_id": c.id}, c.a, c.b)
		event := "/tournaments/" + id
		// So an earlier release left it.
		if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return tx.SetPlacings(id, nil) }); err != nil {
			t.Fatal(err)
		}
		theirs := other.Post("/series", JSON{"name": "Theirs"}).Want(201).String("id")
		other.Do(http.MethodPut, "/series/"+theirs+"/events/"+id, nil).Refused(403, "not_organiser")
		c.Post("/tournaments", JSON{"name": "Test", "format": "round_robin", "series_id": theirs}).Refused(403, "not_series_keeper")

		c.Do(http.MethodPut, c.series+"/events/"+id, nil).OK()
		c.Do(http.MethodPut, event, JSON{"name": "Renamed", "format": "round_robin", "over_the_board": true}).OK()
		c.want(other, "", "1 A 10, 2 B 0")
		copied := c.Post(event+"/copy", nil).Want(201).String("id")
		if got := c.Get(c.series).OK(); got.Len("events") != 2 {
			t.Fatalf("the copy did not join: %s", got.Body)
		}
		next := c.Post("/series", JSON{"name": "Next"}).Want(201).String("id")
		c.Do(http.MethodPut, "/tournaments/"+copied, JSON{"name": "Moved", "format": "round_robin", "series_id": next}).OK()
		if c.Get(c.series).Len("events") != 1 || c.Get("/series/"+next).String("events.0.id") != copied {
			t.Error("the copy did not move")
		}

		c.Do(http.MethodPut, "/series/"+next+"/events/"+id, nil).OK()
		c.Do(http.MethodDelete, c.series+"/events/"+id, nil).Want(204)
		c.want(other, "", "")
		if got := standings(other, "/series/"+next, ""); len(got) != 2 {
			t.Errorf("its other series has %+v", got)
		}
		c.Do(http.MethodDelete, "/series/"+next, nil).Want(204)
		if named := site.Event(id).Plan.SeriesID + site.Event(copied).Plan.SeriesID; named != "" {
			t.Errorf("a plan still names %s", named)
		}
	})
}

func TestBadTermsNameTheirCause(t *testing.T) {
	c := newClub(apptest.New(t), JSON{})
	for code, terms := range map[string]JSON{
		"points_rise":        {"points_by_place": []int{10, 6, 8}},
		"two_decimals":       {"points_by_place": []float64{1.005}},
		"too_many_places":    {"points_by_place": make([]int, 501)},
		"out_of_range":       {"best": -1},
		"preset_with_points": {"preset": "coppa_italia", "points_by_place": []int{1}},
		"series_club_fixed":  {"club_id": "another"},
	} {
		terms["name"] = "Changed"
		c.Do(http.MethodPut, c.series, terms).Refused(422, code)
	}
	if got := c.Get(c.series); got.String("name") != "Test Season" || got.Int("version") != 1 {
		t.Errorf("got %s", got.Body)
	}
}
