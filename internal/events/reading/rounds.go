package reading

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Rounds lists the published rounds, and those to come of a round robin or groups.
func (snap *Snapshot) Rounds() []events.Round {
	rounds, at := []events.Round{}, map[state.RoundKey]int{}
	count := func(slot tournament.Slot, toFinal int) *events.Round {
		key := state.RoundOf(slot)
		if _, found := at[key]; !found {
			at[key] = len(rounds)
			rounds = append(rounds, events.Round{Stage: slot.Stage, Number: slot.Round, ToFinal: toFinal})
			if released := snap.Released(slot); released != nil && len(released.Openings) > 0 {
				rounds[at[key]].Opening = released.Openings[0]
			}
		}
		rounds[at[key]].Matches++
		return &rounds[at[key]]
	}
	for _, p := range snap.Pairings {
		if p.Voided {
			continue
		}
		round := count(state.SlotOf(p), p.ToFinal)
		round.Published = true
		if state.IsOpen(p) {
			round.Open++
		}
		if round.PlayBy == nil {
			round.PlayBy = p.PlayBy.Optional()
		}
	}
	for _, fixture := range snap.Fixtures() {
		count(fixture.Slot, 0).Open++
	}
	slices.SortFunc(rounds, func(a, b events.Round) int {
		return compareSlots(tournament.Slot{Stage: a.Stage, Round: a.Number}, tournament.Slot{Stage: b.Stage, Round: b.Number})
	})
	return rounds
}

// Round returns one round with its pairings.
func (snap *Snapshot) Round(stage tournament.Stage, number int) (events.Round, error) {
	rounds := snap.Rounds()
	at := slices.IndexFunc(rounds, func(r events.Round) bool { return r.Stage == stage && r.Number == number })
	if at < 0 {
		return events.Round{}, fault.NotFound("round")
	}
	return snap.Filled(rounds[at]), nil
}

// Filled adds its pairings to one of Rounds.
func (snap *Snapshot) Filled(round events.Round) events.Round {
	rows := snap.RowsOf(round)
	round.Pairings, round.Resting = snap.PairingViews(rows), snap.RestingIn(round, rows)
	return round
}

// RowsOf lists a round's pairings in order, for a caller who shows only some. A fixture has no match yet.
func (snap *Snapshot) RowsOf(round events.Round) (rows []*storage.Pairing) {
	key := state.RoundKey{Stage: round.Stage, Round: round.Number}
	for _, p := range snap.Pairings {
		if !p.Voided && state.RoundOf(state.SlotOf(p)) == key {
			rows = append(rows, p)
		}
	}
	for _, p := range snap.Fixtures() {
		if state.RoundOf(p.Slot) == key {
			rows = append(rows, &storage.Pairing{Stage: p.Stage, GroupNumber: p.Group, Round: p.Round, Board: p.Board, FirstID: p.First, SecondID: p.Second})
		}
	}
	slices.SortFunc(rows, func(a, b *storage.Pairing) int {
		return cmp.Or(cmp.Compare(a.GroupNumber, b.GroupNumber), cmp.Compare(a.Board, b.Board))
	})
	return rows
}

// RestingIn returns the entrants still in the event whom the rows of a table's round leave out.
func (snap *Snapshot) RestingIn(round events.Round, rows []*storage.Pairing) (resting []players.Card) {
	if round.Stage != tournament.StageRounds || snap.Traits().Continuous {
		return nil
	}
	paired := make(map[string]bool, 2*len(rows))
	for _, p := range rows {
		paired[p.FirstID], paired[p.SecondID] = true, true
	}
	for _, entrant := range snap.Event().Entrants {
		if !paired[entrant.ID] && !entrant.Left() {
			resting = append(resting, *snap.Cards[entrant.ID])
		}
	}
	return resting
}

// Boards returns the matches that still lack a result.
func (snap *Snapshot) Boards() []events.Pairing {
	return snap.PairingViews(snap.OpenMatches())
}
