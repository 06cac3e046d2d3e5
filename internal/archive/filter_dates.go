package archive

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/fault"
)

// A dateBound is a year, a month or a day, spelled as in PDN.
type dateBound struct {
	text string
	year int
}

func (d dateBound) isYear() bool { return len(d.text) == len("2006") }

func parseDateBound(field, text string) (dateBound, error) {
	text = strings.NewReplacer("-", ".", "/", ".").Replace(strings.TrimSpace(text))
	for _, layout := range []string{"2006", "2006.01", "2006.01.02"} {
		if date, err := time.Parse(layout, text); err == nil {
			return dateBound{text, date.Year()}, nil
		}
	}
	return dateBound{}, fault.Invalid(field, "bad_date")
}

// datesQuery asks for whole decades, years and months wherever it can, since other searches will ask for the same.
func (f Filter) datesQuery() (index.Query, error) {
	if f.From == "" && f.To == "" {
		return nil, nil
	}
	from, fromErr := parseDateBound("from", cmp.Or(f.From, "0000"))
	to, toErr := parseDateBound("to", cmp.Or(f.To, "9999"))
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, err
	}
	either := index.Any{}
	if from.text[:min(len(from.text), len(to.text))] > to.text {
		return either, nil
	}
	first, last := from.year, to.year
	if !from.isYear() {
		// A game known only by its year or month sorts before its first day, but may be of any.
		for _, known := range []string{from.text[:len("2006")], from.text[:len("2006.01")]} {
			either = append(either, index.Prefix(dateTerm(known+".??")))
		}
		either = append(either, daysOf(from.year, from.text, to.text)...)
		first++
	}
	if !to.isYear() {
		either = append(either, daysOf(to.year, from.text, to.text)...)
		last--
	}
	for decade := decadeOf(first); decade <= decadeOf(last) && first <= last; decade += 10 {
		low, high := yearTerm(decade), yearTerm(decade+9)
		if decade == decadeOf(first) {
			low = yearTerm(first)
		}
		if decade == decadeOf(last) {
			high = yearTerm(last)
		}
		either = append(either, index.Range{Shard: low.Shard, Low: low.Key, High: high.Key})
	}
	return either, nil
}

// daysOf matches the days of a year that lie between two bounds. Month 0 is the unknown one.
func daysOf(year int, from, to string) (either index.Any) {
	for number := range 13 {
		month := fmt.Sprintf("%04d.%02d", year, number)
		if month < from[:min(len(from), len(month))] || month[:min(len(to), len(month))] > to {
			continue
		}
		days := index.Prefix(dateTerm(month))
		if strings.HasPrefix(from, month) {
			days.Low = from
		}
		if strings.HasPrefix(to, month) {
			days.High = to
		}
		either = append(either, days)
	}
	return either
}
