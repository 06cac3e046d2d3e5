package swiss_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
)

func standingOf(t *testing.T, e swiss.Event, number int, tieBreaks ...swiss.TieBreak) swiss.Standing {
	t.Helper()
	rows, err := e.Standings(tieBreaks)
	if err != nil {
		t.Fatal(err)
	}
	return rows[slices.IndexFunc(rows, func(s swiss.Standing) bool { return s.Number == number })]
}

// The values are those of FIDE's TieBreakServer.
func TestEachTieBreak(t *testing.T) {
	e := readEvent(t, "testdata/01-11p-5r.trf")
	for code, want := range map[string][]float64{
		"BH/M1":  {18, 19, 13, 17, 18, 14, 20, 17, 15, 16, 18},
		"SB/C1":  {40, 17, 26, 18, 36, 12, 40, 0, 8, 15, 0},
		"ps":     {22, 15, 26, 18, 20, 14, 28, 4, 8, 15, 10},
		"WIN":    {4, 2, 4, 3, 3, 3, 4, 1, 2, 2, 1},
		"WON":    {4, 2, 4, 3, 2, 3, 4, 0, 1, 1, 0},
		"ARO":    {2183, 2182, 2182, 2178, 2321, 2165, 2352, 2325, 2145, 2259, 2272},
		"ARO-C1": {2231, 2214, 2229, 2208, 2410, 2208, 2391, 2368, 2195, 2318, 2337},
	} {
		tieBreak, err := swiss.ParseTieBreak(code)
		if err != nil {
			t.Fatal(err)
		}
		for i, total := range want {
			if got := standingOf(t, e, i+1, tieBreak).TieBreaks[0].Total; got != total {
				t.Errorf("%s of player %d = %v, want %v", code, i+1, got, total)
			}
		}
	}
}

func TestSharesShowTheDummyAndTheCut(t *testing.T) {
	got := standingOf(t, readEvent(t, "testdata/01-11p-5r.trf"), 5, swiss.BuchholzCut1).TieBreaks[0]
	want := []swiss.Share{
		{Round: 1, Opponent: 10, Value: 5, Cut: true},
		{Round: 2, Opponent: 1, Value: 8},
		{Round: 3, Opponent: 3, Value: 8},
		{Round: 4, Opponent: 2, Value: 5},
		{Round: 5, Value: 5, Dummy: true}, // the player's own 6, capped at five draws
	}
	if got.Total != 26 || !slices.Equal(got.Shares, want) {
		t.Errorf("got %+v, want 26 from %+v", got, want)
	}
}

// encounters makes an event in which each game, "1>2", "1=2" or "1+2" for a
// forfeit, has a round to itself, and full or half byes then level the players.
func encounters(players int, games string) swiss.Event {
	s := newSimulation(1, players, 0)
	add := func(number int, result swiss.Result, round int) {
		p := &s.Players[number-1]
		p.Results = append(append(p.Results, make([]swiss.Result, round-1-len(p.Results))...), result)
	}
	outcomes := map[byte][2]swiss.Outcome{
		'>': {swiss.Win, swiss.Loss}, '=': {swiss.Draw, swiss.Draw}, '+': {swiss.ForfeitWin, swiss.ForfeitLoss},
	}
	const levellingRounds, level = 8, 80
	for i, game := range strings.Fields(games) {
		a, b := int(game[0]-'0'), int(game[2]-'0')
		add(a, swiss.Result{Opponent: b, Color: swiss.White, Outcome: outcomes[game[1]][0]}, levellingRounds+i+1)
		add(b, swiss.Result{Opponent: a, Color: swiss.Black, Outcome: outcomes[game[1]][1]}, levellingRounds+i+1)
	}
	for _, p := range s.Players {
		for round := 0; s.Score(p, len(p.Results)) < level; round++ {
			p.Results[round].Outcome = swiss.HalfBye
		}
	}
	return s.Event
}

func TestDirectEncounter(t *testing.T) {
	for _, c := range []struct {
		name    string
		players int
		games   string
		want    string // rank:number
	}{
		{"two who met", 2, "2>1", "1:2 2:1"},
		{"a forfeit does not count", 2, "2+1", "1:1 1:2"},
		{"a circle", 3, "1>2 2>3 3>1", "1:1 1:2 1:3"},
		{"applied again to those still tied", 4, "2>1 1>3 1>4 2>4 3>2 4>3", "1:2 2:1 3:4 4:3"},
		{"a leader whom the missing game cannot catch", 3, "3>1 3>2", "1:3 2:1 2:2"},
		{"a leader whom it can", 3, "3>1 3=2", "1:1 1:2 1:3"},
		{"two games count as their average", 3, "1>2 1>2 2>3 3>1", "1:1 1:2 1:3"},
	} {
		rows, err := encounters(c.players, c.games).Standings([]swiss.TieBreak{swiss.DirectEncounter})
		var got []string
		for _, row := range rows {
			got = append(got, fmt.Sprintf("%d:%d", row.Rank, row.Number))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v (%v), want %s", c.name, got, err, c.want)
		}
	}
}

func TestAGameInProgressAddsNothing(t *testing.T) {
	e := encounters(2, "1>2")
	want := standingOf(t, e, 1, swiss.Progressive)
	for i, color := range []swiss.Color{swiss.Black, swiss.White} {
		e.Players[i].Results = append(e.Players[i].Results, swiss.Result{Opponent: 2 - i, Color: color, Outcome: swiss.Pending})
	}
	if got := standingOf(t, e, 1, swiss.Progressive); got.Points != want.Points || got.TieBreaks[0].Total != want.TieBreaks[0].Total {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestUnknownTieBreakListsTheKnown(t *testing.T) {
	if _, err := swiss.ParseTieBreak("KS"); err == nil || !strings.Contains(err.Error(), "BH/C1") {
		t.Errorf("error = %v", err)
	}
	if _, err := encounters(2, "1>2").Standings([]swiss.TieBreak{"KS"}); err == nil {
		t.Error("Standings took an unknown tie-break")
	}
}
