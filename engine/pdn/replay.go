package pdn

import (
	"errors"
	"strings"

	"github.com/damiera/damiera/engine"
)

// A replay turns a record into a Game by playing its moves.
type replay struct {
	record  *record
	strict  bool
	letters *lettering // nil until the variant is given
	effort  int        // tokens visited while comparing the routes of captures
	squares [16]engine.Square
	// amongLarge says that the last game whose squares told its board was on 50 of them.
	amongLarge bool
}

func (p *replay) game(asked *engine.Variant) (*Game, *Error) {
	h := readHeader(p.record)
	start, fault := p.start(h, asked)
	if fault != nil {
		return nil, fault
	}
	main, fault := p.line(start, 0, p.record.plies)
	if fault != nil {
		return nil, fault
	}
	// A set-up before any move is just another way to give the start.
	for len(main.Nodes) > 0 && main.Nodes[0].SetUp && main.Nodes[0].Variations == nil {
		start, main.Comment = main.Nodes[0].Position, joinComments(main.Comment, main.Nodes[0].Comment)
		main.Nodes = main.Nodes[1:]
	}
	if len(main.Nodes) == 0 {
		main.Nodes = nil
	}
	variant := start.Variant()
	return &Game{Tags: h.tags(p.record, variant), Start: start, Main: main, Result: h.result(p.record, variant)}, nil
}

// line plays the tokens from an index to the end of their variation or game.
func (p *replay) line(position engine.Position, from, capacity int) (Line, *Error) {
	body := p.record.body
	b := lineBuilder{start: position, line: Line{Nodes: make([]Node, 0, capacity)}}
	for i := from; i < len(body) && body[i].kind != closeToken; i++ {
		var fault *Error
		switch t := &body[i]; t.kind {
		case moveToken, algebraicToken:
			var move engine.Move
			if move, fault = p.move(position, i); fault == nil {
				position = position.Play(move)
				b.add(Node{Move: move, Position: position})
			}
		case setupToken:
			if position, fault = p.setUp(position, t.text, t.line, i+1); fault == nil {
				b.add(Node{SetUp: true, Position: position})
			}
		case openToken:
			fault = p.variation(&b, i)
			i = p.closing(i)
		default:
			b.annotate(t)
		}
		if fault != nil {
			fault.Ply = (&Game{Main: b.line}).Plies() + 1
			return Line{}, fault
		}
	}
	return b.finish(), nil
}

// variation reads the brackets that open at an index. They hold an alternative
// to the last move or, failing that, a continuation from it, or else prose.
func (p *replay) variation(b *lineBuilder, open int) *Error {
	end := p.closing(open)
	start, continues := b.beforeLast(), false
	if len(b.line.Nodes) > 0 && p.reach(start, open+1, true) < end {
		if last := b.last(); !last.SetUp && p.reach(last.Position, open+1, true) == end {
			start, continues = last.Position, true
		}
	}
	line, fault := p.line(start, open+1, 0)
	switch {
	case fault != nil && p.strict:
		return fault
	case fault != nil:
		p.record.warn(fault.Line, "bad_variation", fault.Text)
		b.remark(p.source(open, end))
	case len(line.Nodes) == 0:
		b.remark(p.source(open, end))
	case continues:
		line.Nodes = append([]Node{{Move: b.last().Move, Position: start}}, line.Nodes...)
		b.branch(line, "")
	case len(b.line.Nodes) == 0:
		b.branch(line, p.source(open, end))
	default:
		b.branch(line, "")
	}
	return nil
}

// closing finds the bracket that matches the one at an index.
func (p *replay) closing(open int) int {
	for i, depth := open, 0; ; i++ {
		switch p.record.body[i].kind {
		case openToken:
			depth++
		case closeToken:
			if depth--; depth == 0 {
				return i
			}
		}
	}
}

// source spells out a variation, to keep it as a comment.
func (p *replay) source(open, end int) string {
	var text strings.Builder
	for i, t := range p.record.body[open : end+1] {
		if i > 1 && t.kind != closeToken && t.kind != strengthToken {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// setUp reads a FEN. With no side to move ("?") the move from an index on
// decides, and with no pieces ("B::") only the turn changes.
func (p *replay) setUp(current engine.Position, fen string, line, next int) (engine.Position, *Error) {
	if fen == "" {
		return current, nil
	}
	if fen[1:] == "::" {
		fen = fen[:1] + current.FEN()[1:]
	}
	variant, written := current.Variant(), fen
	if fen = p.numberedFEN(fen); fen[0] == '?' {
		fen = "W" + fen[1:]
		if position, err := engine.ParseFEN(variant, fen); err == nil && p.firstMover(position, next) == engine.Black {
			fen = "B" + fen[1:]
		}
	}
	position, err := engine.ParseFEN(variant, fen)
	if refusal, ok := errors.AsType[*engine.FENError](err); ok {
		return position, &Error{Line: line, Code: BadPosition, Rule: refusal.Rule, Text: excerpt(written), Err: err}
	}
	return position, nil
}

// firstMover is the owner of the piece that first moves from an index on.
func (p *replay) firstMover(position engine.Position, from int) engine.Color {
	for i := from; i < len(p.record.body); i++ {
		if t := &p.record.body[i]; t.kind == moveToken {
			if piece := position.At(p.squaresOf(t)[0]); piece != engine.NoPiece {
				return piece.Color()
			}
			break
		}
	}
	return position.Variant().FirstMover()
}
