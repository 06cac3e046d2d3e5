package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A meaning is a set of things that the words of a heading speak of.
type meaning uint16

const (
	firstName meaning = 1 << iota
	surname
	person
	club
	rating
	score // may be a rating, or the points of another event
	account
	card
	category
	birth
	international
	national
	filler
	// other marks a column about something else, as in "Club code" or "Name of a parent".
	other
	unknown
)

func (m meaning) has(some meaning) bool { return m&some != 0 }

//nolint:misspell // Half of the words are Italian.
var meanings = vocabulary(map[meaning]string{
	firstName:           `firstname givenname forename nome name nomi names`,
	surname:             `surname lastname familyname cognome cognomi`,
	firstName | surname: `fullname nomecompleto nomeecognome cognomeenome nomecognome cognomenome nominativo nominativi chiami`,
	person: `player players giocatore giocatori giocatrice giocatrici partecipante partecipanti participant participants entrant
		entrants atleta atleti athlete iscritto iscritta iscritti concorrente damista tesserato socio socia soci member members`,
	club:                   `club klub clubcity circolo circoli societa soc asd associazione sodalizio team squadra squadre teams school scuola istituto`,
	rating:                 `rating elo rtg rubele elorubele punteggioelo capitale`,
	rating | international: `eloint elofide elofmjd rtgi irtg`,
	rating | national:      `elonat elonaz elofid eloitalia eloita rtgn nrtg`,
	score:                  `punteggio`,
	account:                `account username nomeutente utente handle nickname nick user login`,
	international:          `fide fmjd int internazionale international`,
	national:               `fid nat naz nazionale national italia italiano italiana ita`,
	filler: `a e o il lo la l i di del dello della dell in per su tuo tua qual quale che come ti hai se ne fai parte giochi sei
		appartieni appartenenza provenienza sportiva sportivo damistico damistica dama attuale battesimo inserisci indica scrivi
		denominazione damiera facoltativo and or the of your you s what which is do for play enter current optional
		belong to if any have conosci`,
	other: `n no nr num numero number cod codice code id tessera card email mail telefono tel phone cellulare data date anno year
		nascita birth genitore padre madre parent accompagnatore arbitro torneo tournament evento event categoria category
		indirizzo address medio media average avversari opponents progressivo variazione primo secondo second`,
})

func vocabulary[V comparable](lists map[V]string) map[string]V {
	known := map[string]V{}
	for value, list := range lists {
		for word := range strings.FieldsSeq(list) {
			known[word] = value
		}
	}
	return known
}

// words splits a text at all but letters and digits, without case or accents.
func words(text string) []string {
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.IsMark(r):
			return -1
		}
		return ' '
	}, norm.NFD.String(text)))
}

func fold(text string) string { return strings.Join(words(text), "") }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// meaningOf reads a cell as a heading. It is 0 for one that names no field.
func meaningOf(cell string) (m meaning) {
	cell, aside, _ := strings.Cut(cell, "(") // as in "Rating (optional)"
	if m = detailOf(cell); m != 0 && !strings.ContainsAny(cell, "\t;|,") {
		return m
	}
	if m = meanings[fold(cell)]; m == 0 {
		for rest := words(cell); len(rest) > 0; rest = rest[1:] {
			word := rest[0]
			if len(rest) > 1 && meanings[word+rest[1]] != 0 { // as in "Last name"
				word, rest = word+rest[1], rest[1:]
			}
			if len(rest) == 1 && len(word) == 1 || isRowNumber(word) { // as in the name "Player A"
				m |= unknown
			} else if known := meanings[strings.TrimRightFunc(word, unicode.IsDigit)]; known != 0 {
				m |= known
			} else if hasLetter(word) {
				m |= unknown
			}
		}
	}
	m |= meanings[fold(aside)] & (international | national)
	// A cell that holds another separator is a whole row, badly split.
	if m.has(other) || m.field() == Ignored || strings.ContainsAny(cell, "\t;|") {
		return 0
	}
	return m
}

func (m meaning) field() Field {
	switch {
	case m.has(account):
		return AccountField
	case m.has(card):
		return CardField
	case m.has(category):
		return CategoryField
	case m.has(birth):
		return BirthYearField
	case m.has(rating | score):
		return RatingField
	case m.has(club):
		return ClubField
	case m.has(firstName | surname | person):
		return NameField
	}
	return Ignored
}

// sure reports whether every word of a heading is known.
func (m meaning) sure() bool { return m != 0 && !m.has(unknown) }

// rank orders the headings of one field, the likeliest highest.
func (m meaning) rank() int {
	ladder := []meaning{surname, person, firstName, firstName | surname}
	if m.field() == RatingField {
		ladder = []meaning{score, national, rating, international}
		if m.has(national) {
			m &^= rating
		}
	}
	rank := 0
	for i, step := range ladder {
		if m&step == step && (step != person || !m.has(surname)) {
			rank = i
		}
	}
	if m.sure() {
		rank += len(ladder)
	}
	return rank
}

// headedFields gives each field to the column whose heading fits it best.
// Columns without a meaning are left alone.
func headedFields(headings []meaning) []Field {
	fields := slices.Repeat([]Field{Ignored}, len(headings))
	best := func(fits func(meaning) bool) (column int, heading meaning) {
		for i, m := range headings {
			if fields[i] == Ignored && fits(m) && (heading == 0 || m.rank() > heading.rank()) {
				column, heading = i, m
			}
		}
		return column, heading
	}
	only := func(part meaning) func(meaning) bool {
		return func(m meaning) bool { return m.field() == NameField && m&(firstName|surname) == part }
	}
	first, firstHeading := best(only(firstName))
	last, lastHeading := best(only(surname))
	for _, field := range []Field{NameField, ClubField, RatingField, AccountField, CardField, CategoryField, BirthYearField} {
		column, heading := best(func(m meaning) bool { return m.field() == field })
		inTwo := field == NameField && firstHeading != 0 && lastHeading != 0 &&
			(firstHeading.sure() && lastHeading.sure() || column == first || column == last)
		switch {
		case inTwo:
			fields[first], fields[last] = field, field
		case heading != 0:
			fields[column] = field
		}
		if field == RatingField && !heading.has(national) {
			if second, found := best(func(m meaning) bool { return m.sure() && m.field() == field && m.has(national) }); found != 0 {
				fields[second] = SecondRatingField
			}
		}
	}
	return fields
}
