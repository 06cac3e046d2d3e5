package series_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/clubratings"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

var scale = []float64{10, 6, 3}

const best = 2

// randomSeason is a club to which random things happen.
type randomSeason struct {
	club
	random  *rand.Rand
	people  []string
	events  []string
	weights map[string]float64
	// done counts the acts that changed something, by name.
	done map[string]int
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (s *randomSeason) anyResult() desk.ResultInput {
	return desk.ResultInput{Outcome: pick(s.random, []tournament.Outcome{tournament.FirstWins, tournament.SecondWins}), Forfeit: s.random.IntN(6) == 0}
}

func (s *randomSeason) playOut(id string) bool {
	for open := s.Site.Event(id).Boards(); len(open) > 0; open = s.Site.Event(id).Boards() {
		s.SetResult(id, open[0].MatchID, s.anyResult())
	}
	return true
}

// hold plays an event among some old faces and a new one, who may later turn out to be a duplicate.
func (s *randomSeason) hold() bool {
	s.random.Shuffle(len(s.people), func(i, j int) { s.people[i], s.people[j] = s.people[j], s.people[i] })
	details := JSON{"name": fmt.Sprint("Newcomer ", s.done["hold"]), "category": "Junior"}
	s.people = append(s.people, s.Post("/clubs/"+s.id+"/members", details).Want(201).String("player"))
	format := pick(s.random, []string{"round_robin", "single_elimination"})
	id := s.InRoom(s.plan("format", format), s.people[max(0, len(s.people)-2-s.random.IntN(3)):]...)
	s.events, s.weights[id] = append(s.events, id), pick(s.random, []float64{1, 1.5, 3})
	s.Do(http.MethodPut, s.series+"/events/"+id, JSON{"weight": s.weights[id]}).OK()
	return s.playOut(id)
}

func (s *randomSeason) rule(result desk.ResultInput) bool {
	id := pick(s.random, s.events)
	p := pick(s.random, s.Site.Event(id).Pairings)
	if p.Voided || p.SecondID == "" {
		return false
	}
	s.SetResult(id, p.MatchID, result)
	return true
}

func (s *randomSeason) merge() bool {
	order := s.random.Perm(len(s.people))
	answer := s.Post("/players/"+s.people[order[0]]+"/merge", JSON{"into": s.people[order[1]]})
	if answer.Status == http.StatusConflict {
		answer.Refused(http.StatusConflict, "merge_in_one_event")
		return false
	}
	answer.OK()
	s.people = slices.Delete(s.people, order[0], order[0]+1)
	return true
}

func (s *randomSeason) erase() bool {
	at := s.random.IntN(len(s.people))
	s.Do(http.MethodDelete, "/players/"+s.people[at], nil).Want(http.StatusNoContent)
	s.people = slices.Delete(s.people, at, at+1)
	return true
}

func (s *randomSeason) deleteEvent() bool {
	s.Do(http.MethodDelete, "/tournaments/"+s.events[0], nil).Want(http.StatusNoContent)
	s.events = s.events[1:]
	return true
}

// recount reads the events themselves. It returns each handle's name and total, and the games won by each who is not erased.
func (s *randomSeason) recount() (totals map[string]string, wins map[string]int) {
	results, names, categories := map[string][]float64{}, map[string]string{}, map[string]string{}
	totals, wins = map[string]string{}, map[string]int{}
	for _, id := range s.events {
		event := s.Site.Event(id)
		for _, row := range event.Standings(true) {
			came := false
			for _, result := range row.Results {
				came = came || result.Opponent != nil && (!result.Forfeit || result.Verdict == tournament.Won)
				if result.Opponent != nil && !result.Forfeit && row.Participant.Kind != storage.Deleted {
					wins[row.Player] += result.GamesWon
				}
			}
			if came && event.Row.Status == storage.Finished {
				names[row.Player], categories[row.Player] = row.Participant.Name, cmp.Or(row.Category, categories[row.Player])
				results[row.Player] = append(results[row.Player], append(scale, 0)[row.Rank-1]*s.weights[id])
			}
		}
	}
	for handle, points := range results {
		slices.Sort(points)
		total := 0.0
		for _, value := range points[max(0, len(points)-best):] {
			total += value
		}
		totals[handle] = fmt.Sprint(names[handle], " ", categories[handle], " ", total, " from ", len(points))
	}
	return totals, wins
}

func (s *randomSeason) stored() (totals map[string]string, wins map[string]int) {
	totals, wins = map[string]string{}, map[string]int{}
	for _, line := range standings(s.Client, s.series, "") {
		totals[line.Player] = fmt.Sprint(line.Participant.Name, " ", line.Category, " ", line.Points, " from ", len(line.Results))
	}
	s.Site.Settle()
	for _, line := range apptest.As[clubratings.ClubRatingList](s.Get("/clubs/" + s.id + "/ratings").OK()).Items {
		wins[line.Player] = line.Wins
	}
	return totals, wins
}

func TestASeriesEqualsARecountThroughCorrectionsMergesAndErasures(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newClub(site, JSON{"points_by_place": scale, "best": best})
		s := &randomSeason{club: c, random: rand.New(rand.NewPCG(13, uint64(len(t.Name())))), weights: map[string]float64{}, done: map[string]int{}}
		acts := map[string]func() bool{
			"hold": s.hold, "merge": s.merge, "erase": s.erase, "delete": s.deleteEvent,
			"correct":   func() bool { return s.rule(s.anyResult()) },
			"take back": func() bool { return s.rule(desk.ResultInput{Outcome: events.NotPlayed}) },
			"play on":   func() bool { return s.playOut(pick(s.random, s.events)) },
		}
		s.people = []string{c.a, c.b, c.c, c.d}
		deck := slices.Repeat([]string{"merge", "merge", "merge", "erase", "delete", "correct", "correct", "correct", "take back", "play on"}, 2)
		s.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		for step := 0; len(deck) > 0; step++ {
			name := "hold"
			if len(s.events) >= 3 && len(s.people) >= 4 {
				name, deck = deck[0], deck[1:]
			}
			if acts[name]() {
				s.done[name]++
			}
			wantTotals, wantWins := s.recount()
			if totals, wins := s.stored(); !maps.Equal(totals, wantTotals) || !maps.Equal(wins, wantWins) {
				t.Fatalf("after step %d, %s:\n got %v %v\nwant %v %v", step, name, totals, wins, wantTotals, wantWins)
			}
		}
		if len(s.done) != len(acts) {
			t.Errorf("the season had only %v", s.done)
		}
	}, apptest.FakeTime)
}
