package pdn

import (
	"slices"
	"strconv"
	"strings"
)

// note records what is wrong or odd about a token, if anything is.
func (p *parser) note(t token) {
	switch {
	case t.quirk == "":
	case t.kind == badToken, t.quirk == "tag_too_long":
		p.fail(t.line, t.quirk, t.text)
	default:
		p.bend(t.line, t.quirk, t.text)
	}
}

// withPhrase adds to a loose word those that follow it on its line, for a message to quote.
func (p *parser) withPhrase(t token) token {
	if t.kind == wordToken {
		line := firstLine(p.lexer.rest, 2*maxExcerpt)
		if end := strings.IndexAny(line, "0123456789*[{}()"); end >= 0 {
			line = line[:end]
		}
		t.text += line
	}
	return t
}

// excuse mends a bad token whose place shows that it hides no move.
func (p *parser) excuse(t token, inBrackets bool) token {
	before := endToken
	if body := p.record.body; len(body) > 0 {
		before = body[len(body)-1].kind
	}
	isNumber := digits(t.text) == len(strings.TrimRight(t.text, ",;:°"))
	switch {
	case t.text == "}" && before == commentToken, t.text == strconv.Itoa(p.record.plies/2+1):
		t.kind, t.quirk = numberToken, "loose_notation" // a doubled brace, or a last move number without its dot
	case t.quirk == "unreadable" && (inBrackets || before == wordToken && isNumber):
		t.kind, t.quirk = wordToken, "loose_text" // as in "(Rome 1987)" or "drawn at move 72"
	}
	return t
}

// bend records a departure from the standard that only a strict reader refuses.
func (p *parser) bend(line int, rule, text string) {
	if p.strict {
		p.fail(line, rule, text)
	} else {
		p.record.warn(line, rule, text)
	}
}

// fail refuses the game, unless it has been refused already.
func (p *parser) fail(line int, rule, text string) {
	r := &p.record
	if r.fault != nil {
		return
	}
	r.fault = &Error{Line: line, Code: Syntax, Rule: rule, Text: excerpt(text)}
	if r.plies > 0 || rule == "unreadable" {
		r.fault.Ply = r.plies + 1
	}
	switch rule {
	case "game_too_large", "too_many_moves", "nested_too_deep", "too_many_tags", "tag_too_long", "comment_too_long":
		r.fault.Code = Limit
	}
}

// warn keeps the first warning of each kind.
func (r *record) warn(line int, rule, text string) {
	if !slices.ContainsFunc(r.warnings, func(w Warning) bool { return w.Rule == rule }) {
		r.warnings = append(r.warnings, Warning{Line: line, Rule: rule, Text: excerpt(text)})
	}
}
