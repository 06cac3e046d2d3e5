package clubs_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// event is the path of a new Swiss over the board.
func (c club) event(more JSON) string {
	plan := JSON{"name": "Test evening", "format": "swiss", "rounds": 2, "over_the_board": true}
	maps.Copy(plan, more)
	return "/tournaments/" + c.officer.Post("/tournaments", plan).Want(201).String("id")
}

// wantTicks takes a letter for each test member: x is ticked, X and _ are fixed.
func (c club) wantTicks(event, want string) {
	c.t.Helper()
	got := ""
	for _, m := range apptest.As[struct{ Items []entries.EventMember }](c.officer.Get(event + "/members?q=test").OK()).Items {
		got += map[[2]bool]string{{false, false}: "-", {true, false}: "x", {true, true}: "X", {false, true}: "_"}[[2]bool{m.Ticked, m.Fixed}]
	}
	if got != want {
		c.t.Errorf("ticks: got %s, want %s", got, want)
	}
}

func TestTickingThoseWhoCame(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		var m []string
		for _, letter := range "ABCDEF" {
			m = append(m, c.add(JSON{"name": "Test " + string(letter), "category": "Cat", "rating": 1500}))
		}
		event := c.event(JSON{"club_id": c.id, "check_in": true, "max_entrants": 5})
		tick := func(enter, remove []string) *apptest.Response {
			return c.officer.Post(event+"/members", entries.Ticks{Enter: enter, Remove: remove})
		}
		tick(m, nil).Refused(409, "too_many_ticks")
		tick([]string{m[0], "outsider"}, nil).Refused(422, "not_a_member")
		tick(m[:1], m[:1]).Refused(422, "ticked_both_ways")
		c.wantTicks(event, "------")
		tick(m[:5], nil).OK()
		tick([]string{m[0], m[5], m[5]}, m[3:5]).OK()
		c.wantTicks(event, "xxx--x")
		if entry := c.officer.Get(event + "/entries").OK(); entry.String("items.0.club") != "Test club" || entry.String("items.0.category") != "Cat" {
			t.Errorf("%s", entry.Body)
		}

		c.officer.Post(event+"/start", nil).OK()
		c.wantTicks(event, "XXX--X")
		tick(nil, m[:1]).Refused(409, "untick_after_draw")
		tick(m[3:4], nil).OK()
		c.wantTicks(event, "XXXX_X")
		if got := c.officer.Get(event + "/standings").OK().Len("items"); got != 5 {
			t.Errorf("%d in the standings", got)
		}

		online := c.event(JSON{"club_id": c.id, "over_the_board": false})
		c.wantTicks(online, "")
		c.officer.Post(online+"/members", JSON{"enter": m[:1]}).Refused(409, "member_needs_account")
		c.officer.Do("PUT", online+"/organisers/outsider", nil).OK()
		if seen := string(c.outsider.Get(online + "/members").OK().Body); strings.Contains(seen, "details") {
			t.Errorf("an organiser who is no officer sees %s", seen)
		}
		c.officer.Get(c.event(JSON{})+"/members").Refused(409, "event_without_club")
	})
}

func TestAnEventForMembersOnly(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		plan := JSON{"name": "Test evening", "format": "round_robin", "members_only": true}
		c.officer.Post("/tournaments", plan).Refused(422, "members_only_needs_club")
		event := c.event(JSON{"club_id": c.id, "members_only": true})
		delete(plan, "members_only")
		c.officer.Do("PUT", event, plan).OK()
		c.outsider.Post(c.path+"/join", nil).OK()
		if c.outsider.Get(event).Value("viewer.can_enter") != false {
			t.Error("someone who has only asked to join is offered the event")
		}
		c.outsider.Post(event+"/entries", nil).Refused(403, "members_only")
		c.outsider.Post(event+"/copy", nil).Want(201)
		c.officer.Do("PUT", c.path+"/members/outsider", JSON{"role": "officer"}).Want(204)
		c.outsider.Post(event+"/entries", nil).Want(201)
		c.officer.Do("DELETE", event+"/organisers/outsider", nil).Refused(409, "officer_stays")
	})
}

func TestTheFeedHoldsWhatItsReaderMaySee(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		start := c.DB.Estimate().Wall.Time().AddDate(0, 0, 7)
		for _, visibility := range []string{"public", "unlisted", "private"} {
			c.event(JSON{"club_id": c.id, "name": "Evening " + visibility, "visibility": visibility, "starts_at": start})
		}
		for reader, want := range map[*apptest.Client]int{c.Stranger(): 1, c.officer: 3} {
			feed := string(reader.Get(c.path + "/calendar.ics").OK().Body)
			if strings.Count(feed, "BEGIN:VEVENT") != want || !strings.Contains(feed, "SUMMARY:Evening public") {
				t.Errorf("want %d events in %s", want, feed)
			}
		}
	})
}
