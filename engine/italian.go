package engine

import "github.com/damiera/damiera/engine/internal/bitboard"

var italian = Definition{
	Name: "italian", GameType: 22, BoardSize: 8, TopLeftDark: true, StartRows: 3, FirstMover: White,
	Draws: DrawRules{Repetitions: 4, MoveRule: SinceCapture}, MoveRuleLimit: MoveRuleLimit,
	Rulebook: []Chapter{
		{"moving", []Lesson{
			{"man", "W:W22:B7", Exercise{"W:W6,23:B13", "6-2 6-3", "6-10 6-11"}},
			{"king", "W:WK19:B5", Exercise{"W:WK11:B1", "11-14 11-15", "11-18 11-20"}},
		}},
		{"capturing", []Lesson{
			{"capture", "W:W22,28:B7,18", Exercise{"W:W21,23,28:B3,20", "23x16", "21-17 21-18 23-19 28-24"}},
			{"multiple", "W:W26:B4,13,21", Exercise{"W:W30:B1,11,19,27", "30x23x14x7", ""}},
			{"crowning", "W:W12:B6,7,20", Exercise{"W:W10,29:B6,7,19,26", "29x22x15", "10x3x12"}},
			{"man_spares_king", "W:W22:B19,K18", Exercise{"W:W22,24:B10,K18,20", "24x15", "22x13x6"}},
		}},
		{"priorities", []Lesson{
			{"most_pieces", "W:W22:B12,18,19", Exercise{"W:WK21,24:B12,K18,20", "24x15x8", "21x14"}},
			{"with_king", "W:W21,K23:B18,20", Exercise{"W:WK24,29:B12,18,20,26", "24x15x8", "29x22x13"}},
			{"most_kings", "W:WK22:B18,K19", Exercise{"W:WK30:B10,K12,18,K20,K26,27", "30x23x16x7", "30x21x14x5"}},
			{"kings_first", "W:WK22:B12,K10,18,K19", Exercise{"W:WK29:B10,K12,K18,19,K26", "29x22x13x6", "29x22x15x8"}},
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
