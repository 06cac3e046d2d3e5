package archive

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

// fold drops case and accents.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(plainLetters.Replace(strings.ToLower(text))))
}

// words cuts text into the folded words by which it is searched.
func words(text string) []string {
	found := strings.FieldsFunc(fold(text), isNotAlphanumeric)
	found = found[:min(len(found), maxWords)]
	for i, word := range found {
		found[i] = word[:min(len(word), maxWordBytes)]
	}
	return found
}

func isNotAlphanumeric(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

var noApostrophes = strings.NewReplacer("'", "", "’", "", "`", "")

// indexedWords lets D'Amico be found as "damico" too.
func indexedWords(text string) []string {
	if joined := noApostrophes.Replace(text); joined != text {
		return slices.Concat(words(text), words(joined))
	}
	return words(text)
}
