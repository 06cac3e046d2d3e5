package persons

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

// A shorter word of a name, or a shorter card, is too often something else.
const (
	minLoneWord = 3
	minLoneCard = 4
)

var wordPattern = regexp.MustCompile(`[\pL\pN\p{Mn}]+`)

// Mentions takes a person's name out of free text, whatever its case, its accents and the order of its words.
type Mentions struct {
	// forms are the sorted words of each way to name the person, the longest first.
	forms [][]string
	// lone words name the person by themselves, when they have a capital.
	lone []string
}

// MentionsOf finds a record's whole name.
func MentionsOf(record *storage.Person) Mentions {
	joined := strings.NewReplacer("'", "", "’", "").Replace(record.Name)
	return Mentions{}.with(record.Name).with(joined)
}

// Among is for text about a few people, of whom the others have the given names. It also
// finds the shortened name, the card, and any word of the name that none of the others has.
func (m Mentions) Among(record *storage.Person, otherNames []string) Mentions {
	if m = m.with(shortName(record)); len(record.Card) >= minLoneCard {
		m = m.with(record.Card)
	}
	taken := map[string]bool{}
	for _, name := range otherNames {
		for _, word := range foldedWords(name) {
			taken[word] = true
		}
	}
	m.lone = slices.DeleteFunc(foldedWords(record.Name), func(word string) bool {
		return taken[word] || utf8.RuneCountInString(word) < minLoneWord
	})
	return m
}

func (m Mentions) with(name string) Mentions {
	if form := slices.Sorted(slices.Values(foldedWords(name))); len(form) > 0 {
		m.forms = append(slices.Clone(m.forms), form)
		slices.SortStableFunc(m.forms, func(a, b []string) int { return len(b) - len(a) })
	}
	return m
}

func foldedWords(text string) []string {
	found := wordPattern.FindAllString(text, -1)
	for i, word := range found {
		found[i] = words.Fold(word)
	}
	return found
}

// Redact returns text with each mention replaced by the name of the nameless.
func (m Mentions) Redact(text string) string {
	spans, folded := wordPattern.FindAllStringIndex(text, -1), foldedWords(text)
	var out strings.Builder
	done := 0
	for at := 0; at < len(spans); at++ {
		if length := m.lengthAt(folded[at:], text[spans[at][0]:]); length > 0 {
			out.WriteString(text[done:spans[at][0]] + players.Nameless)
			at += length - 1
			if done = spans[at][1]; strings.HasPrefix(text[done:], ".") {
				done++ // Nameless ends with one.
			}
		}
	}
	return out.String() + text[done:]
}

// lengthAt counts the words of the mention with which some text begins.
func (m Mentions) lengthAt(folded []string, text string) int {
	for _, form := range m.forms {
		if len(form) <= len(folded) && slices.Contains(form, folded[0]) &&
			slices.Equal(form, slices.Sorted(slices.Values(folded[:len(form)]))) {
			return len(form)
		}
	}
	if initial, _ := utf8.DecodeRuneInString(text); unicode.IsUpper(initial) && slices.Contains(m.lone, folded[0]) {
		return 1
	}
	return 0
}
