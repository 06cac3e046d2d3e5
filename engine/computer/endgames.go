package computer

import (
	"context"
	"errors"
	"io"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/search"
)

// Endgames holds the exact result, and its distance, of every position of one
// variant with up to four pieces. It takes 10 MB and is safe for concurrent use.
type Endgames struct {
	tables *endgame.Tables
}

// HasEndgames reports whether a variant has tables to build.
func HasEndgames(v engine.Variant) bool { return v == engine.Italian || v == engine.English }

// ErrNoEndgames is returned for a variant that the computer plays without tables.
var ErrNoEndgames = errors.New("the computer plays this variant without endgame tables")

func checkEndgames(v engine.Variant) error {
	switch {
	case !Plays(v):
		return ErrUnknownVariant
	case !HasEndgames(v):
		return ErrNoEndgames
	}
	return nil
}

// BuildEndgames works the tables out, in a few seconds. It calls pause, unless
// that is nil, about every millisecond, so that the caller can let other work in.
func BuildEndgames(ctx context.Context, v engine.Variant, pause func()) (*Endgames, error) {
	if err := checkEndgames(v); err != nil {
		return nil, err
	}
	tables, err := endgame.Build(v == engine.English, func() error {
		if pause != nil {
			pause()
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return &Endgames{tables}, nil
}

// ReadEndgames loads what Write stored. It refuses a damaged file, and one of
// another variant or layout; build the tables again then.
func ReadEndgames(r io.Reader, v engine.Variant) (*Endgames, error) {
	if err := checkEndgames(v); err != nil {
		return nil, err
	}
	tables, err := endgame.Read(r, v == engine.English)
	if err != nil {
		return nil, err
	}
	return &Endgames{tables}, nil
}

// Write stores the tables, compressed and with a checksum.
func (e *Endgames) Write(w io.Writer) error { return e.tables.Write(w) }

// tablesFor returns nil unless e holds the variant's tables.
func (e *Endgames) tablesFor(v engine.Variant) *endgame.Tables {
	if e == nil || e.tables == nil || !HasEndgames(v) || e.tables.English() != (v == engine.English) {
		return nil
	}
	return e.tables
}

// lineThroughTables spells out best play from a position in the tables, where a
// search looks only one move ahead.
func lineThroughTables(searcher *search.Searcher, game search.Game, limits search.Limits) (line []bitboard.Move) {
	for len(line) < maxLine {
		found := searcher.Search(game, limits)
		if len(found.Line) == 0 {
			break
		}
		line = append(line, found.Line[0])
		if game.Play(found.Line[0]); found.Score == 0 {
			break // Any safe move holds a draw, so more of them would say nothing.
		}
	}
	return line
}
