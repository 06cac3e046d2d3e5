package swiss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// ErrNoPairing means that no pairing meets the absolute criteria, so that the
// arbiter must decide (Article 1.9.3).
var ErrNoPairing = errors.New("no pairing avoids a rematch, a forbidden pair, a second bye and a forbidden colour")

// ErrEffortLimit means that Pair gave up at the event's EffortLimit.
var ErrEffortLimit = errors.New("the round needs more work to pair than is allowed")

// A Pairing is one round.
type Pairing struct {
	Boards []Board // in the order of publication
	Bye    int     // who receives the allocated bye, or 0
}

// A Board is one pair, with the reasons for it. When the scores differ, virtual
// points included, the player with more has floated down and the other up.
type Board struct {
	White, Black Seat
	ColorRule    ColorRule
}

// A Seat is a player as the pairing saw them.
type Seat struct {
	Number     int
	Score      Points
	Preference Preference
	// Virtual points were added to Score for this pairing.
	Virtual Points
}

// Pair pairs a round, counted from 1, from the rounds before it. Of that round
// and later ones it reads only who is to be left out.
func (e Event) Pair(round int) (Pairing, error) {
	if round <= e.ApartRounds {
		return e.pairApart(round)
	}
	f, err := newField(e, round)
	if err != nil {
		return Pairing{}, err
	}
	return f.pair()
}

func (f *field) pair() (Pairing, error) {
	if !f.fixByeScore() {
		return Pairing{}, ErrNoPairing
	}
	var pairs []pair
	var movedDown []*contestant
	// Article 1.9.2: bracket by bracket, from the top scoregroup down.
	for lower := f.ranking; len(lower) > 0; {
		var residents []*contestant
		residents, lower = splitScoregroup(lower)
		var made []pair
		made, movedDown = f.pairBracket(movedDown, residents, lower)
		if f.effort.Exhausted() {
			return Pairing{}, ErrEffortLimit
		}
		pairs = append(pairs, made...)
	}
	return f.publish(pairs, movedDown), nil
}

// CheckPairing reports whether a round can be paired, at a small part of the cost of Pair.
func (e Event) CheckPairing(round int) error {
	f, err := newField(e, round)
	if err == nil && !f.fixByeScore() {
		return ErrNoPairing
	}
	return err
}

func (e Event) checkPairable(round int) error {
	if err := e.Validate(); err != nil {
		return err
	}
	switch {
	case e.Rounds == 0:
		return errors.New("pairing needs the event's number of rounds")
	case round < 1 || round > e.Rounds:
		return fmt.Errorf("there is no round %d in an event of %d rounds", round, e.Rounds)
	}
	for i, p := range e.Players {
		for r := 1; r < round; r++ {
			if p.Result(r).Outcome == Pending {
				return p.Fault(i, r, Because("result_missing", "the result is missing"))
			}
		}
	}
	return nil
}

// A pair is two opponents in the order of Article 1.2.
type pair struct{ higher, lower *contestant }

func splitScoregroup(ranking []*contestant) (group, lower []*contestant) {
	end := 0
	for end < len(ranking) && ranking[end].score == ranking[0].score {
		end++
	}
	return ranking[:end], ranking[end:]
}

// publish gives the colours, and orders the boards by C.04.2 Article 3.6.
func (f *field) publish(pairs []pair, leftOver []*contestant) Pairing {
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(
			cmp.Compare(b.higher.score, a.higher.score),
			cmp.Compare(b.lower.score, a.lower.score),
			cmp.Compare(a.higher.number, b.higher.number),
		)
	})
	pairing := Pairing{Boards: make([]Board, len(pairs))}
	for i, p := range pairs {
		color, rule := f.allocateColor(p)
		white, black := p.higher, p.lower
		if color == Black {
			white, black = black, white
		}
		pairing.Boards[i] = Board{White: white.seat(), Black: black.seat(), ColorRule: rule}
	}
	if len(leftOver) > 0 {
		pairing.Bye = leftOver[0].number
	}
	return pairing
}
