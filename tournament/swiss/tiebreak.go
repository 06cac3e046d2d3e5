package swiss

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A TieBreak is a tie-break of C.07 or of draughts, by its code in a TRF file.
type TieBreak string

// The tie-breaks.
const (
	DirectEncounter     TieBreak = "DE"     // Article 6
	Wins                TieBreak = "WIN"    // 7.1, with or without play
	GamesWon            TieBreak = "WON"    // 7.2
	Progressive         TieBreak = "PS"     // 7.5
	Buchholz            TieBreak = "BH"     // 8.1
	BuchholzCut1        TieBreak = "BH/C1"  // 14.1
	BuchholzCut2        TieBreak = "BH/C2"  // 14.2
	BuchholzMedian1     TieBreak = "BH/M1"  // 14.3
	BuchholzMedian2     TieBreak = "BH/M2"  // 14.4
	SonnebornBerger     TieBreak = "SB"     // 9.1
	SonnebornBergerCut1 TieBreak = "SB/C1"  // 14.1
	AverageRating       TieBreak = "ARO"    // 10.1
	AverageRatingCut1   TieBreak = "ARO/C1" // 14.1
)

// A recipe says how a tie-break sums, or averages, one term a round.
type recipe struct {
	term            func(t *table, p Player, round int) (term, bool)
	cutLow, cutHigh int
	average         bool
	// deepens cuts one more of the lowest terms for as long as players are level.
	deepens bool
}

var recipes = map[TieBreak]recipe{
	DirectEncounter:     {}, // depends on who is tied
	Wins:                {term: (*table).win},
	GamesWon:            {term: (*table).gameWon},
	Progressive:         {term: (*table).runningScore},
	Buchholz:            {term: (*table).opponentScore},
	BuchholzCut1:        {term: (*table).opponentScore, cutLow: 1},
	BuchholzCut2:        {term: (*table).opponentScore, cutLow: 2},
	BuchholzMedian1:     {term: (*table).opponentScore, cutLow: 1, cutHigh: 1},
	BuchholzMedian2:     {term: (*table).opponentScore, cutLow: 2, cutHigh: 2},
	SonnebornBerger:     {term: (*table).weightedScore},
	SonnebornBergerCut1: {term: (*table).weightedScore, cutLow: 1},
	AverageRating:       {term: (*table).opponentRating, average: true},
	AverageRatingCut1:   {term: (*table).opponentRating, average: true, cutLow: 1},
	Solkoff:             {term: (*table).opponentPoints},
	SolkoffMedian:       {term: (*table).opponentPoints, cutLow: 1, cutHigh: 1},
	SolkoffShort:        {term: (*table).opponentPoints, cutLow: 1},
	SolkoffTruncated:    {term: (*table).opponentPoints, cutLow: 1, deepens: true},
}

// ParseTieBreak reads a code in either case, written as in TRF ("BH/C1") or as
// in the Handbook ("BH-C1"). The OTHER_ before a Solkoff may be left out.
func ParseTieBreak(code string) (TieBreak, error) {
	tieBreak := TieBreak(strings.ReplaceAll(strings.ToUpper(strings.TrimSpace(code)), "-", "/"))
	for _, spelled := range []TieBreak{tieBreak, notFIDE + tieBreak} {
		if _, ok := recipes[spelled]; ok {
			return spelled, nil
		}
	}
	var known []string
	for name := range recipes {
		known = append(known, strings.TrimPrefix(string(name), notFIDE))
	}
	slices.Sort(known)
	return "", fmt.Errorf("unknown tie-break %q: choose from %s", code, strings.Join(known, ", "))
}

// A Value is one player's tie-break and how it was reached.
type Value struct {
	// Total is better when higher, except for DirectEncounter, where it is the
	// place among the tied players, or 0 if their games decide nothing.
	Total  float64
	Shares []Share
}

// A Share is what one round adds to a tie-break.
type Share struct {
	Round    int
	Opponent int // 0 if there was none
	Value    float64
	Dummy    bool // the round was unplayed, and counts against a dummy (Article 16.4)
	Cut      bool // left out of the total (Article 14)
}

// A term is a share in hundredths, so that equal totals compare equal.
type term struct {
	value        int
	significance int // orders the terms for a cut, before value does
	dummy        bool
	voluntary    bool // Article 16.1.2
	round        int
	cut          bool
}

const hundredths = 100

func (t *table) value(p Player, r recipe) Value {
	terms := make([]term, 0, t.rounds)
	for round := 1; round <= t.roundsOf(p); round++ {
		if term, counts := r.term(t, p, round); counts {
			term.round = round
			terms = append(terms, term)
		}
	}
	for range r.cutLow {
		cutLeast(terms)
	}
	for range r.cutHigh {
		if most := pick(terms, func(a, b *term) int { return bySignificance(b, a) }, false); most != nil {
			most.cut = true
		}
	}
	v := Value{Shares: make([]Share, len(terms))}
	sum, counted := 0, 0
	for i, term := range terms {
		v.Shares[i] = Share{term.round, p.Result(term.round).Opponent, float64(term.value) / hundredths, term.dummy, term.cut}
		if !term.cut {
			sum += term.value
			counted++
		}
	}
	v.Total = float64(sum) / hundredths
	if r.average && counted > 0 {
		v.Total = math.Round(v.Total / float64(counted))
	}
	return v
}

func bySignificance(a, b *term) int {
	return cmp.Or(cmp.Compare(a.significance, b.significance), cmp.Compare(a.value, b.value))
}

// cutLeast cuts the least significant term, or by Article 16.5 the lowest of a
// voluntarily unplayed round, unless that is lower.
func cutLeast(terms []term) {
	least := pick(terms, bySignificance, false)
	voluntary := pick(terms, func(a, b *term) int { return cmp.Compare(a.value, b.value) }, true)
	if voluntary != nil && voluntary.value >= least.value {
		least = voluntary
	}
	if least != nil {
		least.cut = true
	}
}

// pick returns the first of the uncut terms in the given order, or nil.
func pick(terms []term, order func(a, b *term) int, onlyVoluntary bool) (first *term) {
	for i := range terms {
		t := &terms[i]
		if !t.cut && (t.voluntary || !onlyVoluntary) && (first == nil || order(t, first) < 0) {
			first = t
		}
	}
	return first
}
