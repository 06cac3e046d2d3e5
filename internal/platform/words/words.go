// Package words cuts names into what a search matches, whatever the case and the accents.
package words

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	maxWords     = 24
	maxWordBytes = 32
)

// plainLetters spells the letters that are not a plain one with an accent.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ", "º", " ", "ª", " ",
)

// Fold drops case and accents.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(plainLetters.Replace(strings.ToLower(text))))
}

// Of cuts text into the folded words by which it is searched.
func Of(text string) []string {
	found := strings.FieldsFunc(Fold(text), IsSeparator)
	found = found[:min(len(found), maxWords)]
	for i, word := range found {
		found[i] = word[:min(len(word), maxWordBytes)]
	}
	return found
}

// IsSeparator reports whether a character ends a word.
func IsSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

var noApostrophes = strings.NewReplacer("'", "", "’", "", "`", "")

// Indexed is Of for the text that is searched. It lets D'Amico be found as "damico" too.
func Indexed(text string) []string {
	if joined := noApostrophes.Replace(text); joined != text {
		return slices.Concat(Of(text), Of(joined))
	}
	return Of(text)
}
