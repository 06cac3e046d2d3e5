package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
)

type pdnCommand struct {
	Check  pdnCheckCommand  `cmd:"" help:"Replay every game of a PDN file and report its faults."`
	Tidy   pdnTidyCommand   `cmd:"" help:"Print the sound games of a file as strict PDN 3.0."`
	Import pdnImportCommand `cmd:"" help:"Add the games of a file to the archive."`
}

// pdnFile is the flags of every command that reads a PDN file.
type pdnFile struct {
	File    string          `arg:"" help:"The PDN file, or - for standard input."`
	Variant *engine.Variant `placeholder:"${variants}" help:"The variant of games with no GameType. By default their moves decide."`
	Strict  bool            `help:"Refuse what the PDN 3.0 reading grammar does not allow."`
}

func (f pdnFile) open(con *console) (io.ReadCloser, error) {
	if f.File == "-" {
		return io.NopCloser(con.in), nil
	}
	if info, err := os.Stat(f.File); err == nil && info.Size() > pdn.MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", f.File, pdn.ErrFileTooLarge)
	}
	return os.Open(f.File)
}

// A pdnOutcome is one game of a file: read, refused, or with only its grammar checked.
type pdnOutcome struct {
	number   int
	game     *pdn.Game
	fault    *pdn.Error
	warnings []pdn.Warning
}

// each calls read until the file ends, and hands every outcome to report.
func (f pdnFile) each(
	ctx context.Context, con *console, read func(*pdn.Reader) (*pdn.Game, error), report func(pdnOutcome) error,
) (tally pdnTally, err error) {
	source, err := f.open(con)
	if err != nil {
		return tally, err
	}
	defer source.Close()
	reader := pdn.NewReader(source)
	reader.Variant, reader.Strict = f.Variant, f.Strict
	for ctx.Err() == nil {
		game, err := read(reader)
		fault, refused := errors.AsType[*pdn.Error](err)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && !refused {
			return tally, fmt.Errorf("%s: %w", f.File, err)
		}
		tally.count(fault)
		if err := report(pdnOutcome{reader.Number(), game, fault, reader.Warnings()}); err != nil {
			return tally, err
		}
	}
	return tally, ctx.Err()
}

func (o pdnOutcome) printProblems(out io.Writer) {
	for _, warning := range o.warnings {
		fmt.Fprintf(out, "warning: game %d, %s\n", o.number, warning)
	}
	if o.fault != nil {
		fmt.Fprintf(out, "%s: %v\n", o.fault.Code, o.fault)
	}
}

// pdnTally counts the games of a file for the command's last word.
type pdnTally struct {
	games, refused int
	needsVariant   bool
}

func (t *pdnTally) count(fault *pdn.Error) {
	t.games++
	if fault != nil {
		t.refused++
		t.needsVariant = t.needsVariant || fault.Code == pdn.VariantNeeded
	}
}

func (t *pdnTally) err() error {
	switch {
	case t.needsVariant:
		return fmt.Errorf("%d of %d games refused; where several variants fit, add --variant %s",
			t.refused, t.games, strings.Join(engine.VariantNames(), " or --variant "))
	case t.refused > 0:
		return fmt.Errorf("%d of %d games refused", t.refused, t.games)
	}
	return nil
}
