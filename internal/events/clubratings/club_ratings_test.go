package clubratings_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events/clubratings"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

// Between two newcomers, Glicko-2 gives the winner of one game 1662 and the loser 1338.
const aBeatB = "A 1662 1-0-0, B 1338 0-0-1"

func wantList(reader *apptest.Client, club, query, want string) {
	reader.Site.T.Helper()
	var lines []string
	for _, l := range apptest.As[clubratings.ClubRatingList](reader.Get("/clubs/" + club + "/ratings" + query).OK()).Items {
		lines = append(lines, fmt.Sprintf("%s %d %d-%d-%d", l.Participant.Name, l.Rating, l.Wins, l.Draws, l.Losses))
	}
	if got := strings.Join(lines, ", "); got != want {
		reader.Site.T.Fatalf("the list is %q, want %q", got, want)
	}
}

func TestOnlyGamesPlayedInTheClubsRoomCountAndCorrectionsAreFollowed(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		officer := site.Register("officer")
		club, m := officer.NewClub("Test Club", "A", "B", "C")
		first := officer.Evening(JSON{"club_id": club}, m[0], m[1])
		officer.Evening(JSON{}, m[1], m[2])
		officer.Evening(JSON{"club_id": club, "rules": JSON{"variant": "english"}}, m[2], m[0])
		awarded := officer.InRoom(JSON{"club_id": club, "format": "single_elimination"}, m...)
		officer.SetResult(awarded, site.Event(awarded).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.FirstWins, Forfeit: true})
		site.Settle()
		wantList(officer, club, "?variant=italian", aBeatB)
		wantList(officer, club, "?variant=english", "C 1662 1-0-0, A 1338 0-0-1")

		officer.SetResult(awarded, site.Event(awarded).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
		site.Settle()
		officer.Do(http.MethodDelete, "/tournaments/"+awarded, nil).Want(http.StatusNoContent)
		site.Settle()
		wantList(officer, club, "?variant=italian", aBeatB)

		p := site.Event(first).Pairings[0]
		other := map[tournament.Outcome]tournament.Outcome{tournament.FirstWins: tournament.SecondWins, tournament.SecondWins: tournament.FirstWins}
		officer.SetResult(first, p.MatchID, desk.ResultInput{Outcome: other[p.Outcome]})
		site.Settle()
		wantList(site.Stranger(), club, "?variant=italian", "B 1662 1-0-0, A 1338 0-0-1")
	}, apptest.FakeTime)
}

func TestALargeRoundIsRatedOnceInAWhile(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	officer, names := site.Register("officer"), make([]string, 50)
	for i := range names {
		names[i] = fmt.Sprint("Member ", i)
	}
	club, members := officer.NewClub("Test Club", names...)
	event := officer.InRoom(JSON{"club_id": club, "format": "swiss", "rounds": 3}, members...)
	wantRated := func(want int) {
		t.Helper()
		site.Settle()
		if got := len(apptest.As[clubratings.ClubRatingList](officer.Get("/clubs/" + club + "/ratings").OK()).Items); got != want {
			t.Fatalf("%d members are rated, want %d", got, want)
		}
	}
	win := func(boards int) {
		for _, p := range site.Event(event).Boards()[:boards] {
			officer.SetResult(event, p.MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
		}
	}
	wantRated(0)
	win(2)
	wantRated(0)
	site.Advance(30 * time.Second)
	wantRated(4)
	win(3)
	wantRated(10)
}

func TestOutsidersSeeNothingOfAPrivateEvent(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		officer, outsider := site.Register("officer"), site.Register("outsider")
		club, m := officer.NewClub("Test Club", "A", "B", "C")
		hidden := officer.Evening(JSON{"club_id": club, "visibility": "private"}, m[2], m[0])
		site.Advance(time.Minute)
		open := officer.Evening(JSON{"club_id": club}, m[0], m[1])
		site.Settle()
		wantList(outsider, club, "", aBeatB)
		history := "/players/" + m[0] + "/club-ratings"
		if got := outsider.Get(history).OK(); got.Len("items") != 1 || got.Len("items.0.history") != 1 || strings.Contains(string(got.Body), hidden) {
			t.Errorf("an outsider got %s", got.Body)
		}
		inside := officer.Get(history).OK()
		if inside.Int("items.0.history.0.rating") != 1338 || inside.String("items.0.history.1.tournament_id") != open {
			t.Errorf("a member got %s", inside.Body)
		}

		for visibility, want := range map[string]int{"public": 1662, "private": inside.Int("items.0.rating")} {
			id := officer.InRoom(JSON{"club_id": club, "visibility": visibility, "seed_by_club_rating": true}, m[1], m[0])
			if a := officer.Get("/tournaments/" + id + "/entries/" + m[0]).OK(); a.Int("rating") != want || a.Int("seed") != 1 {
				t.Errorf("a %s event seeded %s, want %d", visibility, a.Body, want)
			}
		}

		officer.Do(http.MethodPut, "/tournaments/"+open, JSON{"name": "Hidden", "format": "round_robin", "over_the_board": true, "visibility": "private"}).OK()
		wantList(outsider, club, "", "")
		site.Settle()
		wantList(outsider, club, "", "")
	}, apptest.FakeTime)
}

func TestALatecomerIsSeededAndACancelledEventLeavesNoRating(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	officer := site.Register("officer")
	club, m := officer.NewClub("Test Club", "A", "B", "C", "D", "E")
	officer.Post("/tournaments", JSON{"name": "Test", "format": "swiss", "seed_by_club_rating": true}).Refused(422, "club_rating_needs_club")
	officer.Evening(JSON{"club_id": club}, m[0], m[1])
	site.Settle()
	id := officer.InRoom(JSON{"club_id": club, "format": "swiss", "rounds": 3, "seed_by_club_rating": true}, m[1:]...)
	if late := officer.Post("/tournaments/"+id+"/entrants", JSON{"username": m[0]}).Want(201); late.Int("rating") != 1662 || late.Int("seed") != 1 {
		t.Errorf("got %s", late.Body)
	}
	officer.SetResult(id, site.Event(id).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.Drawn})
	site.Settle()
	if got := officer.Get("/clubs/" + club + "/ratings"); got.Len("items") < 3 {
		t.Errorf("a running event's draw was not rated: %s", got.Body)
	}
	officer.Post("/tournaments/"+id+"/cancel", JSON{}).OK()
	site.Settle()
	wantList(officer, club, "", aBeatB)
}
