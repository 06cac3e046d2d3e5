package team

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament"
)

var standard = Rules{Boards: 3, Points: tournament.Points{Win: 2, Draw: 1}}

// results are written for the first team, with + and - for forfeits, x for a double one, and ? for none yet.
var results = map[rune]tournament.Result{
	'1': {Outcome: tournament.FirstWins, FirstGames: 1}, '0': {Outcome: tournament.SecondWins, SecondGames: 1},
	'=': {Outcome: tournament.Drawn, DrawnGames: 1},
	'+': Forfeit(false, true), '-': Forfeit(true, false), 'x': Forfeit(true, true),
}

func TestAnEncounterFollowsItsBoards(t *testing.T) {
	for _, c := range []struct {
		boards   string
		decider  rune
		knockout bool
		want     string
	}{
		{"11?", '?', false, "[4 0]  false "},
		{"1=0", '?', false, "[3 3] draw false "},
		{"0+1", '?', false, "[4 2] first false "},
		{"++0", '?', false, "[4 2] first false "},
		{"-x-", '?', false, "[0 4] second true "},
		{"xxx", '?', true, "[0 0] both_lose true "},
		{"011", '?', true, "[4 2] first false "},
		{"=01", '?', true, "[3 3] second false higher_boards"},
		{"=x=", '?', true, "[2 2]  false deciding_match"},
		{"===", '0', true, "[3 3] second false deciding_match"},
		{"===", 'x', true, "[3 3] both_lose true deciding_match"},
	} {
		e := Encounter{Decider: results[c.decider]}
		for _, board := range c.boards {
			e.Boards = append(e.Boards, Board{Result: results[board]})
		}
		score := standard.Score(e, c.knockout)
		if got := fmt.Sprintf("%v %s %v %s", score.Points, score.Result.Outcome, score.Result.Forfeit, score.DecidedBy); got != c.want {
			t.Errorf("%s, then %c: %q, want %q", c.boards, c.decider, got, c.want)
		}
	}
}

func TestALineUpThatBreaksARuleGivesWayToTheList(t *testing.T) {
	list := strings.Fields("a b c d")
	for _, c := range []struct {
		given       string
		fixed       bool
		fault, seat string
	}{
		{"d,,a", false, "<nil>", "d,,a"},
		{"a,d", true, "<nil>", "a,d,"},
		{"a,b,c,d", false, "line_up_too_long: d on board 4", "a,b,c"},
		{"d,z", false, "line_up_not_in_team: z on board 2", "a,b,c"},
		{"d,b,d", false, "line_up_twice: d on board 3", "a,b,c"},
		{"a,d,c", true, "line_up_order: c on board 3", "a,b,c"},
		{"a,,c", true, "line_up_gap: c on board 3", "a,b,c"},
	} {
		rules, given := Rules{Boards: 3, FixedOrder: c.fixed}, strings.Split(c.given, ",")
		if seats, _ := rules.LineUp(list, given); fmt.Sprint(rules.Check(list, given)) != c.fault || strings.Join(seats, ",") != c.seat {
			t.Errorf("%s: %v, and %q sit", c.given, rules.Check(list, given), seats)
		}
	}
}
