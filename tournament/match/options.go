package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
)

// The limits of the options.
const (
	maxWins             = 50
	maxCap              = 200
	maxRepetitions      = 100
	maxDeciderPairs     = 5
	minInitialSeconds   = 15
	maxInitialSeconds   = 3 * 60 * 60
	maxIncrementSeconds = 180
	maxDaysPerMove      = 30
)

// Options are the rules as someone asks for them. All are optional.
type Options struct {
	Variant      string   `json:"variant,omitempty" enum:"$variants" doc:"$Default_variant by default."`
	Wins         *int     `json:"wins,omitempty" doc:"Won games that take the match: 1 (the default) to 50."`
	MaxGames     *int     `json:"max_games,omitempty" doc:"A cap of up to 200 games; 0 for none."`
	Repetitions  *int     `json:"repetitions,omitempty" doc:"The occurrence of a position that draws, 2 to 100: $usual_repetitions."`
	MoveRule     string   `json:"move_rule,omitempty" enum:"since_capture,no_progress,off" doc:"$usual_move_rules."`
	Openings     []string `json:"openings,omitempty" doc:"Tables or decks from which the first three plies are drawn."`
	Rated        *bool    `json:"rated,omitempty" doc:"True by default between two people."`
	Clock        *Clock   `json:"clock,omitempty" doc:"Without one, a challenge is untimed."`
	FEN          string   `json:"fen,omitempty" doc:"A position from which every game starts. Such a match is unrated."`
	DeciderPairs *int     `json:"decider_pairs,omitempty" doc:"Pairs of faster games when a bracket match is level at its cap: 0 to 5, 1 by default."`
}

// OptionError says which option was refused, and why.
type OptionError struct {
	// Field is the option's JSON name, such as "clock.initial_seconds".
	Field string
	// Code is out_of_range, unknown_value, bad_position, position_over,
	// position_rated, position_with_openings, two_clocks, no_openings or odd_cap.
	Code string
	// Min and Max go with out_of_range, Choices with unknown_value.
	Min, Max int
	Choices  []string
	// Err is the engine's error, for bad_position.
	Err error
}

func (e *OptionError) Error() string {
	switch {
	case e.Err != nil:
		return fmt.Sprintf("%s: %v", e.Field, e.Err)
	case e.Choices != nil:
		return fmt.Sprintf("%s: not one of %s", e.Field, strings.Join(e.Choices, ", "))
	case e.Max > 0:
		return fmt.Sprintf("%s: not from %d to %d", e.Field, e.Min, e.Max)
	}
	return e.Field + ": " + strings.ReplaceAll(e.Code, "_", " ")
}

func (e *OptionError) Unwrap() error { return e.Err }

// Resolve fills in the defaults and checks the result. Any error is an *OptionError.
func (o Options) Resolve() (Rules, error) {
	variant, err := engine.ParseVariant(cmp.Or(o.Variant, engine.DefaultVariant.String()))
	if err != nil {
		return Rules{}, unknownValue("variant", engine.VariantNames()...)
	}
	draws := variant.DefaultDrawRules()
	moveRule, err := engine.ParseMoveRule(cmp.Or(o.MoveRule, string(draws.MoveRule)))
	if err != nil {
		return Rules{}, unknownValue("move_rule", "since_capture", "no_progress", "off")
	}
	r := Rules{
		Variant: variant, MoveRule: moveRule, Clock: o.Clock,
		Wins:         valueOr(o.Wins, 1),
		MaxGames:     valueOr(o.MaxGames, 0),
		Repetitions:  valueOr(o.Repetitions, draws.Repetitions),
		Rated:        valueOr(o.Rated, o.FEN == ""),
		DeciderPairs: valueOr(o.DeciderPairs, 1),
	}
	err = cmp.Or(
		inRange("wins", r.Wins, 1, maxWins),
		inRange("max_games", r.MaxGames, 0, maxCap),
		inRange("repetitions", r.Repetitions, 2, maxRepetitions),
		inRange("decider_pairs", r.DeciderPairs, 0, maxDeciderPairs),
		r.Clock.check(),
	)
	if err != nil {
		return Rules{}, err
	}
	if err := r.setOpenings(o.Openings); err != nil {
		return Rules{}, err
	}
	if err := r.setPosition(o.FEN); err != nil {
		return Rules{}, err
	}
	return r, nil
}

func (c *Clock) check() error {
	switch {
	case c == nil:
		return nil
	case c.DaysPerMove == 0:
		return cmp.Or(
			inRange("clock.initial_seconds", c.InitialSeconds, minInitialSeconds, maxInitialSeconds),
			inRange("clock.increment_seconds", c.IncrementSeconds, 0, maxIncrementSeconds),
		)
	case c.InitialSeconds != 0 || c.IncrementSeconds != 0:
		return &OptionError{Field: "clock", Code: "two_clocks"}
	}
	return inRange("clock.days_per_move", c.DaysPerMove, 1, maxDaysPerMove)
}

func (r *Rules) setOpenings(asked []string) error {
	known := openings.Tables(r.Variant)
	if len(known) == 0 && len(asked) > 0 {
		return &OptionError{Field: "openings", Code: "no_openings"}
	}
	for _, name := range asked {
		i := slices.IndexFunc(known, func(table string) bool { return strings.EqualFold(table, name) })
		if i < 0 {
			return unknownValue("openings", known...)
		}
		r.Openings = append(r.Openings, known[i])
	}
	slices.Sort(r.Openings)
	r.Openings = slices.Compact(r.Openings)
	if len(r.Openings) > 0 && r.MaxGames > 1 && r.MaxGames%2 == 1 {
		return &OptionError{Field: "max_games", Code: "odd_cap"}
	}
	return nil
}

func (r *Rules) setPosition(fen string) error {
	if fen == "" {
		return nil
	}
	position, err := engine.ParseFEN(r.Variant, fen)
	switch {
	case err != nil:
		return &OptionError{Field: "fen", Code: "bad_position", Err: err}
	case len(position.LegalMoves()) == 0 || !hasPiece(position, position.Turn().Opponent()):
		return &OptionError{Field: "fen", Code: "position_over"}
	case r.Rated:
		return &OptionError{Field: "rated", Code: "position_rated"}
	case len(r.Openings) > 0:
		return &OptionError{Field: "openings", Code: "position_with_openings"}
	}
	r.FEN = position.FEN()
	return nil
}

func hasPiece(position engine.Position, side engine.Color) bool {
	for square := engine.Square(1); position.Variant().HasSquare(square); square++ {
		if piece := position.At(square); piece != engine.NoPiece && piece.Color() == side {
			return true
		}
	}
	return false
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}

func inRange(field string, value, least, most int) error {
	if value >= least && value <= most {
		return nil
	}
	return &OptionError{Field: field, Code: "out_of_range", Min: least, Max: most}
}

func unknownValue(field string, choices ...string) error {
	return &OptionError{Field: field, Code: "unknown_value", Choices: choices}
}
