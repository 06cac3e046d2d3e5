package swiss

import (
	"cmp"
	"slices"
)

// breakByEncounters applies C.07 Article 6 and records each player's place.
func (t *table) breakByEncounters(tied []Standing, column int) [][]Standing {
	records := t.encounters(tied)
	runs := t.rankByEncounters(tied)
	place := 1
	for _, run := range runs {
		for _, row := range run {
			row.TieBreaks[column].Shares = records[row.Number].shares
			if len(runs) > 1 {
				row.TieBreaks[column].Total = float64(place)
			}
		}
		place += len(run)
	}
	return runs
}

// A record is a player's games against the others in a tie.
type record struct {
	score  int // in sixtieths of Points, so that averages are exact
	unmet  int
	shares []Share
}

const sixtieths = 60

func (t *table) encounters(tied []Standing) map[int]record {
	records := make(map[int]record, len(tied))
	for _, row := range tied {
		records[row.Number] = record{}
	}
	for _, row := range tied {
		p := t.players[row.Number]
		r := record{unmet: len(tied) - 1}
		for i, result := range p.Results {
			// 6.1.1: forfeits do not count.
			if _, inTie := records[result.Opponent]; !inTie || !result.Outcome.Played() {
				continue
			}
			// 6.1.2: several games against one opponent count as their average.
			games, earlier := 0, 0
			for j, other := range p.Results {
				if other.Opponent == result.Opponent && other.Outcome.Played() {
					games++
					earlier += count(j < i)
				}
			}
			points := t.Worth(result)
			r.score += int(points) * sixtieths / games
			r.unmet -= count(earlier == 0)
			r.shares = append(r.shares, Share{Round: i + 1, Opponent: result.Opponent, Value: points.Float() / float64(games)})
		}
		records[row.Number] = r
	}
	return records
}

// rankByEncounters sorts the tied players in place and returns those still tied.
func (t *table) rankByEncounters(tied []Standing) (runs [][]Standing) {
	records := t.encounters(tied)
	if slices.ContainsFunc(tied, func(s Standing) bool { return records[s.Number].unmet > 0 }) {
		runs = t.sureLeaders(tied, records)
	} else {
		runs = separate(tied, func(s Standing) float64 { return -float64(records[s.Number].score) }) // 6.2
	}
	if len(runs) == 1 {
		return runs
	}
	var finer [][]Standing
	for _, run := range runs {
		finer = append(finer, t.rankByEncounters(run)...)
	}
	return finer
}

// sureLeaders applies Article 6.3: it splits off each player in turn who would
// lead the rest whatever the results of the games that were not played.
func (t *table) sureLeaders(tied []Standing, records map[int]record) (runs [][]Standing) {
	reach := func(s Standing, missing Points) int {
		return records[s.Number].score + records[s.Number].unmet*int(missing)*sixtieths
	}
	for len(tied) > 1 {
		leader := slices.MaxFunc(tied, func(a, b Standing) int {
			return cmp.Compare(reach(a, t.Scoring.Loss), reach(b, t.Scoring.Loss))
		})
		if slices.ContainsFunc(tied, func(s Standing) bool {
			return s.Number != leader.Number && reach(s, t.Scoring.Win) >= reach(leader, t.Scoring.Loss)
		}) {
			break
		}
		at := slices.IndexFunc(tied, func(s Standing) bool { return s.Number == leader.Number })
		copy(tied[1:at+1], tied[:at])
		tied[0] = leader
		runs, tied = append(runs, tied[:1]), tied[1:]
	}
	return append(runs, tied)
}
