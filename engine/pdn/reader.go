package pdn

import (
	"io"
	"slices"

	"github.com/damiera/damiera/engine"
)

// A Reader reads the games of a file one at a time, in constant memory. Set its
// options before the first Read.
type Reader struct {
	// Variant, if not nil, is the variant of games that have no GameType.
	// Otherwise it is worked out from each game's squares and moves.
	Variant *engine.Variant
	// Strict refuses what lies outside the standard's reading grammar, and a
	// variation that cannot be played.
	Strict bool

	parser parser
	games  int
	// amongLarge passes from each replay to the next.
	amongLarge bool
}

// NewReader returns a Reader of r, which may be in any supported encoding.
func NewReader(r io.Reader) *Reader {
	return &Reader{parser: parser{lexer: lexer{window: newWindow(r)}}}
}

// Read returns the next game, or io.EOF after the last. An [*Error] refuses one
// game, and Read may be called again; any other error is final.
func (r *Reader) Read() (*Game, error) {
	if err := r.parse(); err != nil {
		return nil, err
	}
	p := r.replay()
	game, fault := p.game(r.Variant)
	if r.amongLarge = p.amongLarge; fault != nil {
		fault.Game = r.games
		return nil, fault
	}
	return game, nil
}

// Skip is like Read but checks only the grammar, so it passes games of any variant.
func (r *Reader) Skip() error {
	if err := r.parse(); err != nil {
		return err
	}
	// The games after it must read as if it had been read.
	p := r.replay()
	if h := readHeader(&record{tags: p.record.tags}); h.get("GameType").text == "" {
		_, _ = p.boardOf(h.get("FEN").text)
		r.amongLarge = p.amongLarge
	}
	return nil
}

func (r *Reader) replay() *replay {
	return &replay{record: &r.parser.record, strict: r.Strict, amongLarge: r.amongLarge}
}

func (r *Reader) parse() error {
	r.parser.strict = r.Strict
	found := r.parser.parse()
	switch fault := r.parser.record.fault; {
	case r.parser.lexer.err != nil:
		return r.parser.lexer.err
	case !found && r.games == 0:
		return ErrNoGames
	case !found:
		return io.EOF
	case fault != nil:
		r.games++
		fault.Game = r.games
		return fault
	}
	r.games++
	return nil
}

// Number is the place in the file, from 1, of the game last read.
func (r *Reader) Number() int { return r.games }

// Line is the line, from 1, on which the game last read began.
func (r *Reader) Line() int { return r.parser.record.line }

// Warnings lists what was odd in the game last read, each kind once.
func (r *Reader) Warnings() []Warning { return slices.Clone(r.parser.record.warnings) }
