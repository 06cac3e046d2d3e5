package archive

import (
	"cmp"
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
	Variant string `query:"variant" enum:"italian,english" doc:"italian by default."`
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
	}
	for _, move := range position.LegalMoves() {
		board.LegalMoves = append(board.LegalMoves, move.String())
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

func parseVariant(name string) (engine.Variant, error) {
	variant, err := engine.ParseVariant(cmp.Or(name, engine.Italian.String()))
	if err != nil {
		return variant, fault.CheckChoice("variant", name, "italian", "english")
	}
	return variant, nil
}

// parsePosition gives the starting position for an empty FEN.
func parsePosition(variantName, fen string) (engine.Position, error) {
	variant, err := parseVariant(variantName)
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
