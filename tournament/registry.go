package tournament

import (
	"fmt"
	"regexp"
	"slices"
)

// Definition is everything that tells one format from another. Its functions are
// pure and get normalised settings. All but Due may be nil.
type Definition struct {
	// Name is in snake_case. It is stored, and the pages' texts are found by it.
	Name     Format
	Traits   Traits
	MaxField int
	// DefaultTieBreaks apply unless others are chosen from TieBreaks.
	TieBreaks, DefaultTieBreaks []TieBreak
	Options                     []Option

	// Due returns the pairings to publish now, in [StageRounds] and with the result
	// of any bye, and whether more may follow without a new result, as in an arena
	// that waits for players. It is asked after every change, also while matches
	// are open. When nothing is open, due or to follow, the event has finished.
	Due func(e Event) (pairings []Pairing, more bool, err error)
	// Size counts the rounds and matches of a field of at least two.
	Size func(s Settings, field int) Size
	// Standings ranks every entrant. Without it they rank by their matches' points,
	// and by the tie-breaks that a round robin has.
	Standings func(e Event) []Standing
	// Admit gives a latecomer a seed, or returns [ErrNoPlace]. Without it they take
	// the last seed where entry is open, and otherwise have no place.
	Admit func(e Event, latecomer Entrant) (Entrant, error)
	// CheckSettings fills in the defaults and refuses, with a [*SettingError], the
	// values that Options cannot describe.
	CheckSettings func(s Settings) (Settings, error)

	// stale returns the published pairings that the results no longer support.
	stale   func(e Event) []Pairing
	bracket layout
	// warnings foresees trouble with a field of a given size.
	warnings func(s Settings, field int) []Warning
	// checkRound returns round, the whole of the event's next round as paired by
	// hand, with its slots, bye results and notes filled in, or the rule that it breaks.
	checkRound func(e Event, round []Pairing) ([]Pairing, error)
	// judge goes with checkRound, and judges single boards of that round.
	judge func(e Event) (boardJudge, error)
}

// registered is in the order in which to offer the formats.
var registered = []*Definition{&singleElimination, &doubleElimination, &roundRobin, &swissSystem, &groupsKnockout, &arena}

// unknownFormat stands for any name that was never registered.
var unknownFormat Definition

func (f Format) definition() *Definition {
	for _, d := range registered {
		if d.Name == f {
			return d
		}
	}
	return &unknownFormat
}

func (f Format) known() bool { return f.definition() != &unknownFormat }

// Formats lists the formats in the order in which to offer them. The first is the default.
func Formats() []Format {
	formats := make([]Format, len(registered))
	for i, d := range registered {
		formats[i] = d.Name
	}
	return formats
}

// Register adds a format after the others, and returns its name. Call it while
// the program initialises: it is not safe beside any other use of the package.
// It panics on a definition that cannot be used. Fixtures, groups, brackets and
// TRF are laid out by this package, so only its own formats have those traits.
func Register(d Definition) Format {
	if problem := d.problem(); problem != "" {
		panic(fmt.Sprintf("tournament: format %q %s", d.Name, problem))
	}
	registered = append(registered, &d)
	return d.Name
}

func (d *Definition) problem() string {
	snakeCase := regexp.MustCompile(`^[a-z][a-z0-9_]*$`).MatchString
	badOption := func(o Option) bool {
		key, own := o.Key()
		return own && (!snakeCase(key) || o.Kind == Choice && len(o.Choices) == 0) || !own && o.Name != roundsOption.Name
	}
	switch t := d.Traits; {
	case !snakeCase(string(d.Name)) || d.Name.known():
		return "needs a name of its own, in snake_case"
	case d.Due == nil || d.MaxField < 2:
		return "needs Due, and room for two entrants"
	case t.Fixtures || t.Groups || t.Bracket || t.TRF:
		return "cannot have fixtures, groups, a bracket or TRF"
	case checkTieBreaks(d.DefaultTieBreaks, d.TieBreaks) != nil:
		return "must have its default tie-breaks among its tie-breaks"
	case slices.ContainsFunc(d.Options, badOption):
		return `must name its options "rounds" or "options.snake_case", and list their choices`
	}
	return ""
}
