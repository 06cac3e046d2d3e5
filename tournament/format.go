package tournament

// Format names a way to run an event.
type Format string

// The formats.
const (
	SingleElimination Format = "single_elimination"
	DoubleElimination Format = "double_elimination"
	RoundRobin        Format = "round_robin"
	Swiss             Format = "swiss"
	GroupsKnockout    Format = "groups_knockout"
	Arena             Format = "arena"
)

// format is the rules of one Format.
type format interface {
	traits() traits
	// size counts the rounds and matches of a field of at least two.
	size(s Settings, field int) Size
	// stale returns the published pairings that the results no longer support.
	stale(e Event) []Pairing
	// due returns the pairings to publish now, and whether more may follow
	// without a new result, as in an arena that waits for players.
	due(e Event) (pairings []Pairing, more bool, err error)
	standings(e Event) []Standing
	// admit gives a latecomer a seed, and a group if the format has them.
	admit(e Event, latecomer Entrant) (Entrant, error)
}

// traits are the facts about a format that do not depend on an event.
type traits struct {
	maxField int
	// defaultTieBreaks apply unless others are chosen from tieBreaks.
	defaultTieBreaks, tieBreaks []TieBreak
	// countsGames is whether single games may be scored instead of matches.
	countsGames bool
	// allowsReturn is whether someone who withdrew may come back.
	allowsReturn bool
}

// A settingsChecker is a format with settings of its own. It fills in their
// defaults and refuses bad values.
type settingsChecker interface {
	checkSettings(s Settings) (Settings, error)
}

// A warner is a format that can foresee trouble with a field of a given size.
type warner interface {
	warnings(s Settings, field int) []Warning
}

// A roundChecker is a format whose rounds the organiser may pair by hand.
type roundChecker interface {
	// checkRound returns round, the whole of the event's next round, with its
	// slots, bye results and notes filled in, or the rule that it breaks.
	checkRound(e Event, round []Pairing) ([]Pairing, error)
}

// formats is filled by the file of each format.
var formats = map[Format]format{}

func (s Settings) rules() format { return formats[s.Format] }

// Formats lists the formats in the order in which to offer them.
func Formats() []Format {
	var known []Format
	for _, f := range []Format{SingleElimination, DoubleElimination, RoundRobin, Swiss, GroupsKnockout, Arena} {
		if formats[f] != nil {
			known = append(known, f)
		}
	}
	return known
}

func (f Format) traits() traits {
	if rules := formats[f]; rules != nil {
		return rules.traits()
	}
	return traits{}
}

// MaxField is the most entrants that the format takes.
func (f Format) MaxField() int { return f.traits().maxField }

// TieBreaks lists the tie-breaks that the format can use. A bracket has none.
func (f Format) TieBreaks() []TieBreak { return append([]TieBreak(nil), f.traits().tieBreaks...) }

// PairsByHand reports whether the organiser may edit the format's rounds.
func (f Format) PairsByHand() bool {
	_, ok := formats[f].(roundChecker)
	return ok
}

// Size is how much play an event holds.
type Size struct {
	// Rounds is the longest run of matches that must be played one after another.
	Rounds int `json:"rounds"`
	// BracketRounds are the last of those, which a bracket takes.
	BracketRounds int `json:"bracket_rounds"`
	// Matches leaves out byes, and includes a second final that may not be needed.
	Matches int `json:"matches"`
}

// Size returns the size of an event with the given number of entrants. An
// arena is bounded by time instead, and has the zero Size.
func (s Settings) Size(field int) Size {
	if rules := s.rules(); rules != nil && field >= 2 {
		return rules.size(s, field)
	}
	return Size{}
}

// Warning is the stable key of something an organiser should know beforehand.
type Warning string

// Warnings returns what may go wrong with a field of the given size.
func (s Settings) Warnings(field int) []Warning {
	if rules, ok := s.rules().(warner); ok {
		return rules.warnings(s, field)
	}
	return nil
}
