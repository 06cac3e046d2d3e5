package compat_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

// readAgain wants all that the release told the organiser. A later version may tell more.
func (y *year) readAgain(t *testing.T, organiser *apptest.Client) {
	for path, recorded := range y.Reads {
		var was, is any
		check(t, json.Unmarshal(recorded, &was))
		check(t, json.Unmarshal(organiser.Get(path).OK().Body, &is))
		for _, loss := range losses(path, was, is) {
			t.Error(loss)
		}
	}
}

func losses(at string, was, is any) (found []string) {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := is.(map[string]any)
		for name, value := range was {
			found = append(found, losses(at+" "+name, value, fields[name])...)
		}
	case []any:
		items, _ := is.([]any)
		if len(items) != len(was) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", at, len(was), len(items))}
		}
		for i := range was {
			found = append(found, losses(fmt.Sprint(at, " ", i), was[i], items[i])...)
		}
	default:
		if was != is {
			return []string{fmt.Sprintf("%s was %v, and is %v", at, was, is)}
		}
	}
	return found
}

func TestALossIsFoundAndAnAdditionIsNot(t *testing.T) {
	const was = `{"items": [{"name": "Test", "points": 2}], "next": null}`
	for is, want := range map[string]int{
		`{"items": [{"name": "Test", "points": 2, "more": 1}], "next": null}`: 0,
		`{"items": [{"points": 3}]}`:                                          2, `{"items": []}`: 1, `[]`: 1,
	} {
		var before, after any
		check(t, json.Unmarshal([]byte(was), &before))
		check(t, json.Unmarshal([]byte(is), &after))
		if got := losses("", before, after); len(got) != want {
			t.Errorf("%s: %q", is, got)
		}
	}
}

// goOn uses the secrets that the release gave out, and finishes its events in a room.
func (y *year) goOn(t *testing.T, organiser *apptest.Client) {
	site := organiser.Site
	organiser.ID = organiser.Get("/me").OK().String("id")
	site.Stranger().Get("/board-cards/" + y.BoardCard).OK()
	site.Stranger().Post("/sessions/refresh", JSON{"refresh_token": y.Visitor}).OK()
	(&apptest.Client{Site: site, Username: y.Pupil}).Login()
	organiser.Post("/tournaments/"+y.Open+"/applications/"+y.Application+"/accept", nil).OK()
	for _, id := range []string{y.Hall, y.Teams} {
		for open := site.Event(id).Boards(); len(open) > 0; open = site.Event(id).Boards() {
			organiser.SetResult(id, open[0].MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
		}
		if status := organiser.Get("/tournaments/" + id).OK().String("status"); status != "finished" {
			t.Errorf("%s is %s", id, status)
		}
	}
	site.Settle()
	if table := organiser.Get("/series/" + y.Series + "/standings").OK(); table.Len("items.0.results") != 2 {
		t.Errorf("the series has not counted both events: %s", table.Body)
	}
}
