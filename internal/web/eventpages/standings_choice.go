package eventpages

import (
	"strconv"

	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/web/ui"
)

// standingsChoice is the form that narrows the standings. A list without a choice to make is nil.
type standingsChoice struct {
	Query                                      reading.StandingsQuery
	RoundOptions, CategoryOptions, ClubOptions []ui.Option
}

func readStandingsChoice(v *ui.Visit, e EventPage) (standingsChoice, error) {
	choice := standingsChoice{Query: reading.StandingsQuery{
		AfterRound: v.Form.Number("after_round", 0), Category: v.Form.Text("category"), Club: v.Form.Text("club"),
	}}
	choice.CategoryOptions = nameOptions(v.T("standings.all_categories"), e.Snapshot.Categories(), &choice.Query.Category)
	choice.ClubOptions = nameOptions(v.T("standings.all_clubs"), e.Snapshot.Clubs(), &choice.Query.Club)
	if e.Format.Traits().Continuous {
		return choice, v.Form.Err
	}
	if rounds := e.Snapshot.Event().RoundsPaired(); rounds > 1 {
		choice.RoundOptions = ui.Options("", v.T("standings.latest"))
		for round := 1; round <= rounds; round++ {
			choice.RoundOptions = append(choice.RoundOptions, ui.Option{Value: strconv.Itoa(round), Label: v.T("standings.after", "Round", round)})
		}
	}
	return choice, v.Form.Err
}

// nameOptions also gives the chosen name the spelling of its option.
func nameOptions(all string, names []string, chosen *string) []ui.Option {
	if len(names) == 0 {
		return nil
	}
	options := ui.Options("", all)
	for _, name := range names {
		if options = append(options, ui.Option{Value: name, Label: name}); words.Key(name) == words.Key(*chosen) {
			*chosen = name
		}
	}
	return options
}

// Narrowed reports whether the standings are other than everybody's present ones.
func (c standingsChoice) Narrowed() bool { return c.Query != reading.StandingsQuery{} }
