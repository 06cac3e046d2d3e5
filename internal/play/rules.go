package play

import (
	"cmp"
	"errors"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament/match"
)

// ResolveRules fills in and checks the rules given in a request's "rules".
func ResolveRules(options match.Options) (match.Rules, error) {
	rules, err := options.Resolve()
	refused, ok := errors.AsType[*match.OptionError](err)
	if !ok {
		return rules, err
	}
	field := "rules." + refused.Field
	if refused.Err != nil {
		return rules, Refusal(field, refused.Err)
	}
	return rules, fault.Invalid(field, refused.Code,
		"Min", refused.Min, "Max", refused.Max, "Choices", strings.Join(refused.Choices, ", "))
}

// ParseVariant reads a request's "variant", which may be empty for the default.
func ParseVariant(name string) (engine.Variant, error) {
	variant, err := engine.ParseVariant(cmp.Or(name, engine.DefaultVariant.String()))
	if err != nil {
		return variant, fault.CheckChoice("variant", name, engine.VariantNames()...)
	}
	return variant, nil
}

// RequireComputer refuses a variant that the computer does not play.
func RequireComputer(variant engine.Variant) error {
	if !computer.Plays(variant) {
		return fault.Conflict("computer_variant")
	}
	return nil
}

// WithBoard adds, to the arguments of a text that refuses a move or a position, the figures of the variant's board.
func WithBoard(variant engine.Variant, args ...any) []any {
	return append(args, "Last", int(variant.LastSquare()), "Pieces", variant.MaxPieces())
}

// Refusal turns the engine's refusal of the move or position in a field into a fault.
func Refusal(field string, err error) error {
	if move, ok := errors.AsType[*engine.MoveError](err); ok {
		refusal := fault.Invalid(field, "illegal_move", WithBoard(move.Variant, "Move", move.Text, "Moves", move.MoveList())...)
		if move.Kind == engine.Ambiguous {
			refusal.Code = "ambiguous_move"
		}
		refusal.Key = "move." + move.Rule
		return refusal.With("rule", move.Rule).With("suggestions", moveTexts(move.Moves))
	}
	if position, ok := errors.AsType[*engine.FENError](err); ok {
		refusal := fault.Invalid(field, "bad_position", WithBoard(position.Variant, "Text", position.Text)...)
		refusal.Key = "fen." + position.Rule
		return refusal.With("rule", position.Rule)
	}
	return err
}

func moveTexts(moves []engine.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.String()
	}
	return texts
}
