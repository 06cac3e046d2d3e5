package swiss

import "slices"

// notFIDE begins the TRF code of a tie-break that C.07 does not define.
const notFIDE = "OTHER_"

// The tie-breaks of international draughts. Unlike Buchholz, they take each
// opponent's score as it stands, after a forfeit too, and nothing for a round without one.
const (
	Solkoff       TieBreak = notFIDE + "SOLKOFF"
	SolkoffMedian TieBreak = notFIDE + "SOLKOFF/M1" // without the lowest and the highest
	SolkoffShort  TieBreak = notFIDE + "SOLKOFF/C1" // without the lowest
	// SolkoffTruncated has the total of SolkoffShort. Players who are level on it
	// are compared without their two lowest, then three, and so on.
	SolkoffTruncated TieBreak = notFIDE + "SOLKOFF/T"
)

func (t *table) opponentPoints(p Player, round int) (term, bool) {
	result := p.Result(round)
	return term{value: t.scores[result.Opponent].hundredths()}, result.Outcome != Pending
}

// truncate separates players who are level on a sum, by cutting the lowest share that is left until it differs.
func truncate(tied []Standing, column int) [][]Standing {
	// From a level sum, whoever loses the lesser share keeps the greater rest.
	left := make(map[int][]float64, len(tied))
	for _, row := range tied {
		for _, share := range row.TieBreaks[column].Shares {
			if !share.Cut {
				left[row.Number] = append(left[row.Number], share.Value)
			}
		}
		slices.Sort(left[row.Number])
	}
	return separateBy(tied, func(a, b Standing) int { return slices.Compare(left[a.Number], left[b.Number]) })
}
