package tournament

import "slices"

func init() { formats[RoundRobin] = roundRobin{} }

const maxTableField = 100

// roundRobin also runs groups, which are round robins played side by side.
type roundRobin struct{}

func (roundRobin) traits() traits {
	all := []TieBreak{DirectEncounter, Wins, SonnebornBerger, GameDifference, Lot}
	return traits{maxField: maxTableField, defaultTieBreaks: all, tieBreaks: all, countsGames: true}
}

func (roundRobin) checkSettings(s Settings) (Settings, error) {
	if s.Cycles == 0 {
		s.Cycles = 1
	}
	return s, checkRange("cycles", s.Cycles, 1, 2)
}

func (roundRobin) size(s Settings, field int) Size {
	return Size{Rounds: s.Cycles * (field + field%2 - 1), Matches: s.Cycles * field * (field - 1) / 2}
}

// stale returns the unfinished matches of those struck from the table.
func (roundRobin) stale(e Event) []Pairing {
	entrants := e.byID()
	var stale []Pairing
	for _, p := range e.Pairings {
		if p.Open() && (entrants[p.First].Exit == ExitStruck || entrants[p.Second].Exit == ExitStruck) {
			stale = append(stale, p)
		}
	}
	return stale
}

// due opens a round when every earlier fixture is over. A latecomer's missed
// fixtures are played as soon as both entrants are free.
func (roundRobin) due(e Event) ([]Pairing, bool, error) {
	waiting := unpublishedFixtures(e)
	if len(waiting) == 0 {
		return nil, false, nil
	}
	entrants, busy := e.byID(), e.busy()
	current := e.lastRound(StageRounds)
	if len(busy) == 0 {
		current = max(current, waiting[0].Round)
	}
	var due []Pairing
	for _, fixture := range waiting {
		fixture = settle(fixture, entrants)
		free := !fixture.Open() || !busy[fixture.First] && !busy[fixture.Second]
		if e.Settings.AnyOrder || fixture.Round <= current && free {
			due = append(due, fixture)
			if fixture.Open() {
				busy[fixture.First], busy[fixture.Second] = true, true
			}
		}
	}
	return due, false, nil
}

func (roundRobin) standings(e Event) []Standing { return table(e, e.Entrants) }

// admit gives the latecomer the rest slot of a table with an odd number.
func (roundRobin) admit(e Event, latecomer Entrant) (Entrant, error) {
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
	if format := e.Settings.Format; e.Closed || format != RoundRobin && format != GroupsKnockout {
		return nil
	}
	return unpublishedFixtures(e)
}

func unpublishedFixtures(e Event) []Pairing {
	published := bySlot(e.Pairings)
	var fixtures []Pairing
	for _, group := range groupsOf(e) {
		for slot, pair := range bergerTable(len(group), e.Settings.Cycles) {
			first, second := &group[pair[0]], &group[pair[1]]
			slot.Group = first.Group
			if published[slot] == nil && first.Exit != ExitStruck && second.Exit != ExitStruck {
				fixtures = append(fixtures, Pairing{Slot: slot, First: first.ID, Second: second.ID})
			}
		}
	}
	slices.SortStableFunc(fixtures, func(a, b Pairing) int { return a.Round - b.Round })
	return fixtures
}

// tablesFinished reports whether every fixture has its result.
func tablesFinished(e Event) bool {
	open := func(p Pairing) bool { return p.Stage == StageRounds && p.Open() }
	return !slices.ContainsFunc(e.Pairings, open) && len(unpublishedFixtures(e)) == 0
}

// playedUnderHalf reports whether the entrant has turned up to fewer than half
// of their fixtures, in a table that is still being played.
func playedUnderHalf(e Event, entrant Entrant) bool {
	if tablesFinished(e) {
		return false
	}
	entrants := e.byID()
	played, fixtures := 0, 0
	for _, p := range slices.Concat(e.Pairings, unpublishedFixtures(e)) {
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
