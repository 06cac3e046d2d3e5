package tournament

import (
	"fmt"
	"math"
	"slices"
)

// Limits of the settings.
const (
	maxPoints       = 100
	maxCountedGames = 100
)

// Settings are an organiser's choices. The zero value of each is its default,
// and a format ignores those that are not its own.
type Settings struct {
	Format Format `json:"format"`
	// ThirdPlace adds a match between the losers of a knockout's semi-finals.
	ThirdPlace bool `json:"third_place,omitempty"`
	// SingleFinal ends a double elimination with its first final, whoever wins.
	SingleFinal bool `json:"single_final,omitempty"`
	// Cycles is how often each pair of a round robin or group meets: 1 or 2.
	Cycles int `json:"cycles,omitempty"`
	// AnyOrder publishes every fixture of a round robin or group at once.
	AnyOrder bool `json:"any_order,omitempty"`
	// Groups is the number of groups; 0 asks for groups of about four.
	Groups int `json:"groups,omitempty"`
	// Qualifiers is how many of each group reach the knockout; 2 by default.
	Qualifiers int `json:"qualifiers,omitempty"`
	// Rounds is the length of a Swiss or a ladder.
	Rounds      int          `json:"rounds,omitempty"`
	Swiss       SwissOptions `json:"swiss,omitzero"`
	SwissLimits SwissLimits  `json:"swiss_limits,omitzero"`
	// ApartRounds is how many of the first rounds keep club-mates apart, where
	// they can. Any number keeps them out of one group.
	ApartRounds int `json:"apart_rounds,omitempty"`
	// Points are 2-1-0 by default.
	Points Points `json:"points,omitzero"`
	// CountedGames, if not 0, is the number of games in every match of a Swiss,
	// a round robin or a group, and each of them then scores Points.
	CountedGames int        `json:"counted_games,omitempty"`
	TieBreaks    []TieBreak `json:"tie_breaks,omitempty"`
	// Options may hold only those of the format.
	Options OptionValues `json:"options,omitempty"`
}

// Points are what a result scores, in steps of a half.
type Points struct {
	Win  float64 `json:"win"`
	Draw float64 `json:"draw"`
	Loss float64 `json:"loss"`
}

// SettingError names a setting that cannot be used.
type SettingError struct {
	// Setting is the JSON name of the field.
	Setting string
	Problem string
}

func (e *SettingError) Error() string { return e.Setting + " " + e.Problem }

// Normalise returns the settings with their defaults filled in, or a
// [*SettingError]. An [Event] takes normalised settings.
func (s Settings) Normalise() (Settings, error) {
	rules := s.Format.definition()
	if !s.Format.known() {
		return s, &SettingError{"format", fmt.Sprintf("must be one of %v", Formats())}
	}
	if s.Points == (Points{}) {
		s.Points = Points{Win: 2, Draw: 1}
	}
	if len(s.TieBreaks) == 0 {
		s.TieBreaks = s.Format.DefaultTieBreaks()
	}
	if err := s.Points.check(); err != nil {
		return s, err
	}
	if err := checkTieBreaks(s.TieBreaks, rules.TieBreaks); err != nil {
		return s, err
	}
	if s.CountedGames != 0 && !rules.Traits.CountsGames {
		return s, &SettingError{"counted_games", "applies only to a Swiss, round robins and groups"}
	}
	if err := checkRange("counted_games", s.CountedGames, 0, maxCountedGames); err != nil {
		return s, err
	}
	if err := s.checkApart(); err != nil {
		return s, err
	}
	if err := s.settleOptions(rules.Options); err != nil || rules.CheckSettings == nil {
		return s, err
	}
	return rules.CheckSettings(s)
}

func (p Points) check() error {
	for _, value := range []float64{p.Win, p.Draw, p.Loss} {
		// Halves keep every sum and tie-break exact in floating point.
		if !(value >= 0 && value <= maxPoints) || value*2 != math.Trunc(value*2) {
			return &SettingError{"points", fmt.Sprintf("must be from 0 to %d, in steps of 0.5", maxPoints)}
		}
	}
	if p.Win <= p.Loss || p.Draw > p.Win || p.Draw < p.Loss {
		return &SettingError{"points", "must give more for a win than for a loss, and a draw between the two"}
	}
	return nil
}

func checkTieBreaks(chosen, allowed []TieBreak) error {
	for i, tieBreak := range chosen {
		switch {
		case len(allowed) == 0:
			return &SettingError{"tie_breaks", "do not apply to this format"}
		case !slices.Contains(allowed, tieBreak):
			return &SettingError{"tie_breaks", fmt.Sprintf("must be among %v", allowed)}
		case slices.Contains(chosen[:i], tieBreak):
			return &SettingError{"tie_breaks", fmt.Sprintf("name %s twice", tieBreak)}
		}
	}
	return nil
}

func checkRange(setting string, value, least, most int) error {
	if value < least || value > most {
		return outOfRange(setting, least, most)
	}
	return nil
}

func outOfRange(setting string, least, most int) error {
	return &SettingError{setting, fmt.Sprintf("must be from %d to %d", least, most)}
}
