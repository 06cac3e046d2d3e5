package pdn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	endToken kind = iota
	tagToken
	numberToken // a move number, or an ellipsis
	moveToken
	algebraicToken
	strengthToken
	glyphToken
	commentToken
	wordToken // text outside a comment
	openToken
	closeToken
	setupToken
	resultToken
	badToken
)

type token struct {
	kind   kind
	breaks uint8 // line breaks just before it, counted up to two
	line   int
	text   string // as written; for a tag, comment or set-up, what is inside
	name   string // of a tag
	quirk  string // the rule that a bad token breaks, or that another bends
}

type lexer struct {
	window
	afterMove bool // nothing, not even a space, lies between here and a move
	afterText bool // the token being scanned is not the first on its line
}

func (l *lexer) next(t *token) {
	// Nearly every token is a move or its number between single spaces.
	if l.fill(); len(l.rest) > longestPlainToken && l.rest[0] == ' ' {
		if kind, length := plainToken(l.rest[1:]); length > 0 {
			*t = token{kind: kind, line: l.line, text: l.take(1 + length)[1:]}
			l.afterMove = false
			return
		}
	}
	glued, before := l.afterMove, l.offset
	breaks := l.skipSpace()
	line := l.line
	l.afterText = breaks == 0
	*t = l.scan(glued && l.offset == before)
	t.line, t.breaks = line, breaks
	l.afterMove = t.kind == moveToken || t.kind == strengthToken
}

func (l *lexer) skipSpace() (breaks uint8) {
	if l.offset == 0 {
		breaks = 2
	}
	for l.fill(); l.rest != ""; l.fill() {
		switch c := l.rest[0]; {
		case c == ' ':
			l.take(1)
		case c == '\n':
			l.take(1)
			l.line++
			breaks = min(breaks+1, 2)
		case c == '%':
			l.skipLine()
		case c > ' ' && c < utf8.RuneSelf:
			return breaks
		default:
			r, size := utf8.DecodeRuneInString(l.rest)
			if !unicode.IsSpace(r) {
				return breaks
			}
			l.take(size)
		}
	}
	return breaks
}

func (l *lexer) scan(gluedToMove bool) token {
	if l.rest == "" {
		return token{kind: endToken}
	}
	switch c := l.rest[0]; c {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return l.scanDigits()
	case '[':
		return l.scanTag()
	case '{':
		return l.scanComment()
	case '}':
		return token{kind: badToken, text: l.take(1), quirk: "unopened_bracket"}
	case '(':
		if n := 1 + span(l.rest[1:], "!?"); n > 1 && strings.HasPrefix(l.rest[n:], ")") {
			return token{kind: strengthToken, text: l.take(n + 1)[1:n]}
		}
		return token{kind: openToken, text: l.take(1)}
	case ')':
		return token{kind: closeToken, text: l.take(1)}
	case '!', '?':
		return token{kind: strengthToken, text: l.take(span(l.rest, "!?"))}
	case '*':
		l.take(1)
		// English books mark a forced move so, and the game goes on.
		if next := l.upcoming(); gluedToMove && next != "" && next[0] != '[' {
			return token{kind: glyphToken, text: "$7", quirk: "loose_notation"}
		}
		return token{kind: resultToken, text: "*"}
	case '$':
		if n := digits(l.rest[1:]); n > 0 && n <= 3 {
			return token{kind: glyphToken, text: l.take(1 + n)}
		}
	case '/':
		if strings.HasPrefix(skipBlanks(l.rest[1:]), "FEN") {
			return l.scanSetup()
		}
	case '.', ',', ';':
		t := token{kind: numberToken, text: l.take(span(l.rest, ".,;"))}
		if t.text != "..." {
			t.quirk = "loose_notation"
		}
		return t
	}
	return l.scanWord()
}

// upcoming is the text after any white space, without consuming anything.
func (l *lexer) upcoming() string {
	return strings.TrimLeft(l.rest, " \t\n")
}

func (l *lexer) scanSetup() token {
	text := firstLine(l.rest, 256)
	end := 1 + strings.IndexByte(text[1:], '/')
	if end == 0 {
		return token{kind: badToken, text: l.take(len(text)), quirk: "bad_setup"}
	}
	fen := strings.TrimPrefix(skipBlanks(l.take(end + 1)[1:end]), "FEN")
	return token{kind: setupToken, text: strings.Trim(fen, ` "`)}
}

func (l *lexer) scanWord() token {
	if n := algebraicMove(l.rest); n > 0 {
		return token{kind: algebraicToken, text: l.take(n)}
	}
	if strings.HasPrefix(l.rest, "…") {
		return token{kind: numberToken, text: l.take(len("…")), quirk: "loose_notation"}
	}
	text := l.take(wordLength(l.rest))
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return token{kind: badToken, text: text, quirk: "unreadable"}
	case parseScore(text) == drawnScore && strings.HasPrefix(text, "½"):
		return token{kind: resultToken, text: text, quirk: "loose_notation"}
	}
	return token{kind: wordToken, text: text, quirk: "loose_text"}
}

// wordLength is at least one character.
func wordLength(s string) int {
	for i, r := range s {
		if i > 0 && (unicode.IsSpace(r) || strings.ContainsRune("[{}()", r)) {
			return i
		}
	}
	return len(s)
}

// algebraicMove measures a move such as c3-d4, c3d4 or b6:d4:f2 at the start of s.
func algebraicMove(s string) (length int) {
	isSquare := func(at int) bool {
		return at+1 < len(s) && s[at] >= 'a' && s[at] <= 'h' && s[at+1] >= '1' && s[at+1] <= '8'
	}
	if !isSquare(0) {
		return 0
	}
	for at := 2; ; at = length {
		at += min(span(s[at:], "-x:"), 1)
		if !isSquare(at) {
			return length
		}
		length = at + 2
	}
}

// span is the length of the start of s that is made of the bytes in set.
func span(s, set string) int {
	return len(s) - len(strings.TrimLeft(s, set))
}

func digits(s string) int {
	n := 0
	for n < len(s) && s[n] >= '0' && s[n] <= '9' {
		n++
	}
	return n
}

func skipBlanks(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

// firstLine is the start of s up to a line break, and no longer than most.
func firstLine(s string, most int) string {
	line, _, _ := strings.Cut(s[:min(len(s), most)], "\n")
	return line
}
