package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// tester is what both testing.T and rapid.T offer.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// drawnEvent returns an event whose entrants are named by their seeds: "1", "2", ...
func drawnEvent(t tester, s Settings, field int) Event {
	t.Helper()
	s, err := s.Normalise()
	if err != nil {
		t.Fatalf("settings: %v", err)
	}
	entrants := make([]Entrant, field)
	for i := range entrants {
		entrants[i] = Entrant{ID: strconv.Itoa(i + 1), Rating: 9000 - i, Lot: i + 1}
	}
	if entrants, err = Draw(s, ByRating, entrants); err != nil {
		t.Fatalf("draw: %v", err)
	}
	return Event{Settings: s, Entrants: entrants}
}

// trial drives an event as a service would.
type trial struct {
	Event
	t        tester
	finished bool
}

func startTrial(t tester, s Settings, field int) *trial {
	t.Helper()
	tr := &trial{Event: drawnEvent(t, s, field), t: t}
	tr.advance()
	return tr
}

func (tr *trial) advance() Step {
	tr.t.Helper()
	step, err := tr.Next()
	if err != nil {
		tr.t.Fatalf("next: %v", err)
	}
	tr.Event, tr.finished = tr.Apply(step), step.Finished
	return step
}

func (tr *trial) open() []Pairing {
	var open []Pairing
	for _, p := range tr.Pairings {
		if p.Open() {
			open = append(open, p)
		}
	}
	return open
}

// meeting returns the latest pairing of two entrants.
func (tr *trial) meeting(a, b string) Pairing {
	tr.t.Helper()
	for _, p := range slices.Backward(tr.Pairings) {
		if p.Has(a) && p.Has(b) {
			return p
		}
	}
	tr.t.Fatalf("%s and %s are not paired; open: %s", a, b, describe(tr.open()))
	return Pairing{}
}

func (tr *trial) record(slot Slot, result Result) {
	tr.t.Helper()
	event, err := tr.WithResult(slot, result)
	if err != nil {
		tr.t.Fatalf("result of %+v: %v", slot, err)
	}
	tr.Event = event
}

func winFor(p Pairing, winner string) Result {
	if p.First == winner {
		return Result{Outcome: FirstWins, FirstGames: 1}
	}
	return Result{Outcome: SecondWins, SecondGames: 1}
}

func (tr *trial) beat(winner, loser string) Step {
	tr.t.Helper()
	p := tr.meeting(winner, loser)
	tr.record(p.Slot, winFor(p, winner))
	return tr.advance()
}

func (tr *trial) end(a, b string, result Result) Step {
	tr.t.Helper()
	tr.record(tr.meeting(a, b).Slot, result)
	return tr.advance()
}

func seedOf(id string) int {
	seed, _ := strconv.Atoi(id)
	return seed
}

// favouritesWin decides every open match for the better seed.
func (tr *trial) favouritesWin() {
	for _, p := range tr.open() {
		tr.record(p.Slot, winFor(p, strconv.Itoa(min(seedOf(p.First), seedOf(p.Second)))))
	}
	tr.advance()
}

func (tr *trial) playOut() {
	tr.t.Helper()
	for !tr.finished {
		if len(tr.open()) == 0 {
			tr.t.Fatalf("the event is stuck")
		}
		tr.favouritesWin()
	}
}

func (tr *trial) replace(entrant Entrant, err error) Step {
	tr.t.Helper()
	if err != nil {
		tr.t.Fatalf("entrant %s: %v", entrant.ID, err)
	}
	tr.Entrants = slices.DeleteFunc(slices.Clone(tr.Entrants), func(e Entrant) bool { return e.ID == entrant.ID })
	tr.Entrants = append(tr.Entrants, entrant)
	return tr.advance()
}

func (tr *trial) withdraw(id string) Step { return tr.replace(tr.Withdraw(id)) }

func describe(pairings []Pairing) string {
	var texts []string
	for _, p := range pairings {
		texts = append(texts, p.First+"-"+p.Second)
	}
	return strings.Join(texts, " ")
}

// ranking writes standings as "rank:id" pairs.
func ranking(rows []Standing) string {
	var texts []string
	for _, row := range rows {
		texts = append(texts, fmt.Sprintf("%d:%s", row.Rank, row.Entrant.ID))
	}
	return strings.Join(texts, " ")
}

func rowOf(rows []Standing, id string) Standing {
	return rows[slices.IndexFunc(rows, func(row Standing) bool { return row.Entrant.ID == id })]
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

var doubleForfeit = Result{Outcome: BothLose, Forfeit: true}
