package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/damiera/damiera/engine"
)

// variantFlag is shared by the commands that work on positions.
type variantFlag struct {
	Variant engine.Variant `default:"${default_variant}" help:"${any_variant}."`
}

// variantNames fills in the flags' help and defaults.
func variantNames() kong.Vars {
	names := engine.VariantNames()
	return kong.Vars{
		"default_variant": engine.DefaultVariant.String(),
		"any_variant":     strings.Join(names, " or "),
		"variants":        strings.Join(names, "|"),
	}
}

// answerPositions prints one line for each FEN on standard input, as soon as it
// is read, so that another program can converse with the command.
func answerPositions(
	ctx context.Context, con *console, v engine.Variant, answer func(engine.Position) (string, error),
) error {
	return answerLines(ctx, con, func(line string) (string, error) {
		position, err := engine.ParseFEN(v, line)
		if err != nil {
			return "", err
		}
		return answer(position)
	})
}

// maxInputLine leaves room for a position and the moves of a very long game.
const maxInputLine = 64 << 10

// answerLines skips blank lines, and stops at the first that cannot be answered.
func answerLines(ctx context.Context, con *console, answer func(line string) (string, error)) error {
	done := make(chan error, 1)
	// A read cannot be interrupted, so an interrupt leaves it behind.
	go func() { done <- scanLines(con, answer) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errors.New("interrupted")
	}
}

func scanLines(con *console, answer func(line string) (string, error)) error {
	lines := bufio.NewScanner(con.in)
	lines.Buffer(nil, maxInputLine)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if line == "" {
			continue
		}
		reply, err := answer(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if _, err := fmt.Fprintln(con.out, reply); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than %d bytes", number, maxInputLine)
	}
	return lines.Err()
}

func joinMoves(moves []engine.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	return strings.Join(names, " ")
}
