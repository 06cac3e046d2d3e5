package pdn

import "strings"

// maxCommentDepth bounds the search for the brace that closes nested comments.
const maxCommentDepth = 8

// scanComment reads what starts with a brace. The standard ends a comment at
// the first closing brace, but where the braces inside it balance, the writer
// meant a comment within a comment.
func (l *lexer) scanComment() token {
	s := l.rest[:min(len(l.rest), MaxCommentBytes+2)]
	depth, firstClose, nextGame := 0, -1, -1
scan:
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '{':
			// Past a tag, an opening brace belongs to the next game.
			if depth++; nextGame >= 0 || depth > maxCommentDepth && firstClose >= 0 {
				break scan
			}
		case '}':
			if depth--; depth == 0 {
				t := token{kind: commentToken, text: l.takeLines(i + 1)[1:i]}
				if firstClose >= 0 {
					t.quirk = "nested_comment"
				}
				return t
			}
			if firstClose < 0 {
				firstClose = i
			}
		case '[':
			if nextGame < 0 && startsTag(s[i:]) && strings.HasSuffix(strings.TrimRight(s[:i], " \t"), "\n") {
				if nextGame = i; firstClose >= 0 {
					break scan
				}
			}
		}
	}
	switch {
	case firstClose >= 0:
		return token{kind: commentToken, text: l.takeLines(firstClose + 1)[1:firstClose]}
	case nextGame >= 0:
		return token{kind: badToken, text: l.takeLines(nextGame), quirk: "unclosed_comment"}
	case len(s) == len(l.rest):
		return token{kind: badToken, text: l.takeLines(len(s)), quirk: "unclosed_comment"}
	}
	// What follows is the rest of the comment, so it is skipped up to the next game.
	text := l.takeLines(len(s))
	for l.skipLine(); l.rest != "" && !startsTag(skipBlanks(l.rest[1:])); l.skipLine() {
		l.takeLines(1)
	}
	return token{kind: badToken, text: text, quirk: "comment_too_long"}
}
