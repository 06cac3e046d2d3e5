package trf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

// In round 2, player 3 wins a game and forfeits the other.
const encounters = `012 Test event
062 3
142 6
152 W
162  W 2.0    D 1.0
192 CUSTOM_SWISS
XXG 2
001    1      Test One                                                           5.0    2     2 w 1     2 b =     3 b 0     3 w +
001    2      Test Two                                                           5.0    2     1 b 0     1 w =  0000 - U  0000 - U
001    3      Test Three                                                         6.0    1  0000 - U  0000 - U     1 w 1     1 b -
240 H 005    2
240 H 006    2
260 005 006    2    3
`

func TestRoundsOfTwoGames(t *testing.T) {
	file := read(t, encounters)
	if got := strings.ReplaceAll(write(t, file), "\r", ""); got != encounters {
		t.Errorf("written back as\n%s", got)
	}
	rows, err := file.Event.Standings([]swiss.TieBreak{swiss.Buchholz, swiss.SonnebornBerger, swiss.Progressive, swiss.Wins, swiss.GamesWon})
	var got []string
	for _, row := range rows {
		got = append(got, fmt.Sprint(row.Number, ":", row.Points))
		for _, value := range row.TieBreaks {
			got = append(got, fmt.Sprint(value.Total))
		}
	}
	// A bye counts against a dummy who drew every game, and so has 4.
	if want := "3:6 9 26 10 3 1 1:5 11 27 8 2 1 2:5 9 21 6 2 0"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("standings = %v (%v), want %s", got, err, want)
	}

	file.Event.Rounds = 50
	if err := trf.Write(&strings.Builder{}, file); err == nil || !strings.Contains(err.Error(), "this event has 100") {
		t.Errorf("writing 100 games: %v", err)
	}
}

func TestWaysOfWritingAnAcceleration(t *testing.T) {
	virtual := func(f *trf.File) (all string) {
		for _, p := range f.Event.Players {
			all += fmt.Sprint(p.VirtualIn(1), p.VirtualIn(2), p.VirtualIn(3), ";")
		}
		return all
	}
	const records = "250       2.0 001 001    1    2\r\n250       1.0 002 002    1    2\r\n"
	for _, lines := range []string{
		records, "192 FIDE_DUTCH_2025_BAKU", "XXA    1  2.0  1.0  0.0\nXXA    2  2.0  1.0\nXXA    3", "250 0.0 1,0 1 2 1 2\n250 2 1 1 1 2",
	} {
		file := read(t, sample+lines)
		if got := virtual(file); got != "2 1 0;2 1 0;0 0 0;0 0 0;" || len(file.Warnings) > 0 {
			t.Errorf("%q gives %s %v", lines, got, file.Warnings)
		}
		if text := write(t, file); !strings.Contains(text, records) || !strings.Contains(text, "192 FIDE_DUTCH_BAKU") {
			t.Errorf("%q is written as\n%s", lines, text)
		}
	}

	file := read(t, edit("142 3", "192 FIDE_DUTCH_BAKU"))
	if file.SetRounds(5); virtual(file) != "2 2 1;2 2 1;0 0 0;0 0 0;" {
		t.Errorf("five rounds give %s", virtual(file))
	}
	_, err := trf.Read(strings.NewReader("162 W 3 D 1\n192 FIDE_DUTCH_BAKU\n001    1"))
	if err == nil || !strings.Contains(err.Error(), "line 2: Baku acceleration needs") {
		t.Errorf("Baku at 3-1-0: %v", err)
	}
}
