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

// MoveRuleLimit is the count, in plies, at which the 40-move rule draws a game
// on 32 squares. [Variant.MoveRuleLimit] has it for any variant.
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

// counts reports whether playing m in p advances the counter.
func (r MoveRule) counts(p Position, m Move) bool {
	switch b := p.board; {
	case m.length == 0:
		return bitboard.CountingOf(string(r), b.Mode).Counts(b, m.packed)
	case r == SinceCapture:
		return !m.IsCapture() && b.Own&b.Kings != 0 && b.Opp&b.Kings != 0
	}
	return r == NoProgress && p.reversible(m)
}

// DrawRules are the draws that a Game applies by itself. The zero value applies
// none, which suits a game that was arbitrated elsewhere.
type DrawRules struct {
	// Repetitions is the occurrence of a position that draws; below 2, none does.
	Repetitions int
	MoveRule    MoveRule
}
