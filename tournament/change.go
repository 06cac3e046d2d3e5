package tournament

import (
	"errors"
	"slices"
)

// Reasons for refusing a change to a running event.
var (
	ErrNoPlace        = errors.New("the event has no place for a latecomer")
	ErrAlreadyEntered = errors.New("the entrant is already in the event")
	ErrUnknownEntrant = errors.New("the entrant is not in the event")
	ErrNoReturn       = errors.New("the entrant cannot return to this event")
	ErrUnknownMatch   = errors.New("no such match has been published")
	ErrBadResult      = errors.New("the outcome does not fit the games")
	ErrNeedsWinner    = errors.New("a bracket match cannot be drawn")
	ErrEntrantLeft    = errors.New("an entrant of the match has left the event")
	ErrNotByHand      = errors.New("this format cannot be paired by hand")
)

// Admit returns a latecomer with a seed and a group, ready to be added to the
// entrants. The place is a bracket's bye whose holder has not begun to play, a
// round robin's rest slot, or the end of the list in an arena or a Swiss.
func (e Event) Admit(latecomer Entrant) (Entrant, error) {
	if e.entrant(latecomer.ID) != nil {
		return latecomer, ErrAlreadyEntered
	}
	if e.Closed || len(e.Entrants) >= e.Settings.Format.MaxField() {
		return latecomer, ErrNoPlace
	}
	switch rules := e.Settings.Format.definition(); {
	case rules.Admit != nil:
		return rules.Admit(e, latecomer)
	case !rules.Traits.OpenEntry:
		return latecomer, ErrNoPlace
	}
	latecomer.Seed = e.nextSeed()
	return latecomer, nil
}

// Withdraw returns the entrant marked as having left. [Event.Next] then
// forfeits or resets their matches.
func (e Event) Withdraw(id string) (Entrant, error) {
	found := e.entrant(id)
	if found == nil {
		return Entrant{}, ErrUnknownEntrant
	}
	entrant := *found
	switch traits := e.Settings.Format.Traits(); {
	case entrant.Left():
	case traits.Groups && tablesFinished(e):
		entrant.Exit = ExitAfterGroups
	case traits.Fixtures && playedUnderHalf(e, entrant):
		entrant.Exit = ExitStruck
	default:
		entrant.Exit = ExitRetired
	}
	return entrant, nil
}

// Return brings back an entrant who withdrew from an arena or a Swiss. The
// rounds they missed score nothing.
func (e Event) Return(id string) (Entrant, error) {
	found := e.entrant(id)
	if found == nil {
		return Entrant{}, ErrUnknownEntrant
	}
	entrant := *found
	if entrant.Disqualified || e.Closed || !e.Settings.Format.Traits().OpenEntry {
		return entrant, ErrNoReturn
	}
	entrant.Exit, entrant.Paused = "", false
	return entrant, nil
}

// WithResult returns the event with a match's result set or corrected.
// [Event.Resets] of that event are what the correction would undo.
func (e Event) WithResult(slot Slot, result Result) (Event, error) {
	return e.replaceResult(slot, result, func(Pairing) error { return e.checkResult(slot, result) })
}

// WithoutResult is [Event.WithResult] for a match that is to be played after
// all, which needs both its entrants.
func (e Event) WithoutResult(slot Slot) (Event, error) {
	return e.replaceResult(slot, Result{}, func(p Pairing) error {
		if entrants := e.byID(); entrants[p.First].Left() || entrants[p.Second].Left() {
			return ErrEntrantLeft
		}
		return nil
	})
}

func (e Event) replaceResult(slot Slot, result Result, check func(Pairing) error) (Event, error) {
	at := slices.IndexFunc(e.Pairings, func(p Pairing) bool { return p.Slot == slot && !p.IsBye() })
	if at < 0 {
		return e, ErrUnknownMatch
	}
	if err := check(e.Pairings[at]); err != nil {
		return e, err
	}
	e.Pairings = slices.Clone(e.Pairings)
	e.Pairings[at].Result = result
	return e, nil
}

func (e Event) checkResult(slot Slot, r Result) error {
	if r.Outcome == Drawn && slot.Stage.NeedsWinner() {
		return ErrNeedsWinner
	}
	// A level score fits either winner, since a decider can be won with a draw.
	fits := map[Outcome]bool{
		FirstWins:  r.Forfeit || r.FirstGames >= r.SecondGames,
		SecondWins: r.Forfeit || r.SecondGames >= r.FirstGames,
		Drawn:      r.FirstGames == r.SecondGames,
		BothLose:   true,
	}
	if !fits[r.Outcome] || min(r.FirstGames, r.SecondGames, r.DrawnGames) < 0 {
		return ErrBadResult
	}
	counted := e.Settings.CountedGames
	if counted > 0 && slot.Stage == StageRounds && r.FirstGames+r.SecondGames+r.DrawnGames > counted {
		return ErrBadResult
	}
	return nil
}

// Resets returns the published pairings that no longer stand: the bracket
// matches that depended on a corrected result, a bye that a latecomer filled,
// and the unfinished matches of someone struck from a table.
func (e Event) Resets() []Pairing {
	if stale := e.Settings.Format.definition().stale; stale != nil {
		return stale(e)
	}
	return nil
}

// CheckRound takes the whole of the next round as paired by hand, with only
// First, Second and Requested set, and returns it ready to publish.
func (e Event) CheckRound(round []Pairing) ([]Pairing, error) {
	if !e.Settings.Format.PairsByHand() {
		return nil, ErrNotByHand
	}
	return e.Settings.Format.definition().checkRound(e, round)
}
