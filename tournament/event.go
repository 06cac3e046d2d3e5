// Package tournament runs the formats of an event as pure functions.
//
// An [Event] is the settings, the entrants and every pairing published so far
// with its result. From those alone [Event.Next] gives the matches due next and
// [Event.Standings] the ranking. Seeds, lots and published pairings are inputs:
// nothing here is random, and nothing reads a clock or a database.
//
// A format is one [Definition], in one file. Callers ask it for its [Traits] and
// its options instead of naming it.
package tournament

import (
	"errors"
	"slices"
)

// Event is everything a format decides from.
type Event struct {
	Settings Settings
	// Entrants are those in the draw, as [Draw] and [Event.Admit] returned them.
	Entrants []Entrant
	// Pairings are those published and not reset, in the order of publication.
	Pairings []Pairing
	// Closed stops new pairings: an arena's time is up, or the organiser has
	// ended the event early. It finishes when the last result is in.
	Closed bool
	// TieBreaker, if set, knows tie-breaks that come from outside the pairings. It
	// gives one's value for each of some rows that are level so far, or nil if that
	// one is not its own. Every table then ranks as a round robin's does.
	TieBreaker func(tieBreak TieBreak, tied []Standing) []TieBreakValue `json:"-"`
}

// Step is what must happen to bring an event up to date with its results.
type Step struct {
	// Reset are published pairings that no longer stand.
	Reset []Pairing
	// Forfeited are published pairings that a withdrawal has decided.
	Forfeited []Pairing
	// Due are new pairings. Byes and walkovers already carry their result.
	Due []Pairing
	// Finished reports that the event is over once the step is applied.
	Finished bool
}

// ErrDeadEnd reports that the rules allow no pairing for the next round. The
// organiser can pair it by hand or close the event.
var ErrDeadEnd = errors.New("no legal pairing is left")

// Next returns the step that the event must take now. After applying it, Next
// returns an empty step until a result or an entrant changes. With [ErrDeadEnd]
// the step still holds everything that comes before the impossible round.
func (e Event) Next() (Step, error) {
	format := e.Settings.Format
	if !format.known() {
		return Step{}, &SettingError{Setting: "format", Problem: "is unknown"}
	}
	step := Step{Reset: e.Resets()}
	e = e.Apply(step)
	step.Forfeited = e.forfeits()
	e = e.Apply(Step{Forfeited: step.Forfeited})

	// Byes and walkovers can complete a round, so ask until a match must be played.
	for !e.Closed {
		due, more, err := format.definition().Due(e)
		if err != nil {
			return step, err
		}
		e.noteClubMates(due)
		step.Due = append(step.Due, due...)
		e = e.Apply(Step{Due: due})
		if len(due) == 0 || e.playing() {
			step.Finished = !more && !e.playing()
			return step, nil
		}
	}
	step.Finished = !e.playing()
	return step, nil
}

// Apply returns the event after a step. It leaves e unchanged.
func (e Event) Apply(step Step) Event {
	if len(step.Reset)+len(step.Forfeited)+len(step.Due) == 0 {
		return e
	}
	reset, forfeited := bySlot(step.Reset), bySlot(step.Forfeited)
	pairings := make([]Pairing, 0, len(e.Pairings)+len(step.Due))
	for _, pairing := range e.Pairings {
		if decided := forfeited[pairing.Slot]; decided != nil {
			pairing = *decided
		}
		if reset[pairing.Slot] == nil {
			pairings = append(pairings, pairing)
		}
	}
	e.Pairings = append(pairings, step.Due...)
	return e
}

// playing reports whether any published match still lacks its result.
func (e Event) playing() bool {
	return slices.ContainsFunc(e.Pairings, Pairing.Open)
}

// forfeits decides the open matches of those who have left.
func (e Event) forfeits() []Pairing {
	// Until someone leaves, only a bye needs no play.
	if !slices.ContainsFunc(e.Entrants, Entrant.Left) && !slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Open() && p.IsBye() }) {
		return nil
	}
	entrants := e.byID()
	var decided []Pairing
	for _, pairing := range e.Pairings {
		if !pairing.Open() {
			continue
		}
		if pairing = settle(pairing, entrants); !pairing.Open() {
			decided = append(decided, pairing)
		}
	}
	return decided
}

// settle gives a pairing its result if it needs no play: a bye, or a match in
// which someone has left.
func settle(pairing Pairing, entrants map[string]*Entrant) Pairing {
	firstLeft := entrants[pairing.First].Left()
	secondLeft := !pairing.IsBye() && entrants[pairing.Second].Left()
	switch {
	case firstLeft && (secondLeft || pairing.IsBye()):
		pairing.Result = Result{Outcome: BothLose, Forfeit: true}
	case firstLeft:
		pairing.Result = Result{Outcome: SecondWins, Forfeit: true}
	case secondLeft:
		pairing.Result = Result{Outcome: FirstWins, Forfeit: true}
	case pairing.IsBye():
		pairing.Result = Result{Outcome: FirstWins}
	}
	return pairing
}

// entrant is nil for an unknown id.
func (e Event) entrant(id string) *Entrant {
	for i := range e.Entrants {
		if e.Entrants[i].ID == id {
			return &e.Entrants[i]
		}
	}
	return nil
}

func (e Event) byID() map[string]*Entrant {
	entrants := make(map[string]*Entrant, len(e.Entrants))
	for i := range e.Entrants {
		entrants[e.Entrants[i].ID] = &e.Entrants[i]
	}
	return entrants
}

func bySlot(pairings []Pairing) map[Slot]*Pairing {
	slots := make(map[Slot]*Pairing, len(pairings))
	for i := range pairings {
		slots[pairings[i].Slot] = &pairings[i]
	}
	return slots
}

// busy returns the entrants who are in an open match.
func (e Event) busy() map[string]bool {
	busy := map[string]bool{}
	for _, pairing := range e.Pairings {
		if pairing.Open() {
			busy[pairing.First], busy[pairing.Second] = true, true
		}
	}
	return busy
}

// lastRound returns the highest published round of a stage, or 0.
func (e Event) lastRound(stage Stage) int {
	last := 0
	for _, pairing := range e.Pairings {
		if pairing.Stage == stage {
			last = max(last, pairing.Round)
		}
	}
	return last
}
