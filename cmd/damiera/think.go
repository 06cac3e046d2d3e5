package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
)

const maxThinkTime = 24 * time.Hour

type thinkCommand struct {
	variantFlag
	Time     time.Duration  `default:"1s" help:"The most time for a position, from 1ms to 24h."`
	Level    computer.Level `default:"8" help:"Strength, from 1 to 8."`
	Endgames bool           `help:"Build the endgame tables first, which takes a few seconds; on 32 squares only."`
}

// Run answers with the move, then what the search saw. A finished position
// has no move, and is answered with "none".
func (c *thinkCommand) Run(ctx context.Context, con *console) error {
	if c.Time < time.Millisecond || c.Time > maxThinkTime {
		return errors.New("--time must be from 1ms to 24h")
	}
	if !c.Level.Valid() {
		return fmt.Errorf("--level must be from %d to %d", computer.Weakest, computer.Strongest)
	}
	began := time.Now()
	options := computer.Options{Time: c.Time, Clock: func() time.Duration { return time.Since(began) }}
	if c.Endgames {
		var err error
		if options.Endgames, err = computer.BuildEndgames(ctx, c.Variant, nil); err != nil {
			return err
		}
	}
	var player computer.Player
	return answerPositions(ctx, con, c.Variant, func(p engine.Position) (string, error) {
		game := engine.NewGame(p, c.Variant.DefaultDrawRules())
		if outcome := game.Outcome(); outcome.Over() {
			return "none " + string(outcome.Reason), nil
		}
		thought, err := player.Choose(ctx, game, c.Level, options)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%s score %s depth %d nodes %d line %s",
			thought.Line[0], describeScore(thought.Score), thought.Depth, thought.Nodes, joinMoves(thought.Line)), nil
	})
}

// describeScore gives White's advantage in men, or who wins in how many plies.
func describeScore(score computer.Score) string {
	if winner, plies, forced := score.Forced(); forced {
		return fmt.Sprintf("%s_in_%d", winner, plies)
	}
	return fmt.Sprintf("%+.2f", score.Men())
}
