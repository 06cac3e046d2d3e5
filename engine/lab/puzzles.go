package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/puzzles"
)

type puzzlesCommand struct {
	Variant engine.Variant `required:"" help:"The variant to play."`
	Count   int            `default:"1050" help:"Puzzles to find."`
	Seed    uint64         `default:"1" help:"Seed of the games."`
	Out     string         `required:"" help:"The file to write."`
}

// Run has the engine play level games against itself. At every turn it also
// tries each move that it would not have played, and mines what follows. No time
// is involved, so a seed always gives the same file.
func (c *puzzlesCommand) Run(ctx context.Context, out io.Writer) error {
	m := setMiner{random: rand.New(rand.NewPCG(c.Seed, 0)), seen: map[string]bool{}, shortWanted: c.Count / 2}
	games := 0
	for ; len(m.lines) < c.Count; games++ {
		if err := m.playGame(ctx, c.Variant); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%d puzzles from %d games in %.0f s of CPU time\n", len(m.lines), games, cpuTime().Seconds())
	return os.WriteFile(c.Out, []byte(strings.Join(m.lines, "\n")+"\n"), 0o644)
}

const (
	// randomPlies begin each game, so that no two are alike.
	randomPlies = 4
	// restPlies pass after a puzzle, so that the next stands on another board.
	restPlies = 8
	// A game ends when a side is lopsided men ahead. A slip is mined if it seems to lose that much.
	lopsided   = 0.7
	slipNodes  = 500
	gamesLevel = 5
)

type setMiner struct {
	player computer.Player
	random *rand.Rand
	// seen holds the keys and the shapes of the puzzles in lines.
	seen  map[string]bool
	lines []string
	// shortWanted counts down the puzzles of two moves, which would otherwise fill the set.
	shortWanted int
}

func (m *setMiner) playGame(ctx context.Context, v engine.Variant) error {
	game := engine.NewGame(v.Start(), v.DefaultDrawRules())
	for next := 2 * randomPlies; !game.Outcome().Over() && game.Ply() < 6*v.MaxPieces(); {
		moves := game.Position().LegalMoves()
		move := moves[m.random.IntN(len(moves))]
		if game.Ply() >= randomPlies {
			thought, err := m.player.Choose(ctx, game, gamesLevel, computer.Options{Seed: m.random.Uint64()})
			if err != nil || math.Abs(thought.Score.Men()) >= lopsided {
				return err
			}
			move = thought.Line[0]
		}
		for _, slip := range m.random.Perm(len(moves)) {
			if game.Ply() < next {
				break
			}
			if found, err := m.mineSlip(ctx, game.Position(), moves[slip]); err != nil {
				return err
			} else if found {
				next = game.Ply() + restPlies
			}
		}
		if err := game.Play(move); err != nil {
			return err
		}
	}
	return nil
}

// mineSlip reports whether a move leads to a puzzle that is new.
func (m *setMiner) mineSlip(ctx context.Context, before engine.Position, slip engine.Move) (bool, error) {
	after := before.Play(slip)
	if len(after.LegalMoves()) < 2 {
		return false, nil
	}
	glance, err := m.player.Evaluate(ctx, engine.NewGame(after, after.Variant().DefaultDrawRules()), computer.Options{Nodes: slipNodes})
	if err != nil || math.Abs(glance.Score.Men()) < lopsided || glance.Score.Expected(after.Turn()) < 0.5 {
		return false, err
	}
	if line := glance.Line; m.shortWanted == 0 && len(line) > 2 && len(line[2].Captured()) > len(line[1].Captured()) {
		return false, nil
	}
	found, err := puzzles.MineSlip(ctx, &m.player, before, after)
	for _, p := range found {
		if p.Position == after && !m.seen[p.Key()] && !m.seen[p.Shape()] {
			m.seen[p.Key()], m.seen[p.Shape()], m.lines = true, true, append(m.lines, p.String())
			if m.shortWanted > 0 && slices.Contains(p.Themes(), puzzles.Short) {
				m.shortWanted--
			}
			return true, nil
		}
	}
	return false, err
}

type confirmCommand struct {
	Variant engine.Variant `required:"" help:"The variant whose shipped puzzles to confirm."`
	Times   int            `default:"4" help:"How many times as long as the miner to search."`
}

// Run prints each puzzle that the longer search refutes, and then the share that it confirms.
func (c *confirmCommand) Run(ctx context.Context, out io.Writer) error {
	var player computer.Player
	set, confirmed := puzzles.Shipped(c.Variant), 0
	for _, p := range set {
		switch err := puzzles.Confirm(ctx, &player, p, c.Times*puzzles.Nodes); {
		case err == nil:
			confirmed++
		case errors.Is(err, puzzles.ErrRefuted):
			fmt.Fprintf(out, "%s\t%v\n", p, err)
		default:
			return err
		}
	}
	fmt.Fprintf(out, "%d of %d confirmed, %.1f%%\n", confirmed, len(set), 100*float64(confirmed)/float64(len(set)))
	return nil
}
