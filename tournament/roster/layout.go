package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// headerWithin is how many rows of titles may come before the header.
	headerWithin = 20
	noColumn     = -1
)

// layout says which columns hold what.
type layout struct {
	// names are joined: a surname and a first name, in the file's order.
	names                 []int
	club, rating, account int
	// header is the header's cells, and width their number; both zero without one.
	header []string
	width  int
}

// The headings, folded, from the surest down.
//
//nolint:misspell // Half of them are Italian.
var (
	fullNameHeadings = strings.Fields(`fullname playername nomeecognome cognomeenome nomecognome cognomenome
		nominativo nomecompleto nomegiocatore player players giocatore giocatori giocatrice
		partecipante partecipanti participant participants entrant entrants atleta iscritto iscritti`)
	firstNameHeadings = strings.Fields(`firstname givenname forename nome name nomi names`)
	surnameHeadings   = strings.Fields(`surname lastname familyname cognome`)
	clubHeadings      = strings.Fields(`club circolo societa asd associazione team squadra school scuola`)
	ratingHeadings    = strings.Fields(`rating elo elorubele elofid rtg eloitalia punteggioelo punteggio capitale`)
	accountHeadings   = strings.Fields(`account username nomeutente utente handle nickname user login`)
)

// fold keeps only the letters and digits of a heading, without case or accents.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(text))
}

// headerLayout reads a row as a header, and counts the headings it knows.
func headerLayout(r record) (l layout, known int) {
	folded := make([]string, len(r.cells))
	for i, cell := range r.cells {
		heading, _, _ := strings.Cut(cell, "(") // as in "Rating (optional)"
		folded[i] = fold(heading)
	}
	find := func(headings []string) int {
		for _, heading := range headings {
			if column := slices.Index(folded, heading); column >= 0 {
				known++
				return column
			}
		}
		return noColumn
	}
	l = layout{
		club: find(clubHeadings), rating: find(ratingHeadings), account: find(accountHeadings),
		header: r.cells, width: r.width,
	}
	full, first, surname := find(fullNameHeadings), find(firstNameHeadings), find(surnameHeadings)
	switch {
	case first != noColumn && surname != noColumn:
		l.names = []int{min(first, surname), max(first, surname)}
	case first != noColumn: // "Name" beside "Player", which is then a number or a flag
		l.names = []int{first}
	case full != noColumn || surname != noColumn:
		l.names = []int{slices.DeleteFunc([]int{full, surname}, func(c int) bool { return c == noColumn })[0]}
	}
	return l, known
}

// findLayout returns the layout of a text, and the records below its header.
func findLayout(text string) (layout, []record, error) {
	text, separators := declaredSeparators(text)
	var best layout
	var rows []record
	most := 0
	for _, separator := range separators {
		records := split(text, separator)
		for i, r := range records[:min(len(records), headerWithin)] {
			// A lone heading counts only with a separator that splits no row: the
			// comma of "Rossi, Mario" is then part of the name.
			l, known := headerLayout(r)
			usable := known > 1 || len(l.names) > 0 || l.account != noColumn
			if usable && (known > most || known == most && l.width > best.width) {
				best, rows, most = l, records[i+1:], known
			}
		}
	}
	switch {
	case most == 0:
		rows = split(text, guessSeparator(text, separators))
		return positionalLayout(rows), rows, nil
	case len(best.names) == 0 && best.account == noColumn:
		return best, nil, ErrNoNameField
	}
	return best, rows, nil
}

// guessSeparator chooses for a text without a header. Commas separate cells
// only if some line has a number or two commas, since "Rossi, Mario" is a name.
func guessSeparator(text string, separators []rune) rune {
	for _, separator := range separators {
		splits := func(r record) bool {
			return len(r.cells) > 2 || len(r.cells) == 2 && (separator != ',' || slices.ContainsFunc(r.cells, isNumber))
		}
		if slices.ContainsFunc(split(text, separator), splits) {
			return separator
		}
	}
	return separators[0]
}

func isNumber(cell string) bool { return ratingPattern.MatchString(strings.TrimRight(cell, ".)")) }

func positionalLayout(records []record) layout {
	var numbers, words []int
	for _, r := range records {
		for column, cell := range r.cells {
			if column == len(numbers) {
				numbers, words = append(numbers, 0), append(words, 0)
			}
			if isNumber(cell) {
				numbers[column]++
			} else if _, noRating := parseRating(cell); !noRating {
				words[column]++
			}
		}
	}
	l := layout{club: noColumn, rating: noColumn, account: noColumn}
	for column := range numbers {
		switch {
		case numbers[column] > 0 && numbers[column] >= words[column]:
			// Numbers before the name only count the rows.
			if l.names != nil && l.rating == noColumn {
				l.rating = column
			}
		case l.names == nil && words[column] > 0:
			l.names = []int{column}
		case l.names != nil && l.club == noColumn && l.rating == noColumn:
			l.club = column
		case words[column] > 0 && l.club == noColumn:
			l.club = column
		case words[column] > 0 && l.account == noColumn:
			l.account = column
		}
	}
	return l
}

// isFurniture reports whether a record is no entrant: the header again, a rule
// of dashes, the fence around pasted text, a comment or a line of totals.
func (l layout) isFurniture(r record) bool {
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return !isBlank(cell) })]
	word, _, _ := strings.Cut(strings.ReplaceAll(first, ":", " "), " ")
	return slices.Equal(r.cells, l.header) || strings.Trim(strings.Join(r.cells, ""), "-=:_ ") == "" ||
		strings.HasPrefix(first, "```") ||
		strings.HasPrefix(first, "# ") || slices.Contains([]string{"total", "totale", "totals", "totali"}, fold(word))
}
