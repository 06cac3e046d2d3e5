package engine

import "github.com/damiera/damiera/engine/internal/bitboard"

var italian = Definition{
	Name: "italian", GameType: 22, BoardSize: 8, TopLeftDark: true, StartRows: 3, FirstMover: White,
	Draws: DrawRules{Repetitions: 4, MoveRule: SinceCapture}, MoveRuleLimit: MoveRuleLimit,
}

// brokenPriority names the first Italian priority on which a capture falls
// short of a legal one.
func brokenPriority(tried, legal bitboard.Priority) string {
	switch difference := tried ^ legal; {
	case difference&bitboard.MostPieces != 0:
		return ruleMostPieces
	case difference&bitboard.WithKing != 0:
		return ruleCaptureWithKing
	case difference&bitboard.MostKings != 0:
		return ruleMostKings
	default:
		return ruleKingsFirst
	}
}
