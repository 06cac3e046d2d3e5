// Package persons keeps what is known of the people behind participants: the
// lasting record of someone without an account, and an account's real name.
package persons

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// Limits of a person's details.
const (
	MaxCard      = 30
	MaxCategory  = 40
	minBirthYear = 1900
	adultAge     = 18
	// reviewNow is a year that has always come.
	reviewNow = 1
)

// Details describe a person. Card and BirthYear are never public.
type Details struct {
	Name      string `json:"name" doc:"Up to 100 characters."`
	FirstName string `json:"first_name,omitempty" doc:"The part of the name that is the first name, if that is not its first word."`
	Card      string `json:"card,omitempty" doc:"The number of a federation card. Never public."`
	Category  string `json:"category,omitempty"`
	BirthYear int    `json:"birth_year,omitempty" doc:"Never public."`
	Rating    int    `json:"rating,omitempty" doc:"An outside rating."`
	Club      string `json:"club,omitempty"`
}

// DetailsOf returns those of a stored record.
func DetailsOf(p *storage.Person) Details {
	return Details{p.Name, p.FirstName, p.Card, p.Category, p.BirthYear, p.Rating, p.Club}
}

// Checked returns the details without stray spaces, or the first thing wrong with them.
func (d Details) Checked(now instant.Wall) (Details, error) { return d.checked(now, true) }

func (d Details) checked(now instant.Wall, needsName bool) (Details, error) {
	shortest := 0
	if needsName {
		shortest = 1
	}
	for _, text := range []*string{&d.Name, &d.FirstName, &d.Card, &d.Category, &d.Club} {
		*text = strings.TrimSpace(*text)
	}
	return d, cmp.Or(
		fault.CheckLine("name", d.Name, shortest, roster.MaxText),
		fault.CheckLine("first_name", d.FirstName, 0, roster.MaxText),
		fault.CheckLine("card", d.Card, 0, MaxCard),
		fault.CheckLine("category", d.Category, 0, MaxCategory),
		fault.CheckRange("birth_year", cmp.Or(d.BirthYear, minBirthYear), minBirthYear, now.Time().Year()),
		fault.CheckRange("rating", d.Rating, 0, roster.MaxRating),
		fault.CheckLine("club", d.Club, 0, roster.MaxText))
}

func (d Details) copyTo(p *storage.Person) {
	if p.Name != d.Name {
		p.ReviewYear = reviewNow
	}
	p.Name, p.FirstName, p.Card, p.Category = d.Name, d.FirstName, d.Card, d.Category
	p.BirthYear, p.Rating, p.Club = d.BirthYear, d.Rating, d.Club
}

// mayBeMinor errs on the young side, since only the year of birth is known.
func mayBeMinor(p *storage.Person, now instant.Wall) bool {
	return p.BirthYear != 0 && now.Time().Year()-p.BirthYear <= adultAge
}

// shortName is a first name and the initial of the rest: "Mario R.".
func shortName(p *storage.Person) string {
	first := p.FirstName
	if first == "" || !strings.Contains(p.Name, first) {
		first, _, _ = strings.Cut(p.Name, " ")
	}
	// As whole words: "Luca" also begins the surname of "Lucarelli Luca".
	spaced := " " + strings.ReplaceAll(p.Name, ",", " ") + " "
	for _, initial := range strings.TrimSpace(strings.Replace(spaced, " "+strings.TrimRight(first, ",")+" ", " ", 1)) {
		return strings.TrimRight(first, ",") + " " + strings.ToUpper(string(initial)) + "."
	}
	return first
}
