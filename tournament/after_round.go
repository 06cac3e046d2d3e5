package tournament

import "slices"

// RoundsPaired is the number of the latest round that [Event.AfterRound] can name.
func (e Event) RoundsPaired() int {
	roundOf, last := e.roundNumbers(), 0
	for _, p := range e.Pairings {
		last = max(last, roundOf(p))
	}
	return last
}

// roundNumbers counts rounds through the whole event. A bracket's follow those of the
// groups, and each of its matches comes one round after the later of the two that feed it.
func (e Event) roundNumbers() func(Pairing) int {
	tables, inBracket := e.lastRound(StageRounds), map[Slot]int{}
	for _, node := range e.Bracket() {
		inBracket[node.Slot] = 1 + max(tables, inBracket[node.Sides[0].From], inBracket[node.Sides[1].From])
	}
	return func(p Pairing) int {
		if p.Stage == StageRounds {
			return p.Round
		}
		return inBracket[p.Slot]
	}
}

// AfterRound returns the event with only its rounds up to one, for its standings.
// A withdrawal or a disqualification counts from the round after the last in which
// the entrant took part, and a Swiss leaves out those who joined it later.
func (e Event) AfterRound(round int) Event {
	roundOf, then := e.roundNumbers(), Event{Settings: e.Settings, TieBreaker: e.TieBreaker}
	paired, pairedLater, stillIn := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, p := range e.Pairings {
		number, seen := roundOf(p), pairedLater
		if number <= round {
			then.Pairings, seen = append(then.Pairings, p), paired
		}
		for _, id := range [2]string{p.First, p.Second} {
			seen[id] = true
			stillIn[id] = stillIn[id] || number >= round && (!p.untouched() || p.Winner() == id || p.Requested)
		}
	}
	if len(pairedLater) == 0 {
		return e
	}
	inGroups := round <= e.lastRound(StageRounds)
	for _, entrant := range e.Entrants {
		if stillIn[entrant.ID] || entrant.Exit == ExitAfterGroups && inGroups {
			entrant.Exit, entrant.Disqualified = "", false
		}
		if joinedLater := pairedLater[entrant.ID] && !paired[entrant.ID]; !joinedLater || !e.Settings.Format.Traits().ReseedsLatecomers {
			then.Entrants = append(then.Entrants, entrant)
		}
	}
	return then
}

// Among ranks some entrants among themselves, in the order of the whole standings.
// Those who shared a rank there still do.
func Among(standings []Standing, belongs func(Entrant) bool) []Standing {
	whole := slices.DeleteFunc(slices.Clone(standings), func(row Standing) bool { return !belongs(row.Entrant) })
	rows := slices.Clone(whole)
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && whole[i].Rank == whole[i-1].Rank {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
