package tournament

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func TestTraitsOfTheFormats(t *testing.T) {
	want := []struct {
		format Format
		traits Traits
	}{
		{SingleElimination, Traits{Bracket: true, KeepsApart: true}},
		{DoubleElimination, Traits{Bracket: true, KeepsApart: true}},
		{RoundRobin, Traits{Fixtures: true, CountsGames: true}},
		{Swiss, Traits{OpenEntry: true, ReseedsLatecomers: true, CountsGames: true, Byes: true, ForbiddenPairs: true, TRF: true, KeepsApart: true}},
		{GroupsKnockout, Traits{Fixtures: true, Groups: true, Bracket: true, CountsGames: true, KeepsApart: true}},
		{Arena, Traits{Continuous: true, OpenEntry: true}},
		{Keizer, Traits{OpenEntry: true, Byes: true, Attendance: true, PlaceValues: true}},
	}
	for i, w := range want {
		if got := Formats()[i]; got != w.format || got.Traits() != w.traits {
			t.Errorf("format %d is %s, %+v; want %+v", i, got, got.Traits(), w)
		}
	}
	if unknown := Format("ladder"); unknown.Traits() != (Traits{}) || unknown.MaxField() != 0 || unknown.Options() != nil {
		t.Error("an unknown format can do something")
	}
}

// oneMatch is the least that a format can be: the two top seeds meet once.
func oneMatch(options ...Option) Definition {
	return Definition{Name: "one_match", MaxField: 4, Options: options, Due: func(e Event) ([]Pairing, bool, error) {
		if len(e.Pairings) > 0 {
			return nil, false, nil
		}
		return numberBoards([]Pairing{{First: e.Entrants[0].ID, Second: e.Entrants[1].ID}}, 1), false, nil
	}}
}

// registerFor is for tests that do not run in parallel.
func registerFor(t *testing.T, d Definition) Format {
	before := slices.Clone(registered)
	t.Cleanup(func() { registered = before })
	return Register(d)
}

func TestAFormatNeedsOnlyItsPairings(t *testing.T) {
	settings, err := Settings{Format: registerFor(t, oneMatch())}.Normalise()
	if err != nil {
		t.Fatal(err)
	}
	e := Event{Settings: settings, Entrants: []Entrant{{ID: "a", Seed: 1}, {ID: "b", Seed: 2}}}
	step, _ := e.Next()
	if e, err = e.Apply(step).WithResult(step.Due[0].Slot, Result{Outcome: SecondWins, SecondGames: 1}); err != nil {
		t.Fatal(err)
	}
	if step, _ = e.Next(); !step.Finished || e.Champion(e.Standings()) != "b" {
		t.Errorf("got %+v and %+v", step, e.Standings())
	}
	if _, err := e.Admit(Entrant{ID: "c"}); !errors.Is(err, ErrNoPlace) {
		t.Errorf("a latecomer: %v", err)
	}
}

func TestRegisterRefusesWhatCannotBeUsed(t *testing.T) {
	for name, spoil := range map[string]func(*Definition){
		"a taken name":        func(d *Definition) { d.Name = Swiss },
		"a name with a space": func(d *Definition) { d.Name = "one match" },
		"no pairings":         func(d *Definition) { d.Due = nil },
		"no room":             func(d *Definition) { d.MaxField = 1 },
		"a bracket":           func(d *Definition) { d.Traits.Bracket = true },
		"a stray tie-break":   func(d *Definition) { d.DefaultTieBreaks = []TieBreak{Wins} },
		"a stray option":      func(d *Definition) { d.Options = []Option{{Name: "laps", Kind: Integer}} },
		"an empty choice":     func(d *Definition) { d.Options = []Option{{Name: "options.side", Kind: Choice}} },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was registered")
				}
			}()
			d := oneMatch()
			spoil(&d)
			registerFor(t, d)
		})
	}
}

func TestOptionsGetTheirDefaultsAndAreChecked(t *testing.T) {
	format := registerFor(t, oneMatch(
		Option{Name: "rounds", Kind: Integer, Min: 1, Max: 9, Default: 5},
		Option{Name: "options.laps", Kind: Integer, Min: 1, Max: 5, Default: 3},
		Option{Name: "options.share", Kind: Decimal, Max: 1, Default: 0.5},
		Option{Name: "options.loud", Kind: Switch},
		Option{Name: "options.side", Kind: Choice, Choices: []string{"left", "right"}},
	))
	for _, c := range [][2]OptionValues{
		{nil, {"laps": 3.0, "share": 0.5, "loud": false, "side": "left"}},
		{{"laps": 5, "share": 0.0, "loud": true, "side": "right"}, {"laps": 5.0, "share": 0.0, "loud": true, "side": "right"}},
	} {
		given := fmt.Sprint(c[0])
		s, err := Settings{Format: format, Options: c[0]}.Normalise()
		if err != nil || s.Rounds != 5 || !reflect.DeepEqual(s.Options, c[1]) || fmt.Sprint(c[0]) != given {
			t.Errorf("%s: got %+v, %v", given, s, err)
		}
	}
	for key, values := range map[string][]any{
		"laps": {0, 6, 1.5, "3"}, "share": {-0.1, 1.1, true}, "loud": {1.0}, "side": {"up", 1.0}, "colour": {"red"},
	} {
		for _, value := range values {
			_, err := Settings{Format: format, Options: OptionValues{key: value}}.Normalise()
			if bad, ok := errors.AsType[*SettingError](err); !ok || bad.Setting != "options."+key {
				t.Errorf("%s = %v: got %v", key, value, err)
			}
		}
	}
}
