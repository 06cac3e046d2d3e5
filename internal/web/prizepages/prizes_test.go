package prizepages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

// smallOpen is a round robin of five, seeded by their letters.
func smallOpen(t *testing.T, site *apptest.Site) *webtest.Event {
	e := webtest.NewEvent(site.Register("arbiter"), webtest.InRoom(tournament.RoundRobin))
	const roster = "name,club,category,rating\nTest A,Forlì,,1500\nTest B,Roma,Under 16,1400\nTest C,FORLI,,1300\n" +
		"Test D,Roma,under  16,1200\nTest E,Roma,,1100"
	if err := site.Events.Rosters.ImportRoster(t.Context(), e.Organiser.Actor(), e.ID, []byte(roster)); err != nil {
		t.Fatal(err)
	}
	return e
}

func favouritesWin(e *webtest.Event, rounds int) {
	for range rounds {
		for _, p := range e.Open() {
			result := desk.ResultInput{Outcome: tournament.FirstWins}
			if p.Second.Name < p.First.Name {
				result.Outcome = tournament.SecondWins
			}
			e.Set(p, result)
		}
	}
}

// wantItems compares some fields of each item of a list.
func wantItems(t *testing.T, list *apptest.Response, want string, fields ...string) {
	t.Helper()
	if got := itemsOf(list, fields...); got != want {
		t.Fatalf("%v: %s, want %s", fields, got, want)
	}
}

func itemsOf(list *apptest.Response, fields ...string) string {
	var got []string
	for i := range list.OK().Len("items") {
		for _, field := range fields {
			got = append(got, strings.TrimPrefix(fmt.Sprint(list.Value(fmt.Sprintf("items.%d.%s", i, field))), "Test "))
		}
	}
	return strings.Join(got, " ")
}

func TestStandingsByRoundCategoryAndClub(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e, anyone := smallOpen(t, site).Start(), site.Stranger()
		favouritesWin(e, 2)
		line := []string{"player", "rank", "points", "tie_breaks"}
		then := itemsOf(anyone.Get(e.Path+"/standings"), line...)
		anyone.Get(e.Path+"/standings?after_round=4").Refused(422, "round_not_paired")
		favouritesWin(e, 3)
		wantItems(t, anyone.Get(e.Path+"/standings?after_round=2"), then, line...)
		wantItems(t, anyone.Get(e.Path+"/standings?category=UNDER+16"), "B 1 2 D 2 4", "participant.name", "rank", "overall_rank")
		wantItems(t, anyone.Get(e.Path+"/standings?club=forli"), "A C", "participant.name")
		wantItems(t, anyone.Get(e.Path+"/standings?club=forli&category=Under+16"), "", "player")

		reader := webtest.Stranger(site)
		reader.Get(e.Path+"/standings?after_round=2&club=forli").Says("After round 2 · Forlì", "Test C").Lacks("Test B").Lacks("Final standings")
		reader.Get(e.Path + "/standings?category=none").Says("No entrant fits")
		reader.Get(e.Path+"/standings?after_round=9").Want(422, "Round 9 has not been paired")
	})
}

func TestPrizesFollowTheStandings(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := smallOpen(t, site)
		me, path := e.Organiser, e.Path+"/prizes"
		list := []JSON{
			{"name": "First", "amount": 100}, {"name": "Second", "amount": 50.5},
			{"name": "Junior", "amount": 60, "category": "UNDER 16"}, {"name": "Cup in memory of Test E", "category": "Veterans"},
		}
		first := me.Do("PUT", path, JSON{"prizes": list})
		wantItems(t, first, "<nil> 100 <nil> 50.5 <nil> 60 <nil> 0", "player", "amount")
		favouritesWin(e.Start(), 4)
		webtest.Stranger(site).Get(path).Says("Provisional")
		favouritesWin(e, 1)
		wantItems(t, site.Stranger().Get(path), "A C B <nil>", "participant.name")
		webtest.Stranger(site).Get(path).Says("Test B is placed better, but takes “Junior”", "Nobody of Veterans").Lacks("Provisional")

		for _, p := range site.Event(e.ID).PairingViews(site.Event(e.ID).Pairings) {
			if p.Second != nil && max(p.First.Name, p.Second.Name) == "Test B" {
				me.SetResult(e.ID, p.MatchID, desk.ResultInput{Outcome: tournament.Drawn})
			}
		}
		shared := me.Do("PUT", path, JSON{"prizes": []JSON{{"name": "First", "amount": 100.01}}, "rule": "share"}).OK()
		if got := fmt.Sprint(shared.Value("payouts.0.amount"), shared.Value("payouts.1.amount")); got != "50.01 50" {
			t.Errorf("after the correction the two leaders get %s", got)
		}
		me.Do("PUT", path, JSON{"prizes": list, "list_id": first.String("list_id")}).Refused(409, "prizes_changed")
		me.Do("PUT", path, JSON{"prizes": []JSON{{"name": "Odd", "amount": 0.001}}}).Refused(422, "bad_amount")
		if rule := me.Do("PUT", path, JSON{"prizes": list}).OK().String("rule"); rule != "share" {
			t.Errorf("a list without a rule made it %s", rule)
		}

		if err := site.Events.Careers.Erase(t.Context(), me.Actor(), me.Get(e.Path+"/standings").String("items.4.player")); err != nil {
			t.Fatal(err)
		}
		webtest.Stranger(site).Get(path).Says("Cup in memory of").Lacks("Test E")
		me.Do("DELETE", e.Path, nil).Want(204)
	})
}

func TestTheEditorKeepsWhatWasTyped(t *testing.T) {
	e := smallOpen(t, apptest.New(t))
	editor := webtest.As(e.Organiser).Get(e.Path + "/desk/prizes")
	refused := editor.Submit("/desk/prizes", "prizes[0].name", "First", "prizes[0].amount", "€ 12,5",
		"prizes[3].name", "Junior", "prizes[3].amount", "1.000", "prizes[3].category", "Under 61").Want(422, "without a mark for thousands")
	if !strings.Contains(refused.HTML, `value="1.000" aria-describedby="prize-amount-3-notes" aria-invalid`) {
		t.Error("the refusal is not beside its amount")
	}
	refused.Submit("/desk/prizes", "prizes[3].amount", "1000").Says("No entrant has this category")
	wantItems(t, e.Organiser.Get(e.Path+"/prizes"), "First 12.5 Junior 1000", "name", "amount")
	editor.Submit("/desk/prizes", "prizes[0].name", "From another tab").Want(409, "changed the prizes")
}
