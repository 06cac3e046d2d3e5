package match

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"
)

// playOut feeds results (1, 2 or =) to a match and returns its games and outcome.
func playOut(t *testing.T, options Options, terms Terms, results string) ([]Game, Outcome) {
	t.Helper()
	rules, err := options.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	var games []Game
	lot := rand.New(rand.NewPCG(1, uint64(len(results)))).IntN
	for _, result := range results {
		if outcome := Judge(rules, terms, games); outcome != "" {
			t.Fatalf("%q: decided (%s) after only %d games", results, outcome, len(games))
		}
		game := Next(rules, terms, games, lot)
		game.Outcome = map[rune]Outcome{'1': First, '2': Second, '=': Draw}[result]
		games = append(games, game)
	}
	return games, Judge(rules, terms, games)
}

func TestJudge(t *testing.T) {
	firstTo := func(wins, most int, tables ...string) Options {
		return Options{Wins: &wins, MaxGames: &most, Openings: tables}
	}
	bracket := Terms{NeedsWinner: true}
	for name, c := range map[string]struct {
		options Options
		terms   Terms
		results string
		want    Outcome
	}{
		"draws count for neither":          {firstTo(2, 0), Terms{}, "1===2===2", Second},
		"no cap means no end":              {firstTo(1, 0), bracket, "==========", ""},
		"more wins take it at the cap":     {firstTo(3, 4), Terms{}, "===1", First},
		"the leader cannot be caught":      {firstTo(3, 4), Terms{}, "2=2", Second},
		"the leader can still be caught":   {firstTo(3, 4), Terms{}, "2==", ""},
		"level at the cap":                 {firstTo(2, 3), Terms{}, "12=", Draw},
		"all games are played":             {firstTo(1, 2), Terms{PlayAll: true}, "12", Draw},
		"a decider pair is played whole":   {firstTo(1, 1), bracket, "=1=", First},
		"a level pair leads to one more":   {firstTo(1, 1), bracket, "=122", Second},
		"openings are judged by the pair":  {firstTo(1, 0, "A"), Terms{}, "12=2", Second},
		"a single game with an opening":    {firstTo(1, 1, "A"), Terms{}, "1", First},
		"caught up within the cap's pairs": {firstTo(2, 4, "A"), Terms{}, "1=2=", Draw},
	} {
		if _, got := playOut(t, c.options, c.terms, c.results); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheSecondMoverTakesADrawnArmageddon(t *testing.T) {
	games, outcome := playOut(t, Options{MaxGames: new(2), DeciderPairs: new(2)}, Terms{NeedsWinner: true}, "=======")
	var stages []Stage
	for _, game := range games {
		stages = append(stages, game.Stage)
	}
	if want := []Stage{Regular, Regular, Decider, Decider, Decider, Decider, Armageddon}; !reflect.DeepEqual(stages, want) {
		t.Errorf("stages %v", stages)
	}
	if outcome != games[6].Starter.Other() {
		t.Errorf("%s won, and %s moved first", outcome, games[6].Starter)
	}
	if first, second := (Clock{InitialSeconds: 600}).InitialTimes(Armageddon); first != 5*time.Minute || second != 4*time.Minute {
		t.Errorf("times %v and %v", first, second)
	}
}

func TestOpeningsComeInPairsAndRepeatOnlyWhenNoneIsLeft(t *testing.T) {
	rules, _ := Options{Openings: []string{"D"}}.Resolve()
	fixed := rules.OpeningNumbers()[3]
	games, _ := playOut(t, rules.Options(), Terms{Openings: []int{fixed}}, "==================")
	seen := map[int]bool{}
	for i := 0; i < len(games); i += 2 {
		a, b := games[i], games[i+1]
		if a.Opening != b.Opening || a.Starter != First || b.Starter != Second {
			t.Errorf("pair %d: %+v, %+v", i/2, a, b)
		}
		if seen[a.Opening] != (i == 16) { // table D has eight
			t.Errorf("pair %d has opening %d after %v", i/2, a.Opening, seen)
		}
		seen[a.Opening] = true
	}
	if games[0].Opening != fixed {
		t.Errorf("the round's opening %d was not played first", fixed)
	}
}

func TestDefaults(t *testing.T) {
	got, err := Options{Variant: "english"}.Resolve()
	if err != nil || got.Wins != 1 || got.Repetitions != 3 || got.MoveRule != "no_progress" || !got.Rated {
		t.Errorf("%+v, %v", got, err)
	}
	if again, _ := got.Options().Resolve(); !reflect.DeepEqual(again, got) {
		t.Errorf("resolved again: %+v", again)
	}
}

func TestRefusedOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"variant unknown_value":              {Variant: "polish"},
		"wins out_of_range":                  {Wins: new(0)},
		"openings no_openings":               {Variant: "international", Openings: []string{"a"}},
		"max_games odd_cap":                  {MaxGames: new(3), Openings: []string{"a"}},
		"openings unknown_value":             {Openings: []string{"crossboard"}},
		"clock two_clocks":                   {Clock: &Clock{InitialSeconds: 60, DaysPerMove: 1}},
		"clock.initial_seconds out_of_range": {Clock: &Clock{InitialSeconds: 14}},
		"fen bad_position":                   {FEN: "W:W1:B2"},
		"fen position_over":                  {FEN: "W:W22:B"},
		"rated position_rated":               {FEN: "W:W22:B3", Rated: new(true)},
	} {
		_, err := options.Resolve()
		if refused, ok := errors.AsType[*OptionError](err); !ok || refused.Field+" "+refused.Code != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
