package tournament

import (
	"cmp"
	"slices"
)

const maxGroupsField = 256

var groupsKnockout = Definition{
	Name:      GroupsKnockout,
	Traits:    Traits{Fixtures: true, Groups: true, Bracket: true, CountsGames: true, KeepsApart: true},
	MaxField:  maxGroupsField,
	TieBreaks: tableTieBreaks, DefaultTieBreaks: tableTieBreaks,
	Options: []Option{cyclesOption, groupsOption, qualifiersOption, thirdPlaceOption},
	Due:     groupsDue, Size: groupsSize, Standings: groupsStandings, Admit: admitToRestSlot,
	stale: groupsStale, bracket: qualifiersBracket,
}

var (
	groupsOption     = Option{Name: "groups", Kind: Integer, Max: 64}
	qualifiersOption = Option{Name: "qualifiers", Kind: Integer, Min: 1, Max: 8, Default: 2, Suggested: "2"}
)

// groupCount gives every group at least two entrants, and no more than a
// round robin takes.
func groupCount(s Settings, field int) int {
	fewest := (field + maxTableField - 1) / maxTableField
	return max(fewest, min(cmp.Or(s.Groups, (field+2)/4), field/2))
}

// snakeGroup deals seeds to groups forwards, then backwards, and so on.
func snakeGroup(index, groups int) int {
	if index/groups%2 == 1 {
		return groups - index%groups
	}
	return index%groups + 1
}

func groupsSize(s Settings, field int) Size {
	var size Size
	groups, qualified := groupCount(s, field), 0
	for group := range groups {
		members := (field + group) / groups
		table := tableSize(s, members)
		size = Size{Rounds: max(size.Rounds, table.Rounds), Matches: size.Matches + table.Matches}
		qualified += min(members, s.Qualifiers)
	}
	if qualified >= 2 {
		finals := knockoutSize(s, qualified)
		size = Size{Rounds: size.Rounds + finals.Rounds, BracketRounds: finals.Rounds, Matches: size.Matches + finals.Matches}
	}
	return size
}

func groupsStale(e Event) []Pairing {
	if e.lastRound(StageKnockout) == 0 {
		return struckFixtures(e)
	}
	return qualifiersBracket(e).stale(e)
}

func groupsDue(e Event) ([]Pairing, bool, error) {
	if !tablesFinished(e) {
		return fixturesDue(e)
	}
	return qualifiersBracket(e).due, false, nil
}

// qualifiersBracket is seeded by places alone, so that a correction in one group resets
// only the matches of that group's qualifiers.
func qualifiersBracket(e Event) *bracket {
	groups := groupsOf(e)
	sides := qualifierSides(len(groups), min(e.Settings.Qualifiers, largest(groups)))
	if tablesFinished(e) {
		qualified := qualifiers(e)
		for i := range sides {
			if side := &sides[i]; !side.Vacant && side.Place <= len(qualified[side.Group-1]) {
				side.Entrant = qualified[side.Group-1][side.Place-1]
			} else {
				side.Vacant = true
			}
		}
	}
	return knockout(e, sides)
}

func qualifiers(e Event) [][]string {
	var qualified [][]string
	for _, table := range groupTables(e) {
		qualified = append(qualified, bestOf(table, e.Settings.Qualifiers))
	}
	return qualified
}

// Qualifiers returns who goes through from one of the [Event.Tables] as it
// stands, best first. It passes over those who left during the groups, and
// nobody goes through if the event was closed before its knockout.
func (e Event) Qualifiers(table []Standing) []string {
	if !e.Settings.Format.Traits().Groups || e.Closed && !tablesFinished(e) {
		return nil
	}
	return bestOf(table, e.Settings.Qualifiers)
}

func bestOf(table []Standing, places int) []string {
	var ids []string
	for _, row := range table {
		if len(ids) < places && (!row.Entrant.Left() || row.Entrant.Exit == ExitAfterGroups) {
			ids = append(ids, row.Entrant.ID)
		}
	}
	return ids
}

// Tables returns the standings of each group, or nil if the format has none.
func (e Event) Tables() [][]Standing {
	if !e.Settings.Format.Traits().Groups {
		return nil
	}
	return groupTables(e)
}

func groupTables(e Event) [][]Standing {
	var tables [][]Standing
	for _, group := range groupsOf(e) {
		for i := range group {
			// A finished stage stands, whatever happens to its entrants later.
			group[i].Disqualified = group[i].Disqualified && group[i].Exit != ExitAfterGroups
		}
		tables = append(tables, table(e, group))
	}
	return tables
}

// groupsStandings puts the knockout's entrants first, by how far they got, and then
// the rest by their place in their group. Points and tie-breaks are the group's.
func groupsStandings(e Event) []Standing {
	b, entrants := qualifiersBracket(e), e.byID()
	alive := b.alive()
	rows := slices.Concat(groupTables(e)...)
	for i := range rows {
		rows[i].Entrant = *entrants[rows[i].Entrant.ID]
	}
	level := func(x, y Standing) int {
		reachX, reachY := b.reach[x.Entrant.ID], b.reach[y.Entrant.ID]
		if reachX == 0 && reachY == 0 {
			return cmp.Or(compareDisqualified(x, y), compareStruck(x, y),
				cmp.Compare(x.GroupRank, y.GroupRank), cmp.Compare(y.Points, x.Points))
		}
		return cmp.Or(compareDisqualified(x, y), cmp.Compare(reachY, reachX),
			compareFlags(alive[y.Entrant.ID], alive[x.Entrant.ID]))
	}
	slices.SortFunc(rows, func(x, y Standing) int {
		return cmp.Or(level(x, y), cmp.Compare(x.GroupRank, y.GroupRank), bySeed(x.Entrant, y.Entrant))
	})
	number(rows, level)
	return rows
}
