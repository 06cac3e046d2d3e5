package deskpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// formatList is the formats to which a part of the form applies. It prints as a data-formats attribute.
type formatList []tournament.Format

func (l formatList) String() string {
	names := make([]string, len(l))
	for i, format := range l {
		names[i] = string(format)
	}
	return strings.Join(names, " ")
}

func formatsWhere(applies func(tournament.Format) bool) formatList {
	return slices.DeleteFunc(tournament.Formats(), func(format tournament.Format) bool { return !applies(format) })
}

func formatsWithOption(wanted func(tournament.Option) bool) formatList {
	return formatsWhere(func(format tournament.Format) bool { return slices.ContainsFunc(format.Options(), wanted) })
}

// planFormats says for which formats the fixed parts of the form show.
type planFormats struct{ Continuous, InRounds, Bracket, NoBracket, Scored, CountGames, Apart, Rare, Teams formatList }

func newPlanFormats() planFormats {
	return planFormats{
		Continuous: formatsWhere(func(f tournament.Format) bool { return f.Traits().Continuous }),
		InRounds:   formatsWhere(func(f tournament.Format) bool { return !f.Traits().Continuous }),
		Bracket:    formatsWhere(func(f tournament.Format) bool { return f.Traits().Bracket }),
		NoBracket:  formatsWhere(func(f tournament.Format) bool { return !f.Traits().Bracket }),
		Scored:     formatsWhere(func(f tournament.Format) bool { return !f.Traits().Eliminates() && !f.Traits().PlaceValues }),
		Apart:      formatsWhere(func(f tournament.Format) bool { return f.Traits().KeepsApart }),
		CountGames: formatsWhere(func(f tournament.Format) bool { return f.Traits().CountsGames }),
		Teams:      formatsWhere(team.Plays),
		Rare:       formatsWithOption(func(o tournament.Option) bool { return o.Rare }),
	}
}

// tieBreakFamily is the formats that share this one's chooser, which is named after the first.
func tieBreakFamily(format tournament.Format) formatList {
	return formatsWhere(func(other tournament.Format) bool {
		return slices.Equal(other.TieBreaks(), format.TieBreaks()) && slices.Equal(other.DefaultTieBreaks(), format.DefaultTieBreaks())
	})
}
