package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A detail is recognised by a heading that has one of its keys, and otherwise only its aides.
// "Tessera n." heads the cards, and "Scadenza tessera" does not.
type detail struct {
	meaning     meaning
	keys, aides []string
}

//nolint:misspell // Half of the words are Italian.
var details = []detail{
	{card, strings.Fields(`tessera tessere tess tesserino cartellino licenza matricola card licence license`),
		strings.Fields(`n no nr num numero number cod codice code id di della fid federale federation membership member socio`)},
	{category, strings.Fields(`categoria cat categ ctg category`), strings.Fields(`di fid tecnica gioco dama italiana eta age`)},
	{birth, strings.Fields(`nascita nasc nato nata birth born dob yob birthday birthdate birthyear`),
		strings.Fields(`anno data di il nel a o year date of`)},
}

//nolint:misspell // As above.
var wholeHeadings = vocabulary(map[meaning]string{
	card:            `idfid fidid codicefid codfid numerofid memberid memberno membernumber membershipid membershipno membershipnumber`,
	birth:           `annonascita datanascita`,
	birth | unknown: `anno year`,
})

func detailOf(heading string) meaning {
	said := words(heading)
	if whole := wholeHeadings[strings.Join(said, "")]; whole != 0 {
		return whole
	}
	if len(said) == 0 || said[len(said)-1] == "a" { // "Nato a" is a place.
		return 0
	}
	for _, d := range details {
		if saysOnly(said, d.keys, d.aides) {
			return d.meaning
		}
	}
	return 0
}

// saysOnly reports whether a heading has one of the keys, and otherwise only their aides.
func saysOnly(said, keys, aides []string) bool {
	found := count(said, func(word string) bool { return slices.Contains(keys, word) })
	return found > 0 && found+count(said, func(word string) bool { return slices.Contains(aides, word) }) == len(said)
}

// CardKey is the same for the ways in which people and spreadsheets write one card, such as "00123" and "123".
func CardKey(card string) string { return strings.TrimLeft(fold(card), "0") }

// NameKey is the same for a name in any case and order of its words, with or without accents.
func NameKey(name string) string {
	return strings.Join(slices.Sorted(slices.Values(words(name))), " ")
}

// formattedNumber is a whole number to which a spreadsheet has added thousands or decimals.
var formattedNumber = regexp.MustCompile(`^'?(\d+|\d{1,3}(?:[.,' ’]\d{3})+)(?:[.,]00?)?$`)

func (row *Row) readCard(cell string) {
	text := row.check(cell)
	switch number := formattedNumber.FindStringSubmatch(text); {
	case number != nil:
		text = fold(number[1])
	case scientificPattern.MatchString(text) && strings.ContainsAny(text, ".,+"):
		row.refuse(RoundedCard, text)
	}
	if CardKey(text) != "" && !slices.Contains(unrated, fold(text)) {
		row.Card = text
	}
}

var (
	digits      = regexp.MustCompile(`\d+`)
	yearPattern = regexp.MustCompile(`^((?:19|20)\d\d)(?:[01]\d[0-3]\d)?$`)
)

// parseYear reads a year, or that of a date in any order. One of two digits could be of either century.
func parseYear(cell string) (year int, ok bool) {
	if number, isNumber := parseRating(cell); isNumber {
		return number, number == 0 || yearPattern.MatchString(strconv.Itoa(number))
	}
	years := 0
	for _, run := range digits.FindAllString(cell, -1) {
		if found := yearPattern.FindStringSubmatch(run); found != nil {
			year, _ = strconv.Atoi(found[1]) // It is four digits.
			years++
		}
	}
	return year, years == 1
}

// dayNumber is how a workbook holds a date after 1927. A smaller number is taken for a year.
var dayNumber = regexp.MustCompile(`^(\d{5})(?:\.\d+)?$`)

func (t table) readYear(row *Row, cell string) {
	if days := dayNumber.FindStringSubmatch(cell); days != nil && !t.dayZero.IsZero() {
		number, _ := strconv.Atoi(days[1]) // It is five digits.
		cell = t.dayZero.AddDate(0, 0, number).Format(time.DateOnly)
	}
	if year, ok := parseYear(cell); ok {
		row.BirthYear = year
	} else {
		row.refuse(BadBirthYear, cell)
	}
}

// firstNameIn finds the first name by the headings of the name's columns, or after a comma. It is empty if nothing tells.
func (t table) firstNameIn(r record, columns []Column, name string) string {
	for i, m := range t.headings {
		if i >= len(columns) || columns[i].Field != NameField {
			continue
		}
		cell := tidy(r.cell(i))
		if m&(firstName|surname) == firstName && cell != name {
			return cell
		}
		heading := words(t.header().cell(i))
		if m&(firstName|surname) == firstName|surname && !strings.Contains(name, ", ") && strings.Contains(name, " ") &&
			(meanings[heading[0]] == surname || heading[0] == "last") {
			return name[strings.LastIndex(name, " ")+1:]
		}
	}
	_, first, _ := strings.Cut(name, ", ")
	return first
}
