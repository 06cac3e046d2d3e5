package tournament

import (
	"fmt"
	"math"
	"slices"
)

// Limits of a Swiss.
const (
	maxSwissField     = 5000
	maxSwissRounds    = 50
	maxForbiddenPairs = 5000
	// maxSwissEffort keeps a contrived history from occupying a server for minutes.
	maxSwissEffort = 1_000_000_000
)

// SwissOptions are the settings that only a Swiss has. Nil stands for the default.
// Their points are those of a whole round, however many of its games are counted.
type SwissOptions struct {
	// AllocatedBye is the points of whoever is left over: a win's by default.
	AllocatedBye *float64 `json:"allocated_bye,omitempty"`
	// RequestedBye is the points of a bye that was asked for: a draw's by default.
	RequestedBye *float64 `json:"requested_bye,omitempty"`
	// ScoringByes is how many of an entrant's requested byes score: 1 by default.
	// Any more are missed rounds.
	ScoringByes *int `json:"scoring_byes,omitempty"`
	// LastRoundBye lets a requested bye score in the last round too.
	LastRoundBye bool `json:"last_round_bye,omitempty"`
	// MissedRound is the points of a round missed or forfeited.
	MissedRound float64 `json:"missed_round,omitempty"`
	// TopSeedMoves is "first" or "second", for round 1. If empty it goes by lot.
	TopSeedMoves string `json:"top_seed_moves,omitempty"`
	// Acceleration is [Baku], or "none", which is the default.
	Acceleration string `json:"acceleration,omitempty" enum:"none,baku" doc:"None by default. An update without it keeps it."`
}

// Baku is the acceleration of FIDE's C.04.7.
const Baku = "baku"

const noAcceleration = "none"

var (
	roundsOption       = Option{Name: "rounds", Kind: Integer, Min: 1, Max: maxSwissRounds, Suggested: "4"}
	scoringByesOption  = Option{Name: "swiss.scoring_byes", Kind: Integer, Max: maxSwissRounds, Default: 1, Rare: true}
	topSeedOption      = Option{Name: "swiss.top_seed_moves", Kind: Choice, Choices: []string{"", sideFirst, sideSecond}, Rare: true}
	accelerationOption = Option{Name: "swiss.acceleration", Kind: Choice, Choices: []string{noAcceleration, Baku}, Rare: true}

	// The points of a win bound the decimals further.
	swissOptions = []Option{
		roundsOption,
		{Name: "swiss.allocated_bye", Kind: Decimal, Max: maxPoints, Rare: true},
		{Name: "swiss.missed_round", Kind: Decimal, Max: maxPoints, Suggested: "0", Rare: true},
		{Name: "swiss.requested_bye", Kind: Decimal, Max: maxPoints, Rare: true},
		scoringByesOption,
		{Name: "swiss.last_round_bye", Kind: Switch, Rare: true},
		topSeedOption,
		accelerationOption,
	}
)

// SwissLimits are what restricts the pairing of particular entrants. Unlike the
// other settings, they may change while the event runs.
type SwissLimits struct {
	// Forbidden are pairs of entrants who must not meet.
	Forbidden [][2]string `json:"forbidden,omitempty"`
	// Absences come from an imported file. Unlike requested byes they never score.
	Absences []Absence `json:"absences,omitempty"`
	// LastAccelerated is the last entrant of Baku's group A, as [Event.LastAccelerated]
	// gave it when round 1 was published.
	LastAccelerated string `json:"last_accelerated,omitempty"`
}

// Absence is a round that an entrant will miss.
type Absence struct {
	Entrant string `json:"entrant"`
	Round   int    `json:"round"`
}

// The sides of a pairing, as settings and notes name them.
const (
	sideFirst  = "first"
	sideSecond = "second"
)

// The warnings of a Swiss.
const (
	// TooManyRounds means that the field cannot play so many rounds without a rematch.
	TooManyRounds Warning = "too_many_rounds"
	// MayRunOutOfPairings means that it can, but that results may lead to a dead end.
	MayRunOutOfPairings Warning = "may_run_out_of_pairings"
)

func swissWarnings(s Settings, field int) []Warning {
	switch {
	case field < 2:
		return nil
	case s.Rounds > field+field%2-1:
		return []Warning{TooManyRounds}
	case s.Rounds > (field+1)/2:
		return []Warning{MayRunOutOfPairings}
	}
	return nil
}

func checkSwissSettings(s Settings) (Settings, error) {
	if at := slices.Index(s.TieBreaks, Lot); at >= 0 && at < len(s.TieBreaks)-1 {
		return s, &SettingError{"tie_breaks", "must end with the lot, which leaves no tie"}
	}
	if len(s.SwissLimits.Forbidden) > maxForbiddenPairs {
		return s, &SettingError{"forbidden", fmt.Sprintf("must be at most %d pairs", maxForbiddenPairs)}
	}
	s.Swiss = s.Swiss.withDefaults(s.roundPoints())
	switch s.Swiss.Acceleration {
	case "", noAcceleration:
		s.Swiss.Acceleration = ""
	case Baku:
		if !s.swissScoring().AllowsBaku() {
			return s, &SettingError{accelerationOption.Name, "needs a win worth two draws, and a loss worth nothing"}
		}
	default:
		return s, &SettingError{accelerationOption.Name, `must be "none" or "baku"`}
	}
	return s, s.Swiss.check(s.roundPoints(), max(s.CountedGames, 1))
}

// roundPoints are those of a match in which every counted game goes the same way.
func (s Settings) roundPoints() Points {
	games := float64(max(s.CountedGames, 1))
	return Points{Win: games * s.Points.Win, Draw: games * s.Points.Draw, Loss: games * s.Points.Loss}
}

func (o SwissOptions) withDefaults(points Points) SwissOptions {
	if o.AllocatedBye == nil {
		o.AllocatedBye = new(points.Win)
	}
	if o.RequestedBye == nil {
		o.RequestedBye = new(points.Draw)
	}
	if o.ScoringByes == nil {
		o.ScoringByes = new(int(scoringByesOption.Default))
	}
	return o
}

func (o SwissOptions) check(points Points, games int) error {
	for _, setting := range []struct {
		name  string
		value float64
	}{{"allocated_bye", *o.AllocatedBye}, {"requested_bye", *o.RequestedBye}, {"missed_round", o.MissedRound}} {
		if v := setting.value; !(v >= 0 && v <= points.Win) || math.Mod(v*2, float64(games)) != 0 {
			return &SettingError{"swiss." + setting.name, "must be from 0 to the points of a win, in steps of 0.5 for each game that is counted"}
		}
	}
	switch {
	case o.MissedRound == points.Win:
		return &SettingError{"swiss.missed_round", "must be less than the points of a win"}
	case !slices.Contains(topSeedOption.Choices, o.TopSeedMoves):
		return &SettingError{topSeedOption.Name, `must be "first" or "second"`}
	}
	return checkRange(scoringByesOption.Name, *o.ScoringByes, scoringByesOption.Min, scoringByesOption.Max)
}
