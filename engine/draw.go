package engine

import (
	"fmt"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// MoveRule says which moves count towards a draw by the 40-move rule. A move
// that does not count sets the counter to zero.
type MoveRule string

// The settings of the 40-move rule.
const (
	// SinceCapture counts a move that captures nothing while both sides have a king.
	SinceCapture MoveRule = "since_capture"
	// NoProgress counts a king's move that captures nothing; in Italian
	// draughts, only while both sides have a king.
	NoProgress MoveRule = "no_progress"
	// MoveRuleOff counts nothing.
	MoveRuleOff MoveRule = "off"
)

// MoveRuleLimit is the count, in plies, at which the 40-move rule draws a game.
const MoveRuleLimit = bitboard.CountLimit

// ParseMoveRule reads "since_capture", "no_progress" or "off".
func ParseMoveRule(name string) (MoveRule, error) {
	switch rule := MoveRule(name); rule {
	case SinceCapture, NoProgress, MoveRuleOff:
		return rule, nil
	}
	return "", fmt.Errorf("unknown move rule %.40q: use since_capture, no_progress or off", name)
}

// String returns the rule's name.
func (r MoveRule) String() string { return string(r) }

// DrawRules are the draws that a Game applies by itself. The zero value applies
// none, which suits a game that was arbitrated elsewhere.
type DrawRules struct {
	// Repetitions is the occurrence of a position that draws; below 2, none does.
	Repetitions int
	MoveRule    MoveRule
}
