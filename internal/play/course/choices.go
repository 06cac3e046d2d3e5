package course

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play"
)

// choicesIn mixes traps with the legal moves, in an order that does not tell them apart.
func choicesIn(position engine.Position, traps []string) ([]play.Effect, error) {
	choices := play.LegalEffects(position)
	for _, trap := range traps {
		effect, err := effectOfTrap(position, trap)
		if err != nil {
			return nil, err
		}
		choices = append(choices, effect)
	}
	slices.SortFunc(choices, func(a, b play.Effect) int { return strings.Compare(a.Move, b.Move) })
	return choices, nil
}

// effectOfTrap describes a forbidden move as if it could be played: each leg takes the last piece that it passes.
func effectOfTrap(position engine.Position, trap string) (play.Effect, error) {
	var path []engine.Square
	for text := range strings.FieldsFuncSeq(trap, func(r rune) bool { return r == '-' || r == 'x' }) {
		number, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return play.Effect{}, err
		}
		path = append(path, engine.Square(number))
	}
	effect, variant := play.Effect{Move: trap}, position.Variant()
	for i, to := range path[1:] {
		row, column := variant.Coordinates(to)
		fromRow, fromColumn := variant.Coordinates(path[i])
		distance := max(row-fromRow, fromRow-row)
		for back := 1; back < distance; back++ {
			square, _ := variant.SquareAt(row+back*(fromRow-row)/distance, column+back*(fromColumn-column)/distance)
			if position.At(square) != engine.NoPiece {
				effect.Captured = append(effect.Captured, int(square))
				break
			}
		}
	}
	return effect, nil
}
