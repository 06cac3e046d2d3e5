package tournament

import "slices"

// Format names a way to run an event.
type Format string

// The formats of this package. [Register] adds others.
const (
	SingleElimination Format = "single_elimination"
	DoubleElimination Format = "double_elimination"
	RoundRobin        Format = "round_robin"
	Swiss             Format = "swiss"
	GroupsKnockout    Format = "groups_knockout"
	Arena             Format = "arena"
)

// Traits are what a format can do, whatever the event. A format with none of
// them pairs a fixed field a round at a time, and ranks it in one table.
type Traits struct {
	// Continuous formats have a running time instead of rounds: whoever is free
	// is paired until it is up, and may take a break. They can start empty.
	Continuous bool
	// Fixtures are rounds known from the draw, in which all in a table meet.
	Fixtures bool
	// Groups divide the field into tables, whose best go on to the bracket.
	Groups bool
	// Bracket is whether the event ends in one.
	Bracket bool
	// OpenEntry lets players join a running event by themselves, and come back to it.
	OpenEntry bool
	// ReseedsLatecomers moves a latecomer up to the seed that their rating earns.
	ReseedsLatecomers bool
	// CountsGames is whether single games may be scored instead of matches.
	CountsGames bool
	// Byes is whether the pairing heeds [Entrant.ByeRounds].
	Byes bool
	// ForbiddenPairs is whether it heeds [SwissLimits.Forbidden].
	ForbiddenPairs bool
	// TRF is whether FIDE's tournament report file can hold the event.
	TRF bool
	// KeepsApart is whether the draw or the pairing heeds [Settings.ApartRounds].
	KeepsApart bool
	// Attendance is whether a round is played by whoever came to it, so that the
	// pairing heeds [Entrant.AbsentRound].
	Attendance bool
	// PlaceValues is whether scores come from [Standing.Value] instead of [Points].
	PlaceValues bool
}

// Eliminates reports whether the format is a bracket and nothing else, so that
// points decide nothing.
func (t Traits) Eliminates() bool { return t.Bracket && !t.Groups }

// Traits returns what the format can do. An unknown one can do nothing.
func (f Format) Traits() Traits { return f.definition().Traits }

// MaxField is the most entrants that the format takes.
func (f Format) MaxField() int { return f.definition().MaxField }

// TieBreaks lists the tie-breaks that the format can use. A bracket has none.
func (f Format) TieBreaks() []TieBreak { return slices.Clone(f.definition().TieBreaks) }

// DefaultTieBreaks lists those that apply unless others are chosen.
func (f Format) DefaultTieBreaks() []TieBreak { return slices.Clone(f.definition().DefaultTieBreaks) }

// Options lists the settings that the format has beside its points and tie-breaks.
func (f Format) Options() []Option { return slices.Clone(f.definition().Options) }

// PairsByHand reports whether the organiser may edit the format's rounds.
func (f Format) PairsByHand() bool { return f.definition().checkRound != nil }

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
	if size := s.Format.definition().Size; size != nil && field >= 2 {
		return size(s, field)
	}
	return Size{}
}

// Warning is the stable key of something an organiser should know beforehand.
type Warning string

// Warnings returns what may go wrong with a field of the given size.
func (s Settings) Warnings(field int) []Warning {
	if warnings := s.Format.definition().warnings; warnings != nil {
		return warnings(s, field)
	}
	return nil
}
