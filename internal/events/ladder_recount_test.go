package events_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/rollcall"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// A ledger is a season as its secretary would write it down, by participants' ids.
type ledger struct {
	*cup
	random *rand.Rand
	lines  []*ledgerLine
}

// ledgerLine is a match, or with no second player a bye or an excuse.
type ledgerLine struct {
	round                           int
	matchID, first, second, outcome string
}

func TestALadderEqualsARecountThroughCorrectionsMergesAndErasures(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		people := newCup(site, knockout, 0)
		for seed := range uint64(2) {
			var names []string
			for number := range 11 {
				names = append(names, fmt.Sprint("Test Member ", number))
			}
			club, members := people.Organiser.NewClub(fmt.Sprint("Test club ", seed), names...)
			l := ledger{random: rand.New(rand.NewPCG(seed, 13))}
			l.cup = people.another(JSON{"format": "keizer", "over_the_board": true, "manual_rounds": true, "club_id": club, "rounds": 5}, 0)
			for _, member := range members[:3] {
				l.Desk("/entrants", JSON{"username": member}).Want(http.StatusCreated)
			}
			l.Desk("/start", nil).OK()
			for round := 1; round <= 5; round++ {
				l.evening(round)
				l.check(round, "the evening")
				matches := slices.DeleteFunc(slices.Clone(l.lines), func(line *ledgerLine) bool { return line.second == "" })
				l.decide(matches[l.random.IntN(len(matches))])
				l.check(round, "a correction")
				if round%2 == 1 {
					l.merge(club, round)
					l.check(round, "a merge")
				} else {
					l.erase()
					l.check(round, "an erasure")
				}
			}
			apptest.Expect(t, "status", l.Status(), "finished")
		}
	})
}

func (l *ledger) evening(round int) {
	var present, excused []string
	for _, line := range apptest.As[rollcall.Roll](l.Organiser.Get(l.Path + "/attendance").OK()).People {
		switch luck := l.random.IntN(6); {
		case line.Participant.Kind != "guest":
		case luck > 1 || len(present) < 2:
			present = append(present, line.Player)
		case luck == 1:
			excused = append(excused, line.Player)
			l.lines = append(l.lines, &ledgerLine{round: round, first: line.Participant.ID, outcome: "excused"})
		}
	}
	l.callRoll(JSON{"present": present, "excused": append([]string{}, excused...)}).OK()
	l.Desk("/release", nil).OK()
	for _, p := range apptest.As[events.Round](l.Read(fmt.Sprint("/rounds/rounds/", round))).Pairings {
		line := &ledgerLine{round: round, matchID: p.MatchID, first: p.First.ID, outcome: "bye"}
		if p.Second != nil {
			line.second = p.Second.ID
			l.decide(line)
		}
		if !p.Requested {
			l.lines = append(l.lines, line)
		}
	}
}

// decide gives a match a result, or another one.
func (l *ledger) decide(line *ledgerLine) {
	others := slices.DeleteFunc([]string{"first", "second", "draw"}, func(outcome string) bool { return outcome == line.outcome })
	line.outcome = others[l.random.IntN(len(others))]
	l.Desk("/matches/"+line.matchID+"/result", JSON{"outcome": line.outcome, "confirm": true}).OK()
}

func (l *ledger) someone() events.Standing {
	rows := slices.DeleteFunc(apptest.List[events.Standing](l.Cup, "/standings"), func(row events.Standing) bool { return row.Participant.Kind != "guest" })
	return rows[l.random.IntN(len(rows))]
}

func (l *ledger) erase() {
	l.Organiser.Do(http.MethodDelete, "/players/"+l.someone().Player, nil).Want(http.StatusNoContent)
}

func (l *ledger) merge(club string, number int) {
	duplicate := l.someone()
	into := l.Organiser.Post("/clubs/"+club+"/members", JSON{"name": fmt.Sprint("Test Survivor ", number)}).Want(http.StatusCreated).String("player")
	l.Organiser.Post("/players/"+duplicate.Player+"/merge", JSON{"into": into}).OK()
	survivor := l.Organiser.Get("/players/" + into).OK().String("id")
	for _, line := range l.lines {
		for _, seat := range []*string{&line.first, &line.second} {
			if *seat == duplicate.Participant.ID {
				*seat = survivor
			}
		}
	}
}

// check takes only the entrants and their seeds from the server.
func (l *ledger) check(rounds int, after string) {
	l.T.Helper()
	rows := apptest.List[events.Standing](l.Cup, "/standings")
	order := slices.SortedFunc(slices.Values(rows), func(a, b events.Standing) int { return a.Seed - b.Seed })
	value, hundredths := map[string]int{}, map[string]int{}
	for pass := range 20 * rounds {
		for place, row := range order {
			value[row.Participant.ID], hundredths[row.Participant.ID] = 50-place, 100*(50-place)
		}
		for _, line := range l.lines {
			if line.round <= pass/20+1 {
				hundredths[line.first] += map[string]int{
					"first": 100 * value[line.second], "draw": 50 * value[line.second], "bye": 67 * value[line.first], "excused": 33 * value[line.first],
				}[line.outcome]
				hundredths[line.second] += map[string]int{"second": 100, "draw": 50}[line.outcome] * value[line.first]
			}
		}
		slices.SortStableFunc(order, func(a, b events.Standing) int { return hundredths[b.Participant.ID] - hundredths[a.Participant.ID] })
	}
	for place, row := range rows {
		id := order[place].Participant.ID
		apptest.Expect(l.T, fmt.Sprintf("after %s in round %d, place %d", after, rounds, place+1),
			fmt.Sprint(row.Participant.ID, row.Value, row.Points), fmt.Sprint(id, value[id], float64(hundredths[id])/100))
	}
}
