package teams_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAWrongLineUpNamesThePlayerAndTheRule(t *testing.T) {
	c := newCup(newSite(t), JSON{"boards": 3, "fixed_order": true}, 2, 4)
	for _, wrong := range []struct{ names, code, player, english, italian string }{
		{"A1 A2 A3 A4", "line_up_too_long", "A4", "A4 has no board: an encounter has 3", "Per A4 non c’è una damiera"},
		{"A1 B2", "line_up_not_in_team", "B2", "Board 2: B2 is not among the team’s players", "B2 non è tra i giocatori"},
		{"A1 A3 A3", "line_up_twice", "A3", "Board 3: A3 is on another board too", "A3 è anche su un’altra damiera"},
		{"A1 A4 A2", "line_up_order", "A2", "Board 3: A2 cannot sit below A4", "A2 non può giocare dopo A4"},
		{"A1 - A3", "line_up_gap", "A3", "Board 3: A3 cannot sit below an empty board", "A3 non può giocare dopo una damiera vuota"},
	} {
		for language, words := range map[string]string{"en": wrong.english, "it": wrong.italian} {
			refusal := c.lineUp(c.Organiser.With("Accept-Language", language), "A", 1, wrong.names).Refused(http.StatusUnprocessableEntity, wrong.code)
			says(t, refusal, words)
			apptest.Expect(t, "player", refusal.String("player"), c.handles[wrong.player])
		}
	}
	c.lineUp(c.Organiser, "A", 1, "A2 A4").OK()
	apptest.Expect(t, "seats", c.start().seats("AB"), "A2-B1 B2-A4 A-B3")
}

func TestALineUpCountsUntilItsDeadline(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"over_the_board": false, "line_up_minutes": 10}, 2, 3).start()
		c.lineUp(c.account("A2"), "A", 1, "A2 A3").Refused(http.StatusForbidden, "not_captain")
		c.account("B1").Get(c.Path+"/teams/"+c.handles["A"]+"/line-ups").Refused(http.StatusForbidden, "not_captain")
		c.lineUp(c.account("A1"), "A", 1, "A3 A1").OK()
		c.lineUp(c.account("A1"), "A", 2, "A3 A1").Refused(http.StatusConflict, "line_up_closed")
		// One that names a player who has since left gives way to the list.
		c.lineUp(c.account("B1"), "B", 1, "B2 B1").OK()
		c.account("B2").Post(c.Path+"/leave", nil).OK()
		apptest.Expect(t, "lined up", fmt.Sprint(c.meeting("AB").LinedUp), "[true false]")

		site.Advance(9 * time.Minute)
		c.Desk("/pause", JSON{}).OK()
		site.Advance(time.Hour)
		c.Desk("/resume", JSON{}).OK()
		site.Advance(59 * time.Second)
		apptest.Expect(t, "status with a second to go", c.meeting("AB").Status, "pending")
		site.Leap(time.Second)
		c.lineUp(c.account("A1"), "A", 1, "A1 A2").Refused(http.StatusConflict, "line_up_closed")
		site.Settle()
		apptest.Expect(t, "seats", c.seats("AB"), "A3-B1 B3-A1")
	}, apptest.FakeTime)
}

// TestNothingTellsOfALineUpBeforeItsDeadline compares all that the opposing captain can read under two line-ups.
func TestNothingTellsOfALineUpBeforeItsDeadline(t *testing.T) {
	site := newSite(t)
	c := newCup(site, JSON{"over_the_board": false, "line_up_minutes": 10}, 2, 4).start()
	opponent, receiver := c.account("B1"), apptest.NewReceiver(t)
	c.Desk("/webhooks", JSON{"url": receiver.URL}).Want(http.StatusCreated)
	cookie, err := site.Accounts.LoginBrowser(t.Context(), accounts.Credentials{Username: opponent.Username, Password: apptest.Password}, accounts.Client{})
	if err != nil {
		t.Fatal(err)
	}
	addresses := []string{"/api/v1/results", "/api/v1/me/notices", "/api/v1/games", "/api/v1/players/test-A3/matches", "/players/test-A3", "/"}
	for _, route := range site.Echo.Routes() {
		if route.Method != http.MethodGet || !strings.Contains(route.Path, "/tournaments/:id") {
			continue
		}
		for _, handle := range c.named("A A3") {
			addresses = append(addresses, strings.NewReplacer(":id", c.ID, ":username", handle, ":handle", handle,
				":encounter", c.meeting("AB").ID, ":match", c.meeting("AB").ID, ":number", "1", ":stage", "rounds").Replace(route.Path))
		}
	}
	mention := regexp.MustCompile("test-A[1-4]|" + c.account("A3").ID + "|" + c.account("A4").ID)
	told := func() map[string]string {
		site.Settle()
		socket := opponent.Dial("tournament:" + c.ID)
		bodies := map[string]string{"socket": string(socket.Next().Body)}
		for _, call := range receiver.Take() {
			bodies["webhook"] += string(call.Body)
		}
		for _, address := range addresses {
			request, answer := httptest.NewRequest(http.MethodGet, address, nil), httptest.NewRecorder()
			request.Header.Set("Authorization", "Bearer "+opponent.Token)
			request.Header.Set("Cookie", accounts.CookieName+"="+cookie)
			site.Echo.ServeHTTP(answer, request)
			bodies[address] = answer.Body.String()
		}
		for address, body := range bodies {
			bodies[address] = strings.Join(mention.FindAllString(body, -1), " ")
		}
		return bodies
	}
	differences := func(before, after map[string]string) (differing []string) {
		for address := range after {
			if after[address] != before[address] {
				differing = append(differing, address)
			}
		}
		return differing
	}
	before := told()
	c.lineUp(c.account("A1"), "A", 1, "A4 A3").OK()
	if differing := differences(before, told()); len(differing) > 0 {
		t.Errorf("the line-up shows in %v", differing)
	}
	site.Advance(10 * time.Minute)
	if differing := differences(before, told()); len(differing) < 5 {
		t.Errorf("once seated, it shows only in %v", differing)
	}
}
