package tournament

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/tournament/swiss"
)

// The tie-breaks that only a Swiss has. There all but Solkoff follow
// FIDE's C.07, where an unplayed round counts against a dummy.
const (
	// Buchholz is the sum of the opponents' points.
	Buchholz TieBreak = "buchholz"
	// BuchholzCut1 leaves out the lowest of them.
	BuchholzCut1 TieBreak = "buchholz_cut1"
	// BuchholzMedian leaves out the lowest and the highest.
	BuchholzMedian TieBreak = "buchholz_median"
	// Progressive is the sum of the entrant's own score after each round.
	Progressive TieBreak = "progressive"
	// AverageRating is the mean rating of the rated opponents played.
	AverageRating TieBreak = "average_rating"
)

// The tie-breaks of a Swiss in international draughts. They take each opponent's
// points as they stand, and nothing for a bye.
const (
	// Solkoff is the sum of the opponents' points.
	Solkoff TieBreak = "solkoff"
	// SolkoffMedian leaves out the lowest and the highest.
	SolkoffMedian TieBreak = "solkoff_median"
	// SolkoffShort leaves out the lowest.
	SolkoffShort TieBreak = "solkoff_short"
	// SolkoffTruncated leaves out the lowest and then, while entrants are level, the next lowest.
	SolkoffTruncated TieBreak = "solkoff_truncated"
)

var swissTieBreaks = map[TieBreak]swiss.TieBreak{
	Buchholz: swiss.Buchholz, BuchholzCut1: swiss.BuchholzCut1, BuchholzMedian: swiss.BuchholzMedian1,
	SonnebornBerger: swiss.SonnebornBerger, Progressive: swiss.Progressive,
	DirectEncounter: swiss.DirectEncounter, Wins: swiss.Wins, AverageRating: swiss.AverageRating,
	Solkoff: swiss.Solkoff, SolkoffMedian: swiss.SolkoffMedian, SolkoffShort: swiss.SolkoffShort, SolkoffTruncated: swiss.SolkoffTruncated,
}

// Code returns the tie-break's code in FIDE's files, or "" if it has none.
func (t TieBreak) Code() swiss.TieBreak { return swissTieBreaks[t] }

func swissStandings(e Event) []Standing {
	record := newSwissRecord(e)
	chosen, byLot := e.Settings.TieBreaks, slices.Contains(e.Settings.TieBreaks, Lot)
	if e.TieBreaker != nil {
		chosen, byLot = nil, false
	} else if byLot {
		chosen = chosen[:len(chosen)-1]
	}
	codes := make([]swiss.TieBreak, len(chosen))
	for i, tieBreak := range chosen {
		codes[i] = tieBreak.Code()
	}
	ranking, err := record.Standings(codes)
	if err != nil {
		// Both sides of every match were entered from one pairing.
		panic("tournament: the pairings of a Swiss contradict each other: " + err.Error())
	}

	rows := score(e.Settings, record.entrants, e.withoutByesInPlay())
	for _, ranked := range ranking {
		row, player := &rows[ranked.Number-1], record.Players[ranked.Number-1]
		row.Rank, row.Points = ranked.Rank, ranked.Points.Float()
		for i, enc := range row.Encounters {
			row.Encounters[i].Points = record.Worth(player.Result(enc.Round)).Float()
		}
		for i, value := range ranked.TieBreaks {
			row.TieBreaks = append(row.TieBreaks, record.tieBreakValue(chosen[i], value))
		}
		if byLot {
			row.TieBreaks = append(row.TieBreaks, TieBreakValue{TieBreak: Lot, Value: float64(row.Entrant.Lot)})
		}
	}
	if e.TieBreaker != nil {
		e.rank(rows)
		return rows
	}
	compare := func(a, b Standing) int {
		order := cmp.Or(compareDisqualified(a, b), cmp.Compare(a.Rank, b.Rank))
		if byLot {
			return cmp.Or(order, cmp.Compare(a.Entrant.Lot, b.Entrant.Lot))
		}
		return order
	}
	slices.SortStableFunc(rows, compare)
	// Backwards, since compare reads the ranks that this replaces.
	for end := len(rows); end > 0; {
		start := end - 1
		for start > 0 && compare(rows[start-1], rows[start]) == 0 {
			start--
		}
		for ; end > start; end-- {
			rows[end-1].Rank = start + 1
		}
	}
	return rows
}

// withoutByesInPlay leaves out the byes of a last round that has not ended.
func (e Event) withoutByesInPlay() []Pairing {
	last := e.lastRound(StageRounds)
	if !slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Round == last && p.Open() }) {
		return e.Pairings
	}
	return slices.DeleteFunc(slices.Clone(e.Pairings), func(p Pairing) bool { return p.Round == last && p.IsBye() })
}

func (r swissRecord) tieBreakValue(tieBreak TieBreak, v swiss.Value) TieBreakValue {
	value := TieBreakValue{TieBreak: tieBreak, Value: v.Total}
	if tieBreak == DirectEncounter {
		// Show the points among those tied, as other formats do, and not a place.
		value.Value = 0
		if v.Total == 0 {
			return value
		}
	}
	for _, share := range v.Shares {
		if share.Dummy {
			share.Opponent = 0
		}
		if share.Value != 0 || share.Cut {
			value.Shares = append(value.Shares, Share{share.Round, r.id(share.Opponent), share.Value, share.Cut})
		}
		if tieBreak == DirectEncounter {
			value.Value += share.Value
		}
	}
	return value
}
