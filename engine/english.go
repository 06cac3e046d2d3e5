package engine

import "github.com/damiera/damiera/engine/internal/bitboard"

var english = variantRules{
	name:       "english",
	mode:       bitboard.English,
	firstMover: Black,
	draws:      DrawRules{Repetitions: 3, MoveRule: NoProgress},
}
