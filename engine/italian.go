package engine

import "github.com/damiera/damiera/engine/internal/bitboard"

var italian = Definition{
	Name: "italian", GameType: 22, BoardSize: 8, TopLeftDark: true, StartRows: 3, FirstMover: White,
	Draws: DrawRules{Repetitions: 4, MoveRule: SinceCapture}, MoveRuleLimit: MoveRuleLimit,
	Rulebook: []Chapter{
		{"moving", []Lesson{{"man", "W:W22:B7"}, {"king", "W:WK19:B5"}}},
		{"capturing", []Lesson{
			{"capture", "W:W22,28:B7,18"},
			{"multiple", "W:W26:B4,13,21"},
			{"crowning", "W:W12:B6,7,20"},
			{"man_spares_king", "W:W22:B19,K18"},
		}},
		{"priorities", []Lesson{
			{"most_pieces", "W:W22:B12,18,19"},
			{"with_king", "W:W21,K23:B18,20"},
			{"most_kings", "W:WK22:B18,K19"},
			{"kings_first", "W:WK22:B12,K10,18,K19"},
		}},
	},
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
