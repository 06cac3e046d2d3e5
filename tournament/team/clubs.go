package team

import (
	"cmp"
	"slices"
)

// Scorer is a player of an individual event, who scores for a club.
type Scorer struct {
	// Club is equal for club-mates, and empty for someone who has none.
	Club   string
	Points float64
}

// ClubLine is a club's line in a ranking of clubs.
type ClubLine struct {
	Club string
	// Rank is shared by clubs that nothing separates.
	Rank   int
	Points float64
	// Counted are the indexes of the scorers whose points those are, best first.
	Counted []int
	// Players is how many the club has, counted or not.
	Players int
}

// RankClubs ranks clubs by the points of their best so many scorers, who are listed best first.
// Of two that are level, the one whose best scorer has more points leads, then likewise down the list.
func RankClubs(scorers []Scorer, best int) []ClubLine {
	var lines []ClubLine
	at := map[string]int{}
	for i, scorer := range scorers {
		if scorer.Club == "" {
			continue
		}
		if _, known := at[scorer.Club]; !known {
			at[scorer.Club], lines = len(lines), append(lines, ClubLine{Club: scorer.Club})
		}
		line := &lines[at[scorer.Club]]
		if line.Players++; line.Players <= best {
			line.Counted, line.Points = append(line.Counted, i), line.Points+scorer.Points
		}
	}
	pointsAt := func(line ClubLine, place int) float64 {
		if place >= len(line.Counted) {
			return 0
		}
		return scorers[line.Counted[place]].Points
	}
	compare := func(a, b ClubLine) int {
		order := cmp.Compare(b.Points, a.Points)
		for place := 0; order == 0 && place < max(len(a.Counted), len(b.Counted)); place++ {
			order = cmp.Compare(pointsAt(b, place), pointsAt(a, place))
		}
		return order
	}
	slices.SortFunc(lines, func(a, b ClubLine) int { return cmp.Or(compare(a, b), cmp.Compare(a.Club, b.Club)) })
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && compare(lines[i-1], lines[i]) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines
}
