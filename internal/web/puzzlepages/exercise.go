package puzzlepages

import (
	"encoding/json"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play"
)

// exercise is the board of a page. puzzles/page.js reads its steps and legal moves.
type exercise struct {
	// Steps is the first position, and one after each move.
	Steps []step        `json:"steps"`
	Legal []play.Effect `json:"legal"`

	Variant string `json:"-"`
	Side    string `json:"-"`
}

type step struct {
	FEN  string      `json:"fen"`
	Move play.Effect `json:"lastMove,omitzero"`
}

// newExercise offers the legal moves after those played, if it is open.
func newExercise(position engine.Position, played []engine.Move, open bool) exercise {
	e := exercise{
		Steps: []step{{FEN: position.FEN()}}, Legal: []play.Effect{},
		Variant: position.Variant().String(), Side: position.Turn().String(),
	}
	for _, move := range played {
		effect := play.EffectOf(position, move)
		position = position.Play(move)
		e.Steps = append(e.Steps, step{position.FEN(), effect})
	}
	if open {
		e.Legal = play.LegalEffects(position)
	}
	return e
}

// Latest is the step at which the board stands.
func (e exercise) Latest() step { return e.Steps[len(e.Steps)-1] }

// JSON is for an attribute.
func (e exercise) JSON() (string, error) {
	text, err := json.Marshal(e)
	return string(text), err
}
