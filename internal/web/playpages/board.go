package playpages

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/web/diagram"
	"github.com/damiera/damiera/internal/web/ui"
)

// drawDiagram draws a position in a page. Its settings are name, value pairs:
// "orientation" (the colour at the bottom), "numbers", "last" (a move to mark),
// "arrows" (moves, separated by spaces) and "label".
func drawDiagram(v *ui.Visit, variantName any, fen string, settings ...any) (template.HTML, error) {
	pairs, err := ui.Dict(settings...)
	if err != nil {
		return "", err
	}
	variant, err := variantNamed(variantName)
	if err != nil {
		return "", err
	}
	position := variant.Start()
	if fen != "" {
		if position, err = engine.ParseFEN(variant, fen); err != nil {
			return "", err
		}
	}
	picture := diagram.Diagram{
		Position: position,
		Flipped:  fmt.Sprint(pairs["orientation"]) == engine.Black.String(),
		Numbers:  pairs["numbers"] == true,
		Marked:   SquaresOf(variant, fmt.Sprint(pairs["last"])),
	}
	arrows, _ := pairs["arrows"].(string)
	for move := range strings.FieldsSeq(arrows) {
		picture.Arrows = append(picture.Arrows, SquaresOf(variant, move))
	}
	if picture.Label, _ = pairs["label"].(string); picture.Label == "" {
		picture.Label = describePosition(v, position)
	}
	return template.HTML(picture.Inline(ui.AssetPath("img/"))), nil
}

// SquaresOf is the path of a move written in full, and empty for anything else.
func SquaresOf(variant engine.Variant, move string) (path []engine.Square) {
	for _, text := range strings.FieldsFunc(move, func(r rune) bool { return r == '-' || r == 'x' }) {
		number, err := strconv.Atoi(text)
		if err != nil || !variant.HasSquare(engine.Square(number)) {
			return nil
		}
		path = append(path, engine.Square(number))
	}
	return path
}

// describePosition lists the pieces for someone who cannot see the board.
func describePosition(v *ui.Visit, position engine.Position) string {
	squares := func(piece engine.Piece) string {
		var found []string
		for square := engine.Square(1); position.Variant().HasSquare(square); square++ {
			if position.At(square) == piece {
				found = append(found, square.String())
			}
		}
		if len(found) == 0 {
			return v.T("board.said.none")
		}
		return strings.Join(found, ", ")
	}
	side := func(man, king engine.Piece) string {
		name := v.T("board.side." + man.Color().String())
		return v.T("board.said.side", "Side", name, "Men", squares(man), "Kings", squares(king))
	}
	return side(engine.WhiteMan, engine.WhiteKing) + " " + side(engine.BlackMan, engine.BlackKing)
}
