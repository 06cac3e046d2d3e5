package playpages

import (
	"errors"
	"net/http"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/ui"
)

// boardHint is a refusal for a board to show: words without square numbers, and the moves to point at.
type boardHint struct {
	Text  string   `json:"text"`
	Moves []string `json:"moves"`
}

// explainMove tells the board, which knows no rules, why a move is not on
// offer or, given one square, why that piece has none.
func explainMove(v *ui.Visit) error {
	variant, err := engine.ParseVariant(v.Form.Text("variant"))
	if err != nil {
		return fault.Invalid("variant", "unknown_value", "Choices", strings.Join(engine.VariantNames(), ", "))
	}
	position, err := engine.ParseFEN(variant, v.Form.Text("fen"))
	if err != nil {
		return play.Refusal("fen", err)
	}
	if path := SquaresOf(variant, v.Form.Text("move")); len(path) == 1 {
		err = position.CheckPiece(path[0])
	} else {
		_, err = position.ParseMove(v.Form.Text("move"))
	}
	refusal, refused := errors.AsType[*engine.MoveError](err)
	if !refused {
		return v.NoContent(http.StatusNoContent)
	}
	hint := boardHint{Text: ui.Sentence(fault.From(play.Refusal("move", err)).Message(v.Lang)), Moves: []string{}}
	if !v.Scripted() {
		return v.String(http.StatusOK, hint.Text)
	}
	if key := "hint." + refusal.Rule; v.Lang.Has(key) {
		hint.Text = v.T(key)
	}
	for _, move := range refusal.Moves {
		hint.Moves = append(hint.Moves, move.String())
	}
	return v.JSON(http.StatusOK, hint)
}
