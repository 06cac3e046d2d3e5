package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/internal/match"
)

type matchCommand struct {
	Variant    engine.Variant `required:"" help:"italian, english or international."`
	Peer       string         `required:"" type:"existingfile" help:"The other program's binary."`
	Pairs      int            `default:"100" help:"Openings, each played twice."`
	Time       time.Duration  `default:"100ms" help:"Average CPU time a move, for each side."`
	Seed       uint64         `default:"1" help:"Seed of the order of the openings."`
	Endgames   bool           `default:"true" negatable:"" help:"Use our endgame tables, if the variant has them."`
	Adjudicate bool           `default:"true" negatable:"" help:"End games once both programs agree on the result."`
}

func (c *matchCommand) Run(ctx context.Context, out io.Writer) error {
	if c.Pairs < 1 || c.Time < time.Millisecond {
		return errors.New("a match needs at least one pair of games and a millisecond a move")
	}
	own := &ownPlayer{level: computer.Strongest}
	if c.Endgames && computer.HasEndgames(c.Variant) {
		var err error
		if own.options.Endgames, err = computer.BuildEndgames(ctx, c.Variant, nil); err != nil {
			return err
		}
	}
	peer, stop, err := startPeer(ctx, c.Peer)
	if err != nil {
		return err
	}
	defer stop()
	m := match.Match{
		Variant: c.Variant, Players: [2]match.Player{own, peer},
		Pairs: c.Pairs, Seed: c.Seed, Time: c.Time, Adjudicate: c.Adjudicate,
	}
	_, err = m.Run(ctx, func(r match.Record, tally *match.Tally) {
		fmt.Fprintf(out, "opening %d as %s\t%s\t%s\t%d plies\t%s\t%s\n", r.Opening, r.Color,
			[...]string{"lost", "drawn", "won"}[r.Points], r.Reason, r.Game.Ply(), r.Game.Position(), tally)
	})
	return err
}

func startPeer(ctx context.Context, path string) (peer *match.Peer, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, path)
	process.Stderr = os.Stderr
	requests, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = process.Start()
	}
	if err != nil {
		cancel()
		return nil, nil, fmt.Errorf("starting the peer: %w", err)
	}
	return match.NewPeer(requests, answers), func() {
		cancel()
		_ = process.Wait() // it was just killed
	}, nil
}
