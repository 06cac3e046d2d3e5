package pdn

import (
	"strings"
	"unicode"
)

var unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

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
	escaped, stray := false, false
scan:
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			escaped = true
			i += min(span(s[i+1:], `\"`), 1)
		case '\n':
			if stray || strings.HasSuffix(strings.TrimSpace(s[:i]), "]") || startsTag(skipBlanks(s[i+1:])) {
				break scan
			}
		case '"':
			after := skipBlanks(s[i+1:])
			if !strings.HasPrefix(after, "]") {
				stray = true
				continue
			}
			if t.text = s[:i]; escaped {
				t.text = unescaper.Replace(t.text)
			}
			if stray {
				t.quirk = "stray_quote"
			}
			l.takeLines(start + len(s) - len(after) + 1)
			return checkTagLength(t)
		}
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
