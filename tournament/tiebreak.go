package tournament

import "cmp"

// TieBreak names a way to separate entrants who are level on points. Where the
// settings count single games, so do Wins and SonnebornBerger.
type TieBreak string

// The tie-breaks of round robins, groups and arenas.
const (
	// DirectEncounter is the points scored among those still tied, if all of
	// them have met.
	DirectEncounter TieBreak = "direct_encounter"
	Wins            TieBreak = "wins"
	// SonnebornBerger is the points of each opponent beaten, plus half those of
	// each opponent drawn with.
	SonnebornBerger TieBreak = "sonneborn_berger"
	// GameDifference is games won less games lost.
	GameDifference TieBreak = "game_difference"
	// Lot is the number drawn on entry. It is the only one where lower is better.
	Lot TieBreak = "lot"
)

// TieBreakValue is one entrant's value of a tie-break, and how it was reached.
type TieBreakValue struct {
	TieBreak TieBreak
	Value    float64
	// Shares are the rounds' contributions, without those that add nothing.
	Shares []Share
}

// Share is what one round adds to a tie-break.
type Share struct {
	Round int
	// Opponent is empty for an unplayed round.
	Opponent string
	Value    float64
	// Cut marks a share that the tie-break leaves out of its sum.
	Cut bool
}

func compareTieBreak(a, b TieBreakValue) int {
	if a.TieBreak == Lot {
		return cmp.Compare(a.Value, b.Value)
	}
	return cmp.Compare(b.Value, a.Value)
}

// value works out a tie-break that depends only on a row and everyone's points.
func (t TieBreak) value(s Settings, row Standing, points map[string]float64) TieBreakValue {
	value := TieBreakValue{TieBreak: t}
	if t == Lot {
		value.Value = float64(row.Entrant.Lot)
		return value
	}
	value.Shares = make([]Share, 0, len(row.Encounters))
	for _, enc := range row.Encounters {
		won, drawn := s.winsAndDraws(enc)
		switch t {
		case Wins:
			value.add(enc, won)
		case SonnebornBerger:
			value.add(enc, (won+drawn/2)*points[enc.Opponent])
		case GameDifference:
			value.add(enc, float64(enc.GamesWon-enc.GamesLost))
		}
	}
	return value
}

// winsAndDraws counts an encounter in the unit that the settings score.
func (s Settings) winsAndDraws(enc Encounter) (won, drawn float64) {
	switch {
	case s.CountedGames > 0:
		return float64(enc.GamesWon), float64(enc.GamesDrawn)
	case enc.Verdict == Won:
		return 1, 0
	case enc.Verdict == Drew:
		return 0, 1
	}
	return 0, 0
}

func (v *TieBreakValue) add(enc Encounter, share float64) {
	if share != 0 {
		v.Value += share
		v.Shares = append(v.Shares, Share{Round: enc.Round, Opponent: enc.Opponent, Value: share})
	}
}

// addTieBreak appends a tie-break to some rows, which are level if it compares them with each other.
func (e Event) addTieBreak(tieBreak TieBreak, rows []Standing, points map[string]float64) {
	var values []TieBreakValue
	if tieBreak == DirectEncounter {
		values = directEncounter(rows)
	} else if e.TieBreaker != nil {
		values = e.TieBreaker(tieBreak, rows)
	}
	for i := range rows {
		if values == nil {
			rows[i].TieBreaks = append(rows[i].TieBreaks, tieBreak.value(e.Settings, rows[i], points))
		} else {
			rows[i].TieBreaks = append(rows[i].TieBreaks, values[i])
		}
	}
}

func directEncounter(tied []Standing) []TieBreakValue {
	among := make(map[string]bool, len(tied))
	values := make([]TieBreakValue, len(tied))
	for i, row := range tied {
		among[row.Entrant.ID] = true
		values[i].TieBreak = DirectEncounter
	}
	for _, row := range tied {
		met := map[string]bool{}
		for _, enc := range row.Encounters {
			if among[enc.Opponent] {
				met[enc.Opponent] = true
			}
		}
		if len(met) < len(tied)-1 {
			return values
		}
	}
	for i, row := range tied {
		for _, enc := range row.Encounters {
			if among[enc.Opponent] {
				values[i].add(enc, enc.Points)
			}
		}
	}
	return values
}
