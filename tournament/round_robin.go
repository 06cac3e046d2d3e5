package tournament

import (
	"iter"
	"slices"
)

const maxTableField = 100

// The functions of roundRobin also run groups, which are round robins played side by side.
var roundRobin = Definition{
	Name:      RoundRobin,
	Traits:    Traits{Fixtures: true, CountsGames: true},
	MaxField:  maxTableField,
	TieBreaks: tableTieBreaks, DefaultTieBreaks: tableTieBreaks,
	Options: []Option{cyclesOption},
	Due:     fixturesDue, Size: tableSize, Admit: admitToRestSlot, stale: struckFixtures,
}

var (
	tableTieBreaks = []TieBreak{DirectEncounter, Wins, SonnebornBerger, GameDifference, Lot}
	cyclesOption   = Option{Name: "cycles", Kind: Integer, Min: 1, Max: 2, Default: 1, Suggested: "1"}
)

func tableSize(s Settings, field int) Size {
	return Size{Rounds: s.Cycles * bergerRounds(field), Matches: s.Cycles * field * (field - 1) / 2}
}

// struckFixtures returns the unfinished matches of those struck from the table.
func struckFixtures(e Event) []Pairing {
	entrants := e.byID()
	var stale []Pairing
	for _, p := range e.Pairings {
		if p.Open() && (entrants[p.First].Exit == ExitStruck || entrants[p.Second].Exit == ExitStruck) {
			stale = append(stale, p)
		}
	}
	return stale
}

// fixturesDue opens a round when every earlier fixture is over. A latecomer's missed
// fixtures are played as soon as both entrants are free.
func fixturesDue(e Event) ([]Pairing, bool, error) {
	entrants, busy := e.byID(), e.busy()
	current := e.lastRound(StageRounds)
	var due []Pairing
	for fixture := range unpublishedFixtures(e) {
		if len(busy) == 0 && len(due) == 0 {
			current = max(current, fixture.Round)
		}
		if fixture.Round > current && !e.Settings.AnyOrder {
			break
		}
		fixture = settle(fixture, entrants)
		if !fixture.Open() {
			due = append(due, fixture)
		} else if e.Settings.AnyOrder || !busy[fixture.First] && !busy[fixture.Second] {
			due = append(due, fixture)
			busy[fixture.First], busy[fixture.Second] = true, true
		}
	}
	return due, false, nil
}

// admitToRestSlot gives the latecomer the rest slot of a table with an odd number.
func admitToRestSlot(e Event, latecomer Entrant) (Entrant, error) {
	if tablesFinished(e) {
		return latecomer, ErrNoPlace
	}
	var smallest []Entrant
	for _, group := range groupsOf(e) {
		if len(group)%2 == 1 && (smallest == nil || len(group) < len(smallest)) {
			smallest = group
		}
	}
	if smallest == nil {
		return latecomer, ErrNoPlace
	}
	latecomer.Seed, latecomer.Group = e.nextSeed(), smallest[0].Group
	return latecomer, nil
}

// groupsOf returns each table's entrants in seed order. A round robin is one table.
func groupsOf(e Event) [][]Entrant {
	var groups [][]Entrant
	for _, entrant := range slices.SortedFunc(slices.Values(e.Entrants), bySeed) {
		at := max(entrant.Group, 1) - 1
		for len(groups) <= at {
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], entrant)
	}
	return groups
}

// Fixtures returns the matches of a round robin or of groups that are still to
// be published, by round.
func (e Event) Fixtures() []Pairing {
	if e.Closed || !e.Settings.Format.Traits().Fixtures {
		return nil
	}
	return slices.Collect(unpublishedFixtures(e))
}

// unpublishedFixtures yields them round by round, across all the tables.
func unpublishedFixtures(e Event) iter.Seq[Pairing] {
	return func(yield func(Pairing) bool) {
		published, groups := bySlot(e.Pairings), groupsOf(e)
		for round := 1; round <= e.Settings.Cycles*bergerRounds(largest(groups)); round++ {
			for _, group := range groups {
				if round > e.Settings.Cycles*bergerRounds(len(group)) {
					continue
				}
				for board, pair := range bergerRound(len(group), round) {
					first, second := &group[pair[0]], &group[pair[1]]
					slot := Slot{Stage: StageRounds, Group: first.Group, Round: round, Board: board}
					due := published[slot] == nil && first.Exit != ExitStruck && second.Exit != ExitStruck
					if due && !yield(Pairing{Slot: slot, First: first.ID, Second: second.ID}) {
						return
					}
				}
			}
		}
	}
}

func largest(groups [][]Entrant) int {
	size := 0
	for _, group := range groups {
		size = max(size, len(group))
	}
	return size
}

// tablesFinished reports whether every fixture has its result.
func tablesFinished(e Event) bool {
	if slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Stage == StageRounds && p.Open() }) {
		return false
	}
	for range unpublishedFixtures(e) {
		return false
	}
	return true
}

// playedUnderHalf reports whether the entrant has turned up to fewer than half
// of their fixtures, in a table that is still being played.
func playedUnderHalf(e Event, entrant Entrant) bool {
	if tablesFinished(e) {
		return false
	}
	entrants := e.byID()
	played, fixtures := 0, 0
	for _, p := range slices.AppendSeq(slices.Clip(e.Pairings), unpublishedFixtures(e)) {
		if p.Stage != StageRounds || !p.Has(entrant.ID) || entrants[p.Opponent(entrant.ID)].Exit == ExitStruck {
			continue
		}
		fixtures++
		if p.played() || p.Winner() == entrant.ID {
			played++
		}
	}
	return 2*played < fixtures
}
