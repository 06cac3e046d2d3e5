// Package team scores events between teams, as pure functions.
//
// To a format a team is an entrant, and an encounter is a pairing. This package
// says who may sit at the encounter's boards, turns their results into the
// encounter's, and supplies the tie-breaks that come from them.
package team

import (
	"slices"

	"github.com/damiera/damiera/tournament"
)

// The fewest and the most boards of an encounter.
const (
	MinBoards = 2
	MaxBoards = 20
)

// Rules are the same for every encounter of an event.
type Rules struct {
	Boards int
	// Points are what a board scores or, with CountedGames, each of that many games of it.
	Points       tournament.Points
	CountedGames int
	// FixedOrder keeps every line-up in the order of its team's list.
	FixedOrder bool
}

// The tie-breaks that only teams have.
const (
	// BoardPoints always comes first.
	BoardPoints tournament.TieBreak = "board_points"
	// HigherBoards compares the points scored on board 1, then on board 2, and so
	// on. Its value is how many of the teams still tied come behind.
	HigherBoards tournament.TieBreak = "higher_boards"
)

// TieBreaks lists those that may follow [BoardPoints].
func TieBreaks() []tournament.TieBreak { return append(DefaultTieBreaks(), tournament.Lot) }

// DefaultTieBreaks lists those that do unless others are chosen.
func DefaultTieBreaks() []tournament.TieBreak {
	return []tournament.TieBreak{tournament.DirectEncounter, tournament.SonnebornBerger, HigherBoards}
}

// Plays reports whether teams can play a format: one whose field meets in rounds, for points or in a bracket.
func Plays(format tournament.Format) bool {
	traits := format.Traits()
	return traits.Fixtures || traits.Bracket || traits.TRF
}

// Ranking returns the tie-breaks of a table for those that an organiser chose, and whether the format can use them.
func Ranking(format tournament.Format, chosen []tournament.TieBreak) ([]tournament.TieBreak, bool) {
	if format.Traits().Eliminates() {
		return nil, len(chosen) == 0
	}
	if len(chosen) == 0 {
		chosen = DefaultTieBreaks()
	}
	ranking := []tournament.TieBreak{BoardPoints}
	for i, tieBreak := range chosen {
		if i == 0 && tieBreak == BoardPoints {
			continue
		}
		if !slices.Contains(TieBreaks(), tieBreak) || slices.Contains(ranking, tieBreak) {
			return nil, false
		}
		ranking = append(ranking, tieBreak)
	}
	return ranking, true
}

// Swaps reports whether the second team has the first player at a board, which it has on the even ones.
func Swaps(board int) bool { return board%2 == 0 }

// Swapped is a result with its sides exchanged.
func Swapped(r tournament.Result) tournament.Result {
	r.FirstGames, r.SecondGames = r.SecondGames, r.FirstGames
	switch r.Outcome {
	case tournament.FirstWins:
		r.Outcome = tournament.SecondWins
	case tournament.SecondWins:
		r.Outcome = tournament.FirstWins
	}
	return r
}

// Forfeit is the result when the first side, the second or both are absent. It is empty if neither is.
func Forfeit(first, second bool) tournament.Result {
	switch {
	case first && second:
		return tournament.Result{Outcome: tournament.BothLose, Forfeit: true}
	case first:
		return tournament.Result{Outcome: tournament.SecondWins, Forfeit: true}
	case second:
		return tournament.Result{Outcome: tournament.FirstWins, Forfeit: true}
	}
	return tournament.Result{}
}

// Absent reports whether each side forfeited a match in which no game was scored.
func Absent(r tournament.Result) [2]bool {
	unplayed := r.Forfeit && r.FirstGames+r.SecondGames+r.DrawnGames == 0
	return [2]bool{unplayed && r.Outcome != tournament.FirstWins, unplayed && r.Outcome != tournament.SecondWins}
}
