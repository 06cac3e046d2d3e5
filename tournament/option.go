package tournament

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Option describes a setting of a format, well enough to check it and to ask for it.
type Option struct {
	// Name is its path in the JSON of [Settings]: "rounds", "swiss.missed_round",
	// or "options.KEY" for one that [Settings.Options] holds.
	Name string
	Kind OptionKind
	// Min and Max bound a number.
	Min, Max int
	// Default is the number that applies when none is given, unless that depends
	// on other settings. Outside the bounds, it makes the option compulsory.
	Default float64
	// Choices are the values of a [Choice].
	Choices []string
	// Suggested is the number with which a form starts, if any.
	Suggested string
	// Rare options stay folded away until they are asked for.
	Rare bool
}

// OptionKind is the kind of value that an option takes.
type OptionKind string

// The kinds of option.
const (
	Integer OptionKind = "integer"
	Decimal OptionKind = "decimal"
	// Switch is off by default.
	Switch OptionKind = "switch"
	// Choice is one of some strings, by default the first.
	Choice OptionKind = "choice"
)

// OptionValues holds, by key, the options that have no field in [Settings]. Once
// normalised it has each of the format's: a float64, a bool or a string.
type OptionValues map[string]any

const optionValuesPath = "options."

// Key returns the option's key in [Settings.Options], and whether it is held there.
func (o Option) Key() (key string, held bool) { return strings.CutPrefix(o.Name, optionValuesPath) }

// settleOptions fills in the defaults of a format's options, and checks their values.
func (s *Settings) settleOptions(options []Option) error {
	integers := map[string]*int{
		roundsOption.Name: &s.Rounds, cyclesOption.Name: &s.Cycles, groupsOption.Name: &s.Groups, qualifiersOption.Name: &s.Qualifiers,
	}
	settled := OptionValues{}
	for _, o := range options {
		var err error
		if key, held := o.Key(); held {
			settled[key], err = o.settle(s.Options[key])
		} else if field := integers[o.Name]; field != nil {
			*field = cmp.Or(*field, int(o.Default))
			err = checkRange(o.Name, *field, o.Min, o.Max)
		}
		if err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Options)) {
		if settled[key] == nil {
			return &SettingError{optionValuesPath + key, "is not an option of this format"}
		}
	}
	if s.Options = nil; len(settled) > 0 {
		s.Options = settled
	}
	return nil
}

// settle returns the value that was given, or for nil the default.
func (o Option) settle(given any) (any, error) {
	switch o.Kind {
	case Switch:
		if on, fits := given.(bool); fits || given == nil {
			return on, nil
		}
		return nil, &SettingError{o.Name, "must be true or false"}
	case Choice:
		if given == nil {
			return o.Choices[0], nil
		}
		if choice, fits := given.(string); fits && slices.Contains(o.Choices, choice) {
			return choice, nil
		}
		return nil, &SettingError{o.Name, fmt.Sprintf("must be one of %q", o.Choices)}
	}
	number := math.NaN()
	switch given := given.(type) {
	case nil:
		number = o.Default
	case int:
		number = float64(given)
	case float64:
		number = given
	}
	switch {
	case !(number >= float64(o.Min) && number <= float64(o.Max)):
		return nil, outOfRange(o.Name, o.Min, o.Max)
	case o.Kind == Integer && number != math.Trunc(number):
		return nil, &SettingError{o.Name, "must be a whole number"}
	}
	return number, nil
}
