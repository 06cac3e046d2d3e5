package trf_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

const sample = `012 Test event
142 3
162  W 2.0    D 1.0
001    1      Test Niccolò                      2000                             4.0    1     3 w 1     2 b +
001    2      Test Two                          1900                             1.0    3     4 b =     1 w -
001    3      Test Three                                                         2.0    2     1 b 0  0000 - U
001    4      Test Four                         1700                             1.0    4     2 w =
`

func read(t *testing.T, text string) *trf.File {
	t.Helper()
	file, err := trf.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func edit(old, replacement string) string { return strings.Replace(sample, old, replacement, 1) }

func TestReadGivesTheEvent(t *testing.T) {
	file := read(t, sample+"152 B\n212 PTS, BH/C1,SB\n240 H 003    2\nXXZ 4\n260 002 003    1    4\nXXP 2 3\n")
	game := func(opponent int, color swiss.Color, outcome swiss.Outcome) swiss.Result {
		return swiss.Result{Opponent: opponent, Color: color, Outcome: outcome}
	}
	want := &trf.File{Name: "Test event", TieBreaks: []string{"BH/C1", "SB"}, Event: swiss.Event{
		Rounds: 3, Scoring: swiss.NewScoring(20, 10, 0), InitialColor: swiss.Black,
		Players: []swiss.Player{
			{Number: 1, Name: "Test Niccolò", Rating: 2000, Results: []swiss.Result{
				game(3, swiss.White, swiss.Win), game(2, swiss.Black, swiss.ForfeitWin)}},
			{Number: 2, Name: "Test Two", Rating: 1900, Results: []swiss.Result{
				game(4, swiss.Black, swiss.Draw), game(1, swiss.White, swiss.ForfeitLoss), {Outcome: swiss.HalfBye}}},
			{Number: 3, Name: "Test Three", Results: []swiss.Result{
				game(1, swiss.Black, swiss.Loss), {Outcome: swiss.AllocatedBye}}},
			{Number: 4, Name: "Test Four", Rating: 1700, Results: []swiss.Result{game(2, swiss.White, swiss.Draw), {}, {}}},
		},
		Prohibitions: []swiss.Prohibition{{Players: []int{1, 4}, FirstRound: 2, LastRound: 3}, {Players: []int{2, 3}}},
	}}
	if !reflect.DeepEqual(file, want) {
		t.Errorf("got  %+v\nwant %+v", file, want)
	}
}

func TestOtherSpellingsGiveTheSameEvent(t *testing.T) {
	windows, _ := charmap.Windows1252.NewEncoder().String(sample)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	want := read(t, sample)
	for name, text := range map[string]string{
		"CR":                   strings.ReplaceAll(sample, "\n", "\r"),
		"CR LF and blank rows": strings.ReplaceAll(sample, "\n", "  \r\n\r\n"),
		"BOM":                  "\ufeff" + sample,
		"Ctrl-Z":               strings.TrimSpace(sample) + "\x1a",
		"Windows-1252":         windows,
		"UTF-16":               wide,
		"name padded by bytes": edit("ò ", "ò"),
		"XXR":                  edit("142 3", "XXR 3"),
		"XXS":                  edit("162  W 2.0    D 1.0", "XXS W=2 D=1 PAB=2"),
		"BBW":                  edit("162  W 2.0    D 1.0", "BBW  2.0\nBBD  1.0"),
		"decimal comma":        edit(" 4.0", " 4,0"),
		"no points":            edit(" 4.0", "    "),
		"unrated game":         strings.Replace(edit("3 w 1", "3 W w"), "1 b 0", "1 b L", 1),
		"explicit absence":     edit("2 w =", "2 w =  0000 - Z"),
		"other records":        sample + "### a comment\n022 Test town\n062 4\n192 FIDE_DUTCH_2026\nITA    1\n",
	} {
		if got, err := trf.Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestAnnouncedByeMayOrMayNotBeInThePoints(t *testing.T) {
	announced := edit("2 b +", "2 b +  0000 - H")
	for _, text := range []string{announced, strings.Replace(announced, " 4.0", " 5.0", 1)} {
		if e := read(t, text).Event; e.PairedRounds() != 2 || e.Players[0].Result(3).Outcome != swiss.HalfBye {
			t.Errorf("got %+v", e)
		}
	}
}

func TestByeForALaterRoundLeavesThePlayerInTheNext(t *testing.T) {
	pairing, err := read(t, edit("142 3", "142 5\n240 H 004    1")).Event.Pair(3)
	if err != nil || len(pairing.Boards) != 2 {
		t.Errorf("got %+v (%v), want two boards", pairing, err)
	}
}

func TestFaultsAreNamedWithTheirLine(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "not a TRF file"},
		{strings.Repeat(" ", trf.MaxSize+1), "larger than 16 MiB"},
		{edit("1 b 0", "1 b 1"), "line 4: player 1, round 1: the result contradicts that of opponent 3"},
		{edit("1 b 0", "1 w 0"), "line 4: player 1, round 1: opponent 3 has the same colour"},
		{edit("3 w 1", "4 w 1"), "line 4: player 1, round 1: opponent 4 is paired with 2"},
		{edit("3 w 1", "9 w 1"), "line 4: player 1, round 1: opponent 9 does not exist"},
		{edit("3 w 1", "1 w 1"), "line 4: player 1, round 1: a player cannot be their own opponent"},
		{edit("3 w 1", "3 - 1"), "line 4: player 1, round 1: a game needs a colour"},
		{edit("3 w 1", "3 w H"), "line 4: player 1, round 1: a bye or an absence cannot have an opponent"},
		{edit("3 w 1", "3 x 1"), `line 4: player 1, round 1: the colour is "x"`},
		{edit("3 w 1", "3 w 2"), `line 4: player 1, round 1: the result is "2"`},
		{edit("3 w 1", "x w 1"), `line 4: player 1, round 1: the opponent is "x"`},
		{edit("2 b +", "3 b +"), "line 4: player 1, round 2: opponent 3 has no opponent"},
		{edit("0000 - U", "0000 w 1"), "line 6: player 3, round 2: a game needs an opponent"},
		{edit(" 4.0", " 3.0"), "line 4: player 1 has 3 points, but the results make 4"},
		{edit("162", "###"), "line 4: player 1 has 4 points, but the results make 2"},
		{edit("001    4", "001    3"), "line 7: player 3: the pairing number is used twice"},
		{edit("001    4", "001    0"), `line 7: the pairing number is "0"`},
		{edit("001    4", " 001   4"), "line 7: a player record must start in column 1"},
		{edit("Test Two ", "Test Two"), "line 5: the fields are out of line: column 48"},
		{edit("Test Two ", "Test Two\t"), "line 5: a player record is laid out with spaces"},
		{edit("1900", "high"), `line 5: the rating is "high"`},
		{edit("142 3", "142 1"), "line 4: player 1, round 2: the event has only 1 rounds"},
		{edit("142 3", "142 many"), `line 2: the number of rounds is "many"`},
		{edit("2 w =", "2 w ="+strings.Repeat("  0000 - Z", 99)), "line 7: an event has at most 99 rounds"},
		{sample + "XXR 4", "line 8: 4 rounds here, but 3"},
		{sample + "152 W\nXXC black1", "line 9: the first colour contradicts"},
		{sample + "152 green", `line 8: the first colour is "green"`},
		{sample + "062 5", "line 8: 5 players are announced, but 4 are listed"},
		{sample + "XXS WW=3", "line 8: a win is worth both 2 and 3 points"},
		{sample + "162  Q 1.0", `line 8: "Q" is not a symbol`},
		{sample + "162  L 0.25", `line 8: "0.25" is not a number of points`},
		{sample + "240 H 001    1", "line 8: player 1 has another result in round 1, on line 4"},
		{sample + "240 U 003    1", "line 8: a bye record needs F, H or Z"},
		{sample + "XXZ 7", "line 8: player 7 does not exist"},
		{sample + "XXP 1 7", "line 8: player 7 does not exist"},
		{sample + "260 003 002    1    2", `line 8: the last round is "002"`},
		{sample + "192 FIDE_DUBOV", `line 8: the system "FIDE_DUBOV" is not supported`},
		{sample + "192 CUSTOM_SWISS", `line 8: the system "CUSTOM_SWISS" is not supported`},
		{sample + "XXA    7  1.0", "line 8: player 7 does not exist"},
		{sample + "XXA 1 1.0", "line 8: the fields are out of line"},
		{sample + "250 1.0 1 2", "line 8: an acceleration needs points"},
		{sample + "250 1.0 2 1 1 2", `line 8: the last round is "1"`},
		{sample + "250 1.0 1 2 1 7", "line 8: player 7 does not exist"},
		{sample + "250 2.0 1.0 1 2 1 2", "line 8: team events are not supported"},
		{sample + strings.Repeat("250 1.0 1 2 1 9999\n", 11), "line 18: records of this kind may name 100000 players"},
		{sample + "XXG 2", "line 8: record 142 counts games here, and 3 games do not make rounds of 2"},
		{sample + "XXG 3", "line 4: player 1, round 1: the 3 games of a round need the same opponent"},
		{sample + "013 Test team", "line 8: team events are not supported"},
	} {
		_, err := trf.Read(strings.NewReader(c.text))
		if _, ok := errors.AsType[*trf.Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error = %v, want %q", err, c.want)
		}
	}
}

func write(t *testing.T, file *trf.File) string {
	t.Helper()
	var text bytes.Buffer
	if err := trf.Write(&text, file); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestWriteLaysOutTheColumns(t *testing.T) {
	want := `012 Test event
062 4
142 3
152 W
162  W 2.0    D 1.0
192 FIDE_DUTCH
202 BH
001    1      Test Niccolò                      2000                             4.0    1     3 w 1     2 b +
001    2      Test Two                          1900                             1.0    3     4 b =     1 w -
001    3      Test Three                                                         2.0    2     1 b 0  0000 - U
001    4      Test Four                         1700                             1.0    4     2 w =  0000 - Z
240 H 003    2
260 001 003    1    4
`
	want = strings.ReplaceAll(want, "\n", "\r\n")
	if got := write(t, read(t, sample+"202 BH\n240 H 3 2\nXXP 1 4")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNamesCannotBreakOutOfTheirField(t *testing.T) {
	file := read(t, sample)
	file.Name = "Test\r\n142 9"
	file.Event.Players[0].Name = "Test\n001    9" + strings.Repeat("é", 40)
	again := read(t, write(t, file))
	if want := "Test 001    9" + strings.Repeat("é", 20); again.Event.Rounds != 3 || again.Event.Players[0].Name != want {
		t.Errorf("got %+v", again)
	}
}

// FuzzRead checks that whatever is read can be ranked, paired or refused, and
// written to a file that reads back the same.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(sample + "XXA    1  2.0       1.0\n250 1.0 2 3 2 3")
	f.Add(encounters)
	f.Add(sample + "152 B\n212 PTS,DE,BH/C1\n240 H 003    2\nXXZ 4\n260 002 003    1    4\nXXS HPB=0.5 FL=1\n")
	f.Add(strings.NewReplacer("2 b +", "2 b", "1 w -", "1 w", " 4.0", " 2.0").Replace(sample))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := trf.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		written := write(t, file)
		again := read(t, written)
		if got, want := outlook(again.Event), outlook(file.Event); got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, written)
		}
	})
}

func outlook(e swiss.Event) string {
	rows, rankErr := e.Standings([]swiss.TieBreak{swiss.DirectEncounter, swiss.BuchholzMedian1, swiss.AverageRating})
	pairing, pairErr := e.Pair(e.PairedRounds() + 1)
	return fmt.Sprint(rows, rankErr, pairing, pairErr)
}
