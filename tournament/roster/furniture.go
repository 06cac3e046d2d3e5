package roster

import (
	"regexp"
	"slices"
	"strings"
)

type lineWord uint8

const (
	totalWord lineWord = iota + 1
	crowdWord
	sectionWord
	// doubtfulWord can also be a surname, so it leaves no line out.
	doubtfulWord
)

// lineWords are what the lines around a list say.
//
//nolint:misspell // Half of them are Italian.
var lineWords = vocabulary(map[lineWord]string{
	totalWord:    `total totale totals totali tot subtotal subtotale media average conteggio`,
	crowdWord:    `iscritti iscritte iscrizioni giocatori giocatrici partecipanti atleti soci tesserati members players participants entrants entries`,
	doubtfulWord: `somma sum coppa cup open gara quote lista ragazzi ragazze adulti donne uomini maestri`,
	sectionWord: `torneo campionato campionati trofeo memorial elenco classifica categoria cat girone gruppo serie sezione under
		juniores seniores cadetti speranze esordienti veterani femminile maschile assoluto riserve aggiornato
		tournament championship trophy roster list category group section division juniors seniors reserves updated`,
})

func says(cell string, kinds ...lineWord) bool {
	return slices.ContainsFunc(words(cell), func(word string) bool { return slices.Contains(kinds, lineWords[word]) })
}

// isRule reports whether a record is a rule of dashes, or the fence around pasted text.
func isRule(r record) bool {
	return strings.Trim(strings.Join(r.cells, ""), "-=:_* ") == "" || strings.HasPrefix(r.cells[0], "```")
}

// furniture says why the record at an index does not look like an entrant, or is empty.
func (t table) furniture(index int) Doubt {
	r := t.records[index]
	filled := r.filled()
	switch {
	case t.headed() && index < t.headerAt, slices.Contains(t.teams.titles, r.line):
		return Title
	case slices.EqualFunc(r.cells, t.header().cells, strings.EqualFold):
		return Header
	case t.teams.alone[r.line]:
		return TeamName
	case t.isTotal(r):
		return Total
	case strings.HasPrefix(filled[0], "# "), count(filled, isCaption) == len(filled):
		return Title
	}
	return ""
}

// isTotal reports whether all the text of a record sums up, or its first cell is just "Total".
func (t table) isTotal(r record) bool {
	if lineWords[fold(r.cells[0])] == totalWord && (!t.headed() || t.headings[0].field() != ClubField) {
		return true
	}
	texts := count(r.cells, hasLetter)
	counts := slices.ContainsFunc(r.cells, func(cell string) bool { return says(cell, totalWord) || strings.ContainsAny(cell, "0123456789") })
	return texts > 0 && counts && count(r.cells, isSummary) == texts
}

// isSummary recognises "Total: 12" and "12 players".
func isSummary(cell string) bool {
	opening, _, _ := strings.Cut(strings.Join(words(cell), " "), " ")
	return lineWords[opening] == totalWord || says(cell, crowdWord)
}

// isCaption recognises a title or the name of a section, by a word or by its decoration.
func isCaption(cell string) bool {
	return says(cell, sectionWord, crowdWord) || strings.HasSuffix(cell, ":") ||
		slices.ContainsFunc([]string{"--", "==", "**"}, func(mark string) bool { return strings.HasPrefix(cell, mark) })
}

var endsInRating = regexp.MustCompile(`\s\(?\d{4}\)?$`)

// doubt says why an entrant's line may be something else, or is empty.
func (t table) doubt(r record, name string, amongFullLines bool) Doubt {
	switch {
	case r.hidden:
		return HiddenLine
	case slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") }):
		return SeveralLines
	case amongFullLines && !hasSeveralCells(r):
		return LoneCell
	case says(name, totalWord, crowdWord, sectionWord, doubtfulWord):
		return LikeTitle
	case len(r.cells) == 1 && endsInRating.MatchString(name):
		return NumberInName
	case !t.headed() && r.line == t.records[0].line && slices.ContainsFunc(r.cells, func(cell string) bool { return meaningOf(cell).sure() }):
		return LikeHeader
	}
	return ""
}
