package playpages

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/ui"
)

// variantNamed takes a variant or its name, since views hold either.
func variantNamed(name any) (engine.Variant, error) { return engine.ParseVariant(fmt.Sprint(name)) }

// variantOptions offers some choices, and then each variant under the translation PREFIX+name.
func variantOptions(v *ui.Visit, prefix string, before ...any) []ui.Option {
	return slices.Concat(ui.Options(before...), v.OptionsOf(prefix, engine.VariantNames()...))
}

func computerPlays(name any) (bool, error) {
	variant, err := variantNamed(name)
	return play.RequireComputer(variant) == nil, err
}

// moveLimit is how many moves each side makes before the move rule draws a game.
func moveLimit(name any) (int, error) {
	variant, err := variantNamed(name)
	return variant.MoveRuleLimit() / 2, err
}

// endReason says why a game ended in a position. An ending's own limit runs out before the move rule's.
func endReason(v *ui.Visit, reason string, variantName any, fen string) (string, error) {
	variant, err := variantNamed(variantName)
	if reason == string(engine.ByMoveRule) {
		if final, err := engine.ParseFEN(variant, fen); err == nil && final.EndingLimit() > 0 {
			reason = "ending_limit"
		}
	}
	return v.T("game.reason."+reason, "Moves", variant.MoveRuleLimit()/2), err
}

// boardGeometry is what board/geometry.js knows of a variant. Both lists have an item for each square.
type boardGeometry struct {
	Side   int               `json:"side"`
	Places [][2]int          `json:"places"`
	Reach  [][]engine.Square `json:"reach"`
}

func geometryOf(name any) (string, error) {
	variant, err := variantNamed(name)
	if err != nil {
		return "", err
	}
	geometry := boardGeometry{Side: variant.BoardSize()}
	for square := engine.Square(1); variant.HasSquare(square); square++ {
		row, column := variant.Coordinates(square)
		geometry.Places = append(geometry.Places, [2]int{row, column})
		geometry.Reach = append(geometry.Reach, variant.Reach(square))
	}
	text, err := json.Marshal(geometry)
	return string(text), err
}

// effectIn describes a move that was played in a position.
func effectIn(variantName, fen, move string) (play.Effect, error) {
	variant, err := engine.ParseVariant(variantName)
	if err != nil {
		return play.Effect{}, err
	}
	position, err := engine.ParseFEN(variant, fen)
	if err != nil {
		return play.Effect{}, err
	}
	played, err := position.ParseMove(move)
	if err != nil {
		return play.Effect{}, err
	}
	return play.EffectOf(position, played), nil
}
