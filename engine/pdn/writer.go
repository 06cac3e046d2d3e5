package pdn

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
)

const lineWidth = 79

// A Writer writes games as strict PDN 3.0 in UTF-8.
type Writer struct {
	out io.Writer
}

// NewWriter returns a Writer that hands each game to w in one call.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: w}
}

// Write writes a game as [Game.String] spells it.
func (w *Writer) Write(game *Game) error {
	_, err := io.WriteString(w.out, game.String())
	return err
}

// String returns the game as strict PDN 3.0, followed by a blank line. Tags
// without a value are left out. So that text cannot leave its quotes or braces,
// line breaks and control characters become spaces, and a comment's braces
// become round brackets.
func (g *Game) String() string {
	var t text
	t.Grow(256 + 8*len(g.Main.Nodes))
	variant := g.Start.Variant()
	for _, tag := range g.Tags {
		if name := identifier(tag.Name); !isStructural(standardNames[strings.ToLower(name)]) {
			t.tag(name, tag.Value)
		}
	}
	t.tag("Result", g.Result.Score(variant))
	t.tag("GameType", strconv.Itoa(variant.GameType()))
	if g.Start != variant.Start() {
		t.tag("SetUp", "1")
		t.tag("FEN", g.Start.FEN())
	}
	t.WriteByte('\n')
	t.line(g.Main, g.Start, 1)
	t.word("*")
	t.WriteString("\n\n")
	return t.String()
}

// Notation writes a legal move as PDN does: by its ends, or with its whole path
// where another capture has the same ends.
func Notation(position engine.Position, move engine.Move) string {
	full := move.String()
	if strings.Count(full, "x") < 2 {
		return full
	}
	rival := func(other engine.Move) bool {
		return other != move && other.From() == move.From() && other.To() == move.To()
	}
	if slices.ContainsFunc(position.LegalMoves(), rival) {
		return full
	}
	return move.From().String() + "x" + move.To().String()
}

type text struct {
	strings.Builder
	column int
	prefix string // opening brackets that wait for the next word
}

func (t *text) tag(name, value string) {
	if value = strings.ReplaceAll(tidy(value), `"`, `\"`); value == "" {
		return
	}
	// The standard has no escape for a backslash, so one must not touch the closing quote.
	if strings.HasSuffix(value, `\`) {
		value += " "
	}
	t.WriteString("[" + name + ` "` + value + "\"]\n")
}

func (t *text) word(word string) {
	word, t.prefix = t.prefix+word, ""
	switch {
	case t.column == 0:
	case t.column+1+len(word) > lineWidth:
		t.WriteByte('\n')
		t.column = 0
	default:
		t.WriteByte(' ')
		t.column++
	}
	t.WriteString(word)
	t.column += len(word)
}

func (t *text) line(line Line, position engine.Position, number int) {
	t.comment(line.Comment, nil)
	interrupted := true
	for i := range line.Nodes {
		node := &line.Nodes[i]
		first := position.Turn() == position.Variant().FirstMover()
		switch {
		case node.SetUp:
			t.word(`/FEN "` + node.Position.FEN() + `"/`)
		case first:
			t.move(strconv.Itoa(number)+". ", position, node)
		case interrupted:
			t.move(strconv.Itoa(number)+"... ", position, node)
		default:
			t.move("", position, node)
		}
		t.comment(node.Comment, node.Clock)
		for _, variation := range node.Variations {
			if len(variation.Nodes) > 0 {
				t.prefix += "("
				t.line(variation, position, number)
				t.WriteByte(')')
				t.column++
			}
		}
		interrupted = node.SetUp || node.Comment != "" || len(node.Variations) > 0
		if position = node.Position; !first && !node.SetUp {
			number++
		}
	}
}

func (t *text) move(number string, position engine.Position, node *Node) {
	t.word(number + Notation(position, node.Move) + node.Strength[:span(node.Strength, "!?")])
	for _, glyph := range node.Glyphs {
		if glyph >= 0 && glyph < 1000 {
			t.word("$" + strconv.Itoa(glyph))
		}
	}
}

func (t *text) comment(comment string, clock *time.Duration) {
	if clock != nil {
		seconds := int64(max(*clock, 0) / time.Second)
		comment = fmt.Sprintf("[%%clk %d:%02d:%02d] %s", seconds/3600, seconds/60%60, seconds%60, comment)
	}
	if comment != "" {
		t.word("{" + cleanComment(comment) + "}")
	}
}
