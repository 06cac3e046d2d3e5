package team

import (
	"fmt"
	"slices"
)

// A Breach is the stable code of a rule of line-ups.
type Breach string

// The breaches.
const (
	TooLong     Breach = "line_up_too_long"
	NotInTeam   Breach = "line_up_not_in_team"
	SeatedTwice Breach = "line_up_twice"
	// OutOfOrder and BelowGap break a fixed order: a player sits below one who
	// follows them in the team's list, or below an empty board.
	OutOfOrder Breach = "line_up_order"
	BelowGap   Breach = "line_up_gap"
)

// LineUpError names the first player of a line-up who breaks a rule.
type LineUpError struct {
	Breach Breach
	Board  int
	Player string
	// Other is, with [OutOfOrder], the player who sits above.
	Other string
}

func (e *LineUpError) Error() string {
	return fmt.Sprintf("%s: %s on board %d", e.Breach, e.Player, e.Board)
}

// Check returns a [*LineUpError] unless a team with the given list may field a
// line-up. That has a player for each board from the first, or "" to leave it empty.
func (r Rules) Check(list, lineUp []string) error {
	above, gap := -1, false
	for i, player := range lineUp {
		breach, at := &LineUpError{Board: i + 1, Player: player}, slices.Index(list, player)
		switch {
		case player == "":
			gap = true
			continue
		case i >= r.Boards:
			breach.Breach = TooLong
		case at < 0:
			breach.Breach = NotInTeam
		case slices.Contains(lineUp[:i], player):
			breach.Breach = SeatedTwice
		case r.FixedOrder && gap:
			breach.Breach = BelowGap
		case r.FixedOrder && at < above:
			breach.Breach, breach.Other = OutOfOrder, list[above]
		default:
			above = at
			continue
		}
		return breach
	}
	return nil
}

// LineUp returns who sits at each board, and whether that is the line-up given.
// If none is, or it breaks a rule, the first players of the list sit in its order.
func (r Rules) LineUp(list, given []string) (seats []string, asGiven bool) {
	seats = make([]string, r.Boards)
	if asGiven = len(given) > 0 && r.Check(list, given) == nil; asGiven {
		copy(seats, given)
	} else {
		copy(seats, list)
	}
	return seats, asGiven
}
