package main

import (
	"bufio"
	"fmt"
	"os"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

type pairCommand struct {
	File   string `arg:"" help:"The event, as a TRF file; - reads standard input."`
	Rounds int    `help:"The number of rounds of the event, in place of the file's record 142 or XXR."`
	Round  int    `help:"Pair this round again from the rounds before it, to check it."`
}

func (c *pairCommand) Run(con *console) error {
	file, err := readTRF(c.File, con)
	if err != nil {
		return err
	}
	if c.Rounds != 0 {
		file.SetRounds(c.Rounds)
	}
	event, round := file.Event, c.Round
	if round == 0 {
		round = event.PairedRounds() + 1
	}
	switch {
	case event.Rounds == 0:
		return fmt.Errorf("%s: the number of rounds is missing: add a line such as \"142 7\", or use --rounds", c.File)
	case c.Round == 0 && round == event.Rounds+1:
		return fmt.Errorf("%s: all %d rounds have been paired", c.File, event.Rounds)
	case event.PairedRounds() == 0 && event.InitialColor == swiss.NoColor:
		fmt.Fprintln(con.err, "damiera: the file gives no first colour (record 152 or XXC), so it is White")
	}
	pairing, err := event.Pair(round)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}

	boards := pairing.Boards
	if pairing.Bye != 0 {
		boards = append(boards, swiss.Board{White: swiss.Seat{Number: pairing.Bye}})
	}
	out := bufio.NewWriter(con.out)
	fmt.Fprintln(out, len(boards))
	for _, board := range boards {
		fmt.Fprintln(out, board.White.Number, board.Black.Number)
	}
	return out.Flush()
}

func readTRF(path string, con *console) (*trf.File, error) {
	source := con.in
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		source = opened
	}
	file, err := trf.Read(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range file.Warnings {
		fmt.Fprintf(con.err, "damiera: warning: %s: %v\n", path, warning)
	}
	return file, nil
}
