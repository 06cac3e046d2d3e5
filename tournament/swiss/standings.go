package swiss

import (
	"cmp"
	"fmt"
	"slices"
)

// A Standing is one row of the standings.
type Standing struct {
	Rank      int // shared by players whom no tie-break separates
	Number    int
	Points    Points
	TieBreaks []Value // in the order asked for
}

// Standings ranks the players after the rounds paired so far: by points, then by
// each tie-break among those still tied (C.07 Article 4.2). Rows of equal rank
// are in the order of their pairing numbers. While the last round is in play,
// its byes and absences count for nothing.
func (e Event) Standings(tieBreaks []TieBreak) ([]Standing, error) {
	if err := e.Validate(); err != nil {
		return nil, err
	}
	t := newTable(e)
	rows := make([]Standing, len(e.Players))
	for i, p := range e.Players {
		rows[i] = Standing{Number: p.Number, Points: t.scores[p.Number], TieBreaks: make([]Value, len(tieBreaks))}
	}
	slices.SortFunc(rows, func(a, b Standing) int { return cmp.Compare(a.Number, b.Number) })
	ties := separate(rows, func(s Standing) float64 { return -s.Points.Float() })
	for column, tieBreak := range tieBreaks {
		if _, ok := recipes[tieBreak]; !ok {
			return nil, fmt.Errorf("unknown tie-break %q", tieBreak)
		}
		var finer [][]Standing
		for _, tied := range ties {
			finer = append(finer, t.breakTie(tied, tieBreak, column)...)
		}
		ties = finer
	}
	rank := 1
	for _, tied := range ties {
		for i := range tied {
			tied[i].Rank = rank
		}
		rank += len(tied)
	}
	return rows, nil
}

func (t *table) breakTie(tied []Standing, tieBreak TieBreak, column int) [][]Standing {
	if tieBreak == DirectEncounter {
		return t.breakByEncounters(tied, column)
	}
	for _, row := range tied {
		row.TieBreaks[column] = t.value(t.players[row.Number], recipes[tieBreak])
	}
	runs := separate(tied, func(s Standing) float64 { return -s.TieBreaks[column].Total })
	if !recipes[tieBreak].deepens {
		return runs
	}
	var finer [][]Standing
	for _, run := range runs {
		finer = append(finer, truncate(run, column)...)
	}
	return finer
}

// separate sorts rows in place by a key, lowest first, and returns the runs of equal keys.
func separate(rows []Standing, key func(Standing) float64) [][]Standing {
	return separateBy(rows, func(a, b Standing) int { return cmp.Compare(key(a), key(b)) })
}

func separateBy(rows []Standing, order func(a, b Standing) int) (runs [][]Standing) {
	slices.SortStableFunc(rows, order)
	for start, i := 0, 1; i <= len(rows); i++ {
		if i == len(rows) || order(rows[i], rows[start]) != 0 {
			runs = append(runs, rows[start:i])
			start = i
		}
	}
	return runs
}
