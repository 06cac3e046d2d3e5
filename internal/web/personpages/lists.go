package personpages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	profileEvents = 5
	pageEvents    = 20
)

func showKept(v *ui.Visit) error {
	people, err := v.App.Persons.Kept(v.Ctx, v.Viewer, v.Form.Text("name"), v.Paging(paging.DefaultLimit))
	if err != nil {
		return err
	}
	return v.Render("people", people)
}

func latestResults(v *ui.Visit, handle string) (paging.List[careers.EventResult], error) {
	return v.App.Events.Careers.Results(v.Ctx, v.Viewer, handle, paging.Request{Limit: profileEvents})
}

func showResults(v *ui.Visit) error {
	profile, err := v.App.Players.Profile(v.Ctx, v.Param("handle"))
	if err != nil {
		return err
	}
	results, err := v.App.Events.Careers.Results(v.Ctx, v.Viewer, profile.Username, v.Paging(pageEvents))
	if err != nil {
		return err
	}
	return v.Render("person_results", map[string]any{"Player": profile.Card, "Results": results})
}

// knownPeople are those whom the desk can enter without typing, after a choice of none.
func knownPeople(v *ui.Visit, tournamentID string) ([]ui.Option, error) {
	known, err := v.App.Events.Entries.Known(v.Ctx, v.Viewer, tournamentID)
	if len(known) == 0 {
		return nil, err
	}
	choices := []ui.Option{{Label: "–"}}
	for _, person := range known {
		choices = append(choices, ui.Option{Value: person.Username, Label: describe(person)})
	}
	return choices, nil
}

// describe tells namesakes apart in one line.
func describe(person persons.Found) string {
	parts := []string{person.Name, person.Club}
	if record := person.Record; record != nil {
		if parts = []string{record.Name, record.Club, record.Card}; record.BirthYear != 0 {
			parts = append(parts, strconv.Itoa(record.BirthYear))
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// personFieldRefused unfolds the rarer fields of a new entrant when the mistake is in one.
func personFieldRefused(v *ui.Visit) bool {
	return v.Refusal != nil && slices.Contains([]string{"category", "card", "birth_year"}, v.Refusal.Field)
}
