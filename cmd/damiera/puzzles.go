package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/engine/puzzles"
)

type puzzlesCommand struct {
	pdnFile
	JSON bool `name:"json" help:"Print one JSON object a puzzle."`
}

// minedPuzzle is a line of the JSON report.
type minedPuzzle struct {
	Game     int             `json:"game"`
	Ply      int             `json:"ply"`
	Variant  engine.Variant  `json:"variant"`
	FEN      string          `json:"fen"`
	Solution []string        `json:"solution"`
	Themes   []puzzles.Theme `json:"themes"`
	Rating   int             `json:"rating"`
}

// Run prints each puzzle as it is found. A game that cannot be read is named on
// standard error and passed over; the command fails only if all are.
func (c *puzzlesCommand) Run(ctx context.Context, con *console) error {
	var player computer.Player
	seen := map[string]bool{}
	tally, err := c.each(ctx, con, (*pdn.Reader).Read, func(o pdnOutcome) error {
		if o.fault != nil {
			fmt.Fprintf(con.err, "passed over: %v\n", o.fault)
			return nil
		}
		positions := []engine.Position{o.game.Start}
		for _, node := range o.game.Main.Nodes {
			positions = append(positions, node.Position)
		}
		found, err := puzzles.MinePositions(ctx, &player, positions, nil)
		for _, p := range found {
			if !seen[p.Key()] {
				seen[p.Key()] = true
				err = cmp.Or(err, c.print(con, o.number, p))
			}
		}
		return err
	})
	if err == nil && tally.refused == tally.games {
		return tally.err()
	}
	if err == nil && !c.JSON {
		fmt.Fprintf(con.out, "%d puzzles in %d games\n", len(seen), tally.games-tally.refused)
	}
	return err
}

func (c *puzzlesCommand) print(con *console, game int, p puzzles.Puzzle) error {
	if !c.JSON {
		_, err := fmt.Fprintf(con.out, "game %d\t%s\n", game, p)
		return err
	}
	return json.NewEncoder(con.out).Encode(minedPuzzle{
		Game: game, Ply: p.Ply, Variant: p.Position.Variant(), FEN: p.Position.FEN(),
		Solution: p.Moves(), Themes: p.Themes(), Rating: p.Rating,
	})
}
