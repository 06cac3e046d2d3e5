package pdn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/damiera/damiera/engine"
)

const longestPlainToken = len(" 22-18 1")

// plainToken is a short cut for "12." and "22-18" when a space and a digit follow.
func plainToken(s string) (k kind, length int) {
	k, length = numberToken, digits(s[:2])
	switch {
	case length == 0:
		return k, 0
	case s[length] == '.':
		length++
	case s[length] == '-' || s[length] == 'x':
		to := digits(s[length+1 : length+3])
		if k, length = moveToken, length+1+to; to == 0 || length == len("1-0") && s[0] <= '2' {
			return k, 0
		}
	default:
		return k, 0
	}
	if s[length] != ' ' || digits(s[length+1:length+2]) == 0 {
		return k, 0
	}
	return k, length
}

// scanDigits reads whatever starts with a digit: a move number, a move or a result.
func (l *lexer) scanDigits() token {
	s := l.rest
	first := digits(s)
	if first < len(s) && s[first] == '.' {
		if strings.HasPrefix(s, "0.5-0.5") {
			return token{kind: resultToken, text: l.take(len("0.5-0.5")), quirk: "loose_notation"}
		}
		return token{kind: numberToken, text: l.take(first + span(s[first:], "."))}
	}
	if strings.HasPrefix(s, "1/2") {
		return l.scanHalves()
	}
	length, plain := moveLength(s)
	if length == 0 {
		return l.scanBareNumber(first)
	}
	t := token{kind: moveToken, text: l.takeLines(length)}
	if !plain {
		t.quirk = "loose_notation"
	}
	// No move starts or ends on square 0, or steps from a square to itself.
	mayBeScore := first == 1 && s[0] <= '2' && s[length-1] <= '2' && digits(t.text[length-2:]) == 0
	if mayBeScore && parseScore(t.text) != unknownScore {
		t.kind = resultToken
		l.takeScoreSuffix(&t)
	}
	return t
}

func (l *lexer) scanHalves() token {
	const half = "1/2"
	length := len(half)
	if n, _ := separatorLength(l.rest[length:]); n > 0 && strings.HasPrefix(l.rest[length+n:], half) {
		length += n + len(half)
	}
	t := token{kind: resultToken, text: l.takeLines(length)}
	if t.text != "1/2-1/2" {
		t.quirk = "loose_notation"
	}
	l.takeScoreSuffix(&t)
	return t
}

// takeScoreSuffix reads the letters that say how a game was won, as in 0-2t.
func (l *lexer) takeScoreSuffix(t *token) {
	if r, _ := utf8.DecodeRuneInString(l.rest); unicode.IsLetter(r) {
		t.text += l.take(wordLength(l.rest))
		t.quirk = "loose_notation"
	}
}

// scanBareNumber reads a move number that lacks its dot.
func (l *lexer) scanBareNumber(length int) token {
	if after := l.rest[length:]; length <= 3 {
		mark := min(span(after, ")°"), len("°"))
		next := strings.TrimLeft(after[mark:], " \t\n.")
		if n, _ := moveLength(next); n > 0 && len(next) < len(after) && parseScore(next[:n]) == unknownScore {
			return token{kind: numberToken, text: l.take(length + mark), quirk: "loose_notation"}
		}
	}
	return token{kind: badToken, text: l.take(wordLength(l.rest)), quirk: "unreadable"}
}

// moveLength measures two or more squares joined by separators at the start of s.
func moveLength(s string) (length int, plain bool) {
	at := digits(s)
	if at == 0 || at > 2 {
		return 0, false
	}
	plain = true
	for {
		separator, standard := separatorLength(s[at:])
		square := digits(s[at+separator:])
		if separator == 0 || square == 0 {
			return length, plain
		}
		if square > 2 {
			return 0, false
		}
		at += separator + square
		length, plain = at, plain && standard
	}
}

// separatorLength measures what joins two squares, with the space that some
// programs put in to align moves or to wrap a line.
func separatorLength(s string) (length int, standard bool) {
	rest := s
	if rest != "" && rest[0] == ' ' {
		rest = rest[1:]
	}
	switch r, size := utf8.DecodeRuneInString(rest); r {
	case '-', 'x', ':':
		rest, standard = rest[size:], true
	case 'X', '×', '–', '—', '−', '‑':
		rest = rest[size:]
	default:
		return 0, false
	}
	for range 2 {
		if rest != "" && (rest[0] == ' ' || rest[0] == '\n') {
			rest = rest[1:]
		}
	}
	return len(s) - len(rest), standard
}

// appendSquares adds the numbers of a move token to squares.
func appendSquares(squares []engine.Square, move string) []engine.Square {
	for i := 0; i < len(move); i++ {
		if move[i] < '0' || move[i] > '9' {
			continue
		}
		square := engine.Square(move[i] - '0')
		if digits(move[i+1:]) > 0 {
			i++
			square = square*10 + engine.Square(move[i]-'0')
		}
		squares = append(squares, square)
	}
	return squares
}
