package pdn

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
)

// A record is one game as the grammar sees it, before any move is played.
type record struct {
	line     int
	tags     []token
	body     []item // without move numbers or the result
	result   token  // the terminator, if there was one
	moves    int
	plies    int
	warnings []Warning
	fault    *Error
}

// An item is a token of a game's body, with the move it was last found to name.
type item struct {
	token
	numbered string // of a move written with letters
	playedIn engine.Position
	move     engine.Move
}

// A parser cuts the file into records. After a fault it still reads to the end
// of the game, so that the next starts clean.
type parser struct {
	lexer  lexer
	strict bool
	token  token
	record record
	start  int     // the offset at which the record began
	leadIn []token // what stood between the last game and this one
}

func (p *parser) advance() {
	p.lexer.next(&p.token)
}

// parse reads the next record, and is false at the end of the file.
func (p *parser) parse() bool {
	r := &p.record
	if r.line == 0 {
		p.advance()
		p.readInterlude()
	}
	if p.token.kind == endToken {
		return false
	}
	*r = record{line: p.token.line, tags: r.tags[:0], body: r.body[:0]}
	p.start = p.lexer.offset
	p.takeLeadIn()
	if p.parseHeader() {
		p.parseBody()
	}
	p.readInterlude()
	if p.token.kind == endToken {
		p.takeLeadIn()
	}
	return true
}

// parseHeader is false when the next game's header follows at once.
func (p *parser) parseHeader() bool {
	r := &p.record
	for apart := false; ; p.advance() {
		t := p.token
		if t.kind == commentToken || t.kind == wordToken && t.text[0] == '[' {
			p.note(t)
			p.keep(t)
			apart = true
			continue
		}
		if t.kind != tagToken {
			return true
		}
		switch {
		case r.hasTag(t.name) && (apart || t.breaks > 1 || p.headerRestarts()):
			p.bend(t.line, "missing_terminator", "")
			return false
		case len(r.tags) == MaxTags:
			p.fail(t.line, "too_many_tags", "")
		default:
			p.note(t)
			r.tags = append(r.tags, t)
		}
		apart = false
	}
}

func (r *record) hasTag(name string) bool {
	return slices.ContainsFunc(r.tags, func(tag token) bool { return tag.name == name })
}

// headerRestarts tells a new header from one tag given twice: its first two tags come again.
func (p *parser) headerRestarts() bool {
	tags, next := p.record.tags, p.lexer.upcoming()
	if len(tags) < 2 || tags[0].name != p.token.name || !startsTag(next) {
		return false
	}
	name, _ := tagName(next)
	return name == tags[1].name && name != tags[0].name
}

func (p *parser) parseBody() {
	r := &p.record
	var opened []int // the line of each open variation
	var number token // a move number that waits for its move
	stated := r.statedResult()
	for ; p.token.kind != endToken && p.token.kind != tagToken; p.advance() {
		// Some events share ten points, and end a game with a score such as 4-6.
		if p.token.kind == moveToken && p.token.text == stated && p.lastOfGame() {
			p.token.kind, p.token.quirk = resultToken, "loose_notation"
		}
		p.followNumber(&number)
		t := p.token
		switch t.kind {
		case numberToken:
			p.note(t)
			continue
		case moveToken, algebraicToken, setupToken:
			if r.moves++; r.moves > MaxMoves {
				p.fail(t.line, "too_many_moves", "")
			}
			if len(opened) == 0 && t.kind != setupToken {
				r.plies++
			}
		case openToken:
			if len(opened) == MaxNesting {
				p.fail(t.line, "nested_too_deep", "")
			} else {
				opened = append(opened, t.line)
			}
		case closeToken:
			if len(opened) == 0 {
				p.fail(t.line, "unopened_bracket", t.text)
			} else {
				opened = opened[:len(opened)-1]
			}
		case resultToken:
			switch {
			case t.text == "*" && p.movesGoOn():
				t = token{kind: glyphToken, line: t.line, text: "$7", quirk: "loose_notation"}
			case len(opened) > 0:
				t.kind, t.quirk = wordToken, "loose_text"
			default:
				p.parseEnding()
				return
			}
		case badToken:
			if t = p.excuse(t, len(opened) > 0); t.kind == numberToken {
				p.note(t)
				continue
			}
		}
		p.note(p.withPhrase(t))
		p.keep(t)
	}
	p.followNumber(&number)
	switch {
	case len(opened) > 0:
		p.fail(opened[0], "unclosed_variation", "")
	case p.token.kind == tagToken:
		p.bend(p.token.line, "missing_terminator", "")
	}
}

func (r *record) statedResult() string {
	if at := slices.IndexFunc(r.tags, func(tag token) bool { return tag.name == "Result" }); at >= 0 {
		return r.tags[at].text
	}
	return ""
}

func (p *parser) lastOfGame() bool {
	next := p.lexer.upcoming()
	return next == "" || next[0] == '['
}

// followNumber keeps a move number until its move, or an ellipsis for it, comes.
func (p *parser) followNumber(waiting *token) {
	switch t := &p.token; t.kind {
	case moveToken, algebraicToken:
		waiting.text = ""
	case numberToken, resultToken, closeToken, tagToken, endToken:
		isNumber := t.kind == numberToken && digits(t.text) > 0
		if waiting.text != "" && (isNumber || t.kind != numberToken) {
			p.bend(waiting.line, "number_without_move", waiting.text)
		}
		if waiting.text = ""; isNumber {
			*waiting = *t
		}
	}
}

// movesGoOn tells a star that marks a forced move from one that ends the game.
func (p *parser) movesGoOn() bool {
	next := p.lexer.upcoming()
	if len(p.record.tags) == 0 || p.record.plies == 0 || strings.HasPrefix(next, "1.") {
		return false
	}
	if number := digits(next); number > 0 && strings.HasPrefix(next[number:], ".") {
		next = strings.TrimLeft(next[number:], ". \n")
	}
	length, _ := moveLength(next)
	return length > 0 && parseScore(next[:length]) == unknownScore
}

// parseEnding reads the terminator, and the remarks on the rest of its line.
func (p *parser) parseEnding() {
	r := &p.record
	r.result = p.token
	p.note(p.token)
	for p.advance(); p.token.breaks == 0; p.advance() {
		switch p.token.kind {
		case commentToken:
			p.keep(p.token)
		case wordToken, openToken, badToken:
			p.skipText()
			p.keep(p.token)
		case resultToken:
			if p.token.quirk = "loose_text"; r.result.text == "*" {
				r.result = p.token
			}
		default:
			return
		}
		p.note(p.token)
	}
}

func (p *parser) keep(t token) {
	if p.lexer.offset-p.start > MaxGameBytes {
		p.fail(t.line, "game_too_large", "")
	}
	if p.record.fault == nil {
		p.record.body = append(p.record.body, item{token: t})
	}
}
