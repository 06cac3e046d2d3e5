package pdn

import (
	"strings"
	"unicode"
)

// scanTag reads what starts with a square bracket.
func (l *lexer) scanTag() token {
	name, at := tagName(l.rest)
	switch {
	case name != "" && strings.HasPrefix(l.rest[at:], `"`):
		return l.scanQuotedTag(name, at+1)
	case isKnownTag(name):
		line := firstLine(l.rest[at:], MaxTagBytes)
		value, _, closed := strings.Cut(line, "]")
		// [White wins] among the moves is a remark; alone on its line it is a tag.
		if !l.afterText && strings.TrimSpace(line[len(value):]) == "]" || !closed {
			l.take(at + len(line))
			return token{kind: tagToken, name: name, text: strings.Trim(value, ` "“”'`), quirk: "loose_tag"}
		}
	}
	length := wordLength(l.rest)
	if end := strings.IndexAny(firstLine(l.rest[1:], MaxTagBytes), "[]{"); end >= 0 && l.rest[1+end] == ']' {
		length = end + 2
	}
	return token{kind: wordToken, text: l.take(length), quirk: "loose_text"}
}

// tagName reads the name after a bracket, and finds where the value starts.
func tagName(s string) (name string, valueAt int) {
	s = s[:min(len(s), 80)]
	rest := skipBlanks(s[1:])
	end := strings.IndexFunc(rest, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-'", r)
	})
	if end <= 0 {
		return "", 0
	}
	return rest[:end], len(s) - len(strings.TrimLeft(rest[end:], " \t:="))
}

// startsTag tells whether s begins like a tag with a quoted value.
func startsTag(s string) bool {
	if !strings.HasPrefix(s, "[") {
		return false
	}
	name, at := tagName(s)
	return name != "" && strings.HasPrefix(s[at:], `"`)
}

// scanQuotedTag reads a tag whose value starts at start. The value ends at the
// first quote that a bracket follows; failing that, with its line.
func (l *lexer) scanQuotedTag(name string, start int) token {
	t := token{kind: tagToken, name: name}
	if !isIdentifier(name) {
		t.quirk = "loose_tag"
	}
	s := l.rest[start:min(len(l.rest), start+2*MaxTagBytes+8)] // escapes may double a value
	end, stray := closingQuote(s)
	if end >= 0 {
		if t.text = strings.ReplaceAll(s[:end], `\"`, `"`); stray {
			t.quirk = "stray_quote"
		}
		l.takeLines(start + end + strings.IndexByte(s[end:], ']') + 1)
		return checkTagLength(t)
	}
	t.text, t.quirk = firstLine(s, len(s)), "loose_tag"
	t.text = strings.TrimRight(t.text, ` "]`)
	if stray && strings.Contains(t.text, `"`) {
		t.text, _, _ = strings.Cut(t.text, `"`)
		l.take(start + len(t.text) + 1)
	} else {
		l.skipLine()
	}
	return checkTagLength(t)
}

// closingQuote finds the end of a value, or gives -1, and tells whether a bare
// quote comes before it. A backslash escapes nothing but a quote, and not even
// that in a value such as "C:\", which has no other end.
func closingQuote(s string) (end int, stray bool) {
	end = -1
	for i := range len(s) {
		switch s[i] {
		case '\n':
			if stray || strings.HasSuffix(strings.TrimSpace(s[:i]), "]") || startsTag(skipBlanks(s[i+1:])) {
				return end, stray
			}
		case '"':
			switch escaped, closes := strings.HasSuffix(s[:i], `\`), strings.HasPrefix(skipBlanks(s[i+1:]), "]"); {
			case closes && escaped:
				end = i
			case closes:
				return i, stray
			case !escaped && end >= 0:
				return end, stray
			case !escaped:
				stray = true
			}
		}
	}
	return end, stray
}

func checkTagLength(t token) token {
	if len(t.text) > MaxTagBytes {
		t.text, t.quirk = t.name, "tag_too_long"
	}
	return t
}

// isIdentifier tells whether the standard allows name for a tag.
func isIdentifier(name string) bool {
	for i, c := range []byte(name) {
		capital := c >= 'A' && c <= 'Z'
		other := c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '_'
		if !capital && (i == 0 || !other) {
			return false
		}
	}
	return name != ""
}
