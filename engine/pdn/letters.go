package pdn

import (
	"regexp"
	"strings"

	"github.com/damiera/damiera/engine"
)

// A lettering says where the square a1 is. By default it is at White's bottom left.
type lettering struct {
	variant          engine.Variant
	fromRight, atTop bool
}

var (
	// letterNotation is the field of a GameType that puts a1 in a corner, as the first mover sees the board.
	letterNotation = regexp.MustCompile(`(?i), ?A([0-3])\b`)
	letteredSquare = regexp.MustCompile(`[a-h][1-8]`)
	// letteredPiece leaves alone the b of a FEN in lower case, which follows a colon.
	letteredPiece = regexp.MustCompile(`[WBK,] ?[a-h][1-8]`)
)

func letteringOf(variant engine.Variant, gameType string) *lettering {
	l := &lettering{variant: variant}
	if corner := letterNotation.FindStringSubmatch(gameType); corner != nil {
		turned := variant.FirstMover() == engine.Black
		l.fromRight, l.atTop = strings.Contains("13", corner[1]) != turned, strings.Contains("23", corner[1]) != turned
	}
	return l
}

// numbered respells the squares in text, each followed by a space, but for those that are not played on.
func (l *lettering) numbered(text string) string {
	return letteredSquare.ReplaceAllStringFunc(text, func(name string) string {
		last := l.variant.BoardSize() - 1
		row, column := last-int(name[1]-'1'), int(name[0]-'a')
		if l.atTop {
			row = last - row
		}
		if l.fromRight {
			column = last - column
		}
		if square, played := l.variant.SquareAt(row, column); played {
			return square.String() + " "
		}
		return name
	})
}

// readLetters lets a game whose variant is known name its squares by letter.
func (p *replay) readLetters(l *lettering) {
	p.letters = l
	for i := range p.record.body {
		if t := &p.record.body[i]; t.kind == algebraicToken {
			if numbered := l.numbered(t.text); !letteredSquare.MatchString(numbered) {
				t.kind, t.numbered = moveToken, numbered
			}
		}
	}
}

// numberedFEN is a FEN as the engine reads it.
func (p *replay) numberedFEN(fen string) string {
	if p.letters == nil {
		return fen
	}
	return letteredPiece.ReplaceAllStringFunc(fen, p.letters.numbered)
}
