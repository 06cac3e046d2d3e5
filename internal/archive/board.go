package archive

import (
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
)

// maxBoardMoves keeps the address of a free board within what browsers and proxies pass.
const maxBoardMoves = 400

// A Trial is a position and some moves tried from it.
type Trial struct {
	Variant string `query:"variant" enum:"$variants" doc:"$default_variant by default."`
	FEN     string `query:"fen" doc:"The starting position by default."`
	Moves   string `query:"moves" doc:"Up to 400 moves to play from it, separated by commas or spaces."`
}

// A Board is where a trial leads. No draw rule applies to it.
type Board struct {
	Variant    string   `json:"variant"`
	FEN        string   `json:"fen"`
	Turn       string   `json:"turn" enum:"white,black"`
	LegalMoves []string `json:"legal_moves" nullable:"false"`
	Start      Step     `json:"start"`
	Main       Line     `json:"main" doc:"The moves played."`
	// Legal is for the pages' board.
	Legal []play.Effect `json:"-"`
}

// Try plays a trial's moves.
func Try(trial Trial) (*Board, error) {
	game, err := trial.Play()
	if err != nil {
		return nil, err
	}
	position := game.Final()
	board := &Board{
		Variant: position.Variant().String(), FEN: position.FEN(), Turn: position.Turn().String(), LegalMoves: []string{},
		Legal: play.LegalEffects(position),
	}
	for _, legal := range board.Legal {
		board.LegalMoves = append(board.LegalMoves, legal.Move)
	}
	board.Start, board.Main = stepsOf(game)
	return board, nil
}

// Play returns the trial as a game.
func (t Trial) Play() (*pdn.Game, error) {
	start, err := parsePosition(t.Variant, t.FEN)
	if err != nil {
		return nil, err
	}
	return playMoves("moves", start, t.Moves)
}

// parsePosition gives the starting position for an empty FEN.
func parsePosition(variantName, fen string) (engine.Position, error) {
	variant, err := play.ParseVariant(variantName)
	if err != nil || strings.TrimSpace(fen) == "" {
		return variant.Start(), err
	}
	position, err := engine.ParseFEN(variant, fen)
	return position, play.Refusal("fen", err)
}

// playMoves skips move numbers, so that moves can be pasted from a record.
func playMoves(field string, start engine.Position, text string) (*pdn.Game, error) {
	game := &pdn.Game{Start: start}
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		if word = word[strings.LastIndexByte(word, '.')+1:]; word == "" {
			continue
		}
		if len(game.Main.Nodes) == maxBoardMoves {
			return nil, fault.Invalid(field, "too_many_moves", "Max", maxBoardMoves)
		}
		move, err := game.Final().ParseMove(word)
		if err != nil {
			return nil, play.Refusal(field, err)
		}
		game.Play(move)
	}
	return game, nil
}
