package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"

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
	read := (*pdn.Reader).Read
	if c.SyntaxOnly {
		read = func(reader *pdn.Reader) (*pdn.Game, error) { return nil, reader.Skip() }
	}
	out := bufio.NewWriter(con.out)
	tally, err := c.each(ctx, con, read, func(o pdnOutcome) error {
		if c.JSON {
			return json.NewEncoder(out).Encode(newCheckedGame(o))
		}
		o.printProblems(out)
		return nil
	})
	if err == nil && !c.JSON {
		fmt.Fprintf(out, "%d games read, %d refused\n", tally.games-tally.refused, tally.refused)
	}
	return cmp.Or(out.Flush(), err, tally.err())
}

func newCheckedGame(o pdnOutcome) checkedGame {
	checked := checkedGame{Game: o.number}
	for _, warning := range o.warnings {
		checked.Warnings = append(checked.Warnings, warning.String())
	}
	if fault := o.fault; fault != nil {
		checked.refusedGame = &refusedGame{fault.Code, fault.Ply, fault.Line, fault.Rule, fault.Error()}
	}
	if game := o.game; game != nil {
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
