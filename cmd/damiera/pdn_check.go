package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/damiera/damiera/engine/pdn"
)

type pdnCheckCommand struct {
	pdnFile
	JSON       bool `name:"json" help:"Print one JSON object a game."`
	SyntaxOnly bool `help:"Check the grammar without playing the moves, so that any variant passes."`
}

// checkedGame is a line of the JSON report.
type checkedGame struct {
	Game int `json:"game"`
	*soundGame
	*refusedGame
	Warnings []string `json:"warnings,omitempty"`
}

type soundGame struct {
	White   string      `json:"white"`
	Black   string      `json:"black"`
	Variant string      `json:"variant"`
	Event   string      `json:"event,omitempty"`
	Date    string      `json:"date,omitempty"`
	Plies   int         `json:"plies"`
	FEN     string      `json:"fen"`
	Result  *pdn.Result `json:"result"`
}

type refusedGame struct {
	Error   pdn.Code `json:"error"`
	Ply     int      `json:"ply,omitempty"`
	Line    int      `json:"line"`
	Rule    string   `json:"rule"`
	Message string   `json:"message"`
}

func (c *pdnCheckCommand) Run(ctx context.Context, con *console) error {
	source, err := c.open(con)
	if err != nil {
		return err
	}
	defer source.Close()
	reader, out := c.reader(source), bufio.NewWriter(con.out)
	defer out.Flush()

	var tally pdnTally
	for ctx.Err() == nil {
		var game *pdn.Game
		if c.SyntaxOnly {
			err = reader.Skip()
		} else {
			game, err = reader.Read()
		}
		fault, refused := errors.AsType[*pdn.Error](err)
		switch {
		case errors.Is(err, io.EOF):
			if !c.JSON {
				fmt.Fprintf(out, "%d games read, %d refused\n", tally.games-tally.refused, tally.refused)
			}
			return errors.Join(out.Flush(), tally.err())
		case err != nil && !refused:
			return fmt.Errorf("%s: %w", c.File, err)
		}
		tally.count(fault)
		if !c.JSON {
			printProblems(out, reader, fault)
		} else if err := json.NewEncoder(out).Encode(newCheckedGame(reader, game, fault)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func printProblems(out io.Writer, reader *pdn.Reader, fault *pdn.Error) {
	for _, warning := range reader.Warnings() {
		fmt.Fprintf(out, "warning: game %d, %s\n", reader.Number(), warning)
	}
	if fault != nil {
		fmt.Fprintf(out, "%s: %v\n", fault.Code, fault)
	}
}

func newCheckedGame(reader *pdn.Reader, game *pdn.Game, fault *pdn.Error) checkedGame {
	checked := checkedGame{Game: reader.Number()}
	for _, warning := range reader.Warnings() {
		checked.Warnings = append(checked.Warnings, warning.String())
	}
	if fault != nil {
		checked.refusedGame = &refusedGame{fault.Code, fault.Ply, fault.Line, fault.Rule, fault.Error()}
	}
	if game != nil {
		checked.soundGame = &soundGame{
			White: game.Tag("White"), Black: game.Tag("Black"), Event: game.Tag("Event"), Date: game.Tag("Date"),
			Variant: game.Start.Variant().String(), Plies: game.Plies(), FEN: game.Final().FEN(),
		}
		if game.Result != pdn.NoResult && game.Result != pdn.DoubleForfeit {
			checked.Result = &game.Result
		}
	}
	return checked
}
