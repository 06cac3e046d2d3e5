package pdn

import "strings"

// readInterlude reads what stands between games: comments, titles and rules.
func (p *parser) readInterlude() {
	for {
		switch p.token.kind {
		case endToken, tagToken, moveToken, algebraicToken, setupToken:
			return
		case numberToken:
			if n, _ := moveLength(strings.TrimLeft(p.lexer.upcoming(), ". ")); n > 0 {
				return
			}
			if algebraicMove(p.lexer.upcoming()) > 0 || strings.HasPrefix(p.lexer.upcoming(), "{") {
				return
			}
			p.skipText()
		case commentToken:
		case resultToken:
			p.token.quirk = "loose_text"
		default:
			if p.token.quirk == "unclosed_comment" || p.token.quirk == "comment_too_long" {
				return
			}
			p.skipText()
		}
		if len(p.leadIn) < MaxTags {
			p.leadIn = append(p.leadIn, p.token)
		}
		p.advance()
	}
}

// skipText passes over a line of prose, whose numbers are not moves.
func (p *parser) skipText() {
	line := firstLine(p.lexer.rest, MaxTagBytes)
	if at := strings.IndexByte(line, '['); at >= 0 && startsTag(line[at:]) {
		line = line[:at]
	}
	p.token.text += p.lexer.take(len(line))
	p.token.kind, p.token.quirk = wordToken, "loose_text"
}

func (p *parser) takeLeadIn() {
	for _, t := range p.leadIn {
		if p.note(t); t.kind == commentToken {
			p.keep(t)
		}
	}
	p.leadIn = p.leadIn[:0]
}
