package pdn

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

type outcome struct {
	game     *Game
	fault    *Error
	warnings []string
}

func readAll(t testing.TB, reader *Reader) []outcome {
	t.Helper()
	var outcomes []outcome
	for {
		game, err := reader.Read()
		fault, refused := errors.AsType[*Error](err)
		if errors.Is(err, io.EOF) {
			return outcomes
		} else if err != nil && !refused {
			t.Fatal(err)
		}
		o := outcome{game: game, fault: fault}
		for _, warning := range reader.Warnings() {
			o.warnings = append(o.warnings, warning.Rule)
		}
		outcomes = append(outcomes, o)
	}
}

func read(t testing.TB, text string) []outcome {
	t.Helper()
	return readAll(t, NewReader(strings.NewReader(text)))
}

func readStrictly(t testing.TB, text string) []outcome {
	t.Helper()
	reader := NewReader(strings.NewReader(text))
	reader.Strict = true
	return readAll(t, reader)
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".pdn"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// moveText is a game's moves and result on one line, or else its fault.
func (o outcome) moveText() string {
	if o.fault != nil {
		return fmt.Sprintf("%s %s line %d ply %d", o.fault.Code, o.fault.Rule, o.fault.Line, o.fault.Ply)
	}
	_, moves, _ := strings.Cut(o.game.String(), "\n\n")
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s", o.game.Start.Variant(), tidy(moves), o.game.Result))
}

func expectGames(t *testing.T, outcomes []outcome, want ...string) {
	t.Helper()
	var got []string
	for _, o := range outcomes {
		got = append(got, o.moveText())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEverySpellingOfAGameReadsAlike(t *testing.T) {
	want := read(t, sample(t, "plain"))[0].game
	if want.Tag("Event") != "Caffè di prova" || want.Result != WhiteWins || want.Plies() != 5 {
		t.Fatalf("the plain game reads as\n%s", want)
	}
	for name, warning := range map[string]string{
		"utf8-bom": "", "windows-1252": "", "utf16": "", "cr-line-ends": "", "italian-tags": "",
		"mixed-tags": "", "no-move-numbers": "", "wrong-separators": "", "spaced-moves": "",
		"result-in-terminator": "", "one-line": "", "line-comments": "",
		"typographic": "loose_notation", "bare-numbers": "loose_notation", "score-suffix": "loose_notation",
		"title-above": "loose_text", "loose-tags": "loose_tag",
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, sample(t, name))
			if len(got) != 1 || !reflect.DeepEqual(got[0].game, want) {
				t.Fatalf("read %d games, the first %v %v", len(got), got[0].game, got[0].fault)
			}
			if strings.Join(got[0].warnings, " ") != warning {
				t.Errorf("warnings = %v, want %q", got[0].warnings, warning)
			}
			if fault := readStrictly(t, sample(t, name))[0].fault; (fault != nil) != (warning != "") {
				t.Errorf("strictly: %v", fault)
			}
		})
	}
}

func TestQuirks(t *testing.T) {
	for name, want := range map[string][]string{
		"leading-zeros":      {"italian: 1. 21-17 9-13 2. 22-18 13x22 3. 27x18 5-9 *"},
		"nested-comment":     {"italian: 1. 22-18 {outer (inner) again} 1... 10-14 {a lone ( brace} 2. 23-19 {last} *"},
		"glued-text":         {"english: 1. 11-15 23-19 {Blacklostontime.} * white", "english: 1. 9-13 * black"},
		"forced-move-star":   {"english: 1. 11-15 22-18 2. 15x22 $7 25x18 $7 3. 8-11 *"},
		"outcome-in-comment": {"italian: 1. 22-18 10-14 {BIANCO VINCE} *"},
		"no-moves":           {"italian: * black", "italian: {forfait} *", "english: * black"},
		"repeated-tags":      {"italian: * draw", "italian: 1. 22-18 *"},
		"slips":              {"italian: 1. 22-18 {good} 1... 10-14 {drawn at move 72} * draw"},
		"no-terminators":     {"italian: 1. 22-18 *", "english: 1. 11-15 *"},
		"set-ups": {`italian: 1... 10-14 /FEN "W:W18,K30:B9"/ {the pieces fell} 2. 18-14 ` +
			`/FEN "W:W14,K30:B9"/ 2. 14-11 *`},
		"annotated": {"italian: {Before the game} 1. 22-18! $14 {[%clk 0:09:58] A sound start} " +
			"1... 10-14?! {[%clk 0:09:41]} (1... 11-15 2. 23-19 {even} (2. 21-17)) 2. 23-19 " +
			"{(as in Rome 1987) (23-14)} (2. 23-19 14x23 {a continuation}) 2... 14x23 *"},
	} {
		t.Run(name, func(t *testing.T) {
			expectGames(t, read(t, sample(t, name)), want...)
		})
	}
}

func TestOnlyAStrictReaderRefusesStrayQuotesAndNestedComments(t *testing.T) {
	for name, rule := range map[string]string{"stray-quote": "stray_quote", "nested-comment": "nested_comment"} {
		if got := read(t, sample(t, name))[0]; got.fault != nil || !slices.Equal(got.warnings, []string{rule}) {
			t.Errorf("%s: fault %v, warnings %v", name, got.fault, got.warnings)
		}
		if got := readStrictly(t, sample(t, name)); len(got) != 1 || got[0].fault == nil || got[0].fault.Rule != rule {
			t.Errorf("%s, strictly: %+v", name, got)
		}
	}
	if got := read(t, sample(t, "stray-quote"))[0].game.Tag("Event"); got != `The "Test" Cup` {
		t.Errorf("Event = %s", got)
	}
}

func TestItalianTagsGetTheirStandardNames(t *testing.T) {
	game := read(t, `[Dati "Girone A"] [Event "Prova"] [Località "Lecce"] [Anno "2005"] [Turno "3"]
		[Apertura "0028"] [Arbitro "Test"] 22-18 *`)[0].game
	want := []Tag{
		{"Event", "Prova"}, {"Dati", "Girone A"}, {"Site", "Lecce"}, {"Date", "2005.??.??"},
		{"Round", "3"}, {"Opening", "0028"}, {"Arbitro", "Test"},
	}
	if !slices.Equal(game.Tags, want) {
		t.Errorf("tags = %v", game.Tags)
	}
}

func TestScores(t *testing.T) {
	for text, want := range map[string][2]Result{ // Italian, English
		"1-0": {WhiteWins, BlackWins}, "2-0": {WhiteWins, BlackWins}, "2 - 0 ff": {WhiteWins, BlackWins},
		"0-1": {BlackWins, WhiteWins}, "0-2": {BlackWins, WhiteWins}, "0-2t": {BlackWins, WhiteWins},
		"1-1": {Draw, Draw}, "1/2-1/2": {Draw, Draw}, "½-½": {Draw, Draw}, "0,5-0,5": {Draw, Draw}, "Pari": {Draw, Draw},
		"0-0": {DoubleForfeit, DoubleForfeit}, "Nero vince": {BlackWins, BlackWins}, "*": {}, "": {}, "4-6": {},
	} {
		got := read(t, fmt.Sprintf("[Result %[1]q] 22-18 * [Result %[1]q] 11-15 *", text))
		if results := [2]Result{got[0].game.Result, got[1].game.Result}; results != want {
			t.Errorf("%q gives %v, want %v", text, results, want)
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"2014.11.12": "2014.11.12", "2014-11-12": "2014.11.12", "2014/1/2": "2014.01.02", "20141112": "2014.11.12",
		"12/11/2014": "2014.11.12", "1.2.1965": "1965.02.01", "11/25/2014": "2014.11.25", "11/2014": "2014.11.??",
		"1841-??-??": "1841.??.??", "2005": "2005.??.??", "2007/2008": "2007.??.??", "2014.00.00": "2014.??.??",
		"12-18 Novembre 2007": "2007.11.12", "March 4th, 1954": "1954.03.04", "giugno 1999": "1999.06.??",
		"2004.10.27 - 2004.11.01": "2004.10.27", "2020-03-14T18:30:00": "2020.03.14", "??.??.????": "",
		"3 maart 2009": "2009.03.03", "14 juillet 1989": "1989.07.14", "Février 1950": "1950.02.??", "9 okt. 2005": "2005.10.09",
	} {
		if got, certain := parseDate(text, true); got != want || !certain {
			t.Errorf("%s gives %q, %v", text, got, certain)
		}
	}
	for text, want := range map[string]string{"01/02/2024": "2024.??.??", "31/02/2024": "2024.??.??", "12/11/07": ""} {
		got := read(t, fmt.Sprintf("[Date %q] 11-15 *", text))[0]
		if got.game.Tag("Date") != want || got.game.Tag("DateAsWritten") != text || len(got.warnings) != 1 {
			t.Errorf("%s gives %v with warnings %v", text, got.game.Tags, got.warnings)
		}
	}
}

func TestVariantComesFromTheTagThenTheCallerThenTheMoves(t *testing.T) {
	const file = `[GameType "21"] 11-15 *
		[FEN "W:W22:B1"] 22-18 *
		[FEN "W:W22:B1"] 22-19 *
		[FEN "W:W22:B1"] 22-17 *
		[GameType "21"] 22-18 *`
	expectGames(t, read(t, file), "english: 1. 11-15 *", "variant_needed both_variants_fit line 2 ply 0",
		"italian: 1. 22-19 *", "english: 1... 22-17 *", "illegal not_your_piece line 5 ply 1")

	reader := NewReader(strings.NewReader(file))
	reader.Variant = new(engine.Italian)
	expectGames(t, readAll(t, reader), "english: 1. 11-15 *", "italian: 1. 22-18 *",
		"italian: 1. 22-19 *", "illegal not_diagonal line 4 ply 1", "italian: 1. 22-18 *")
}

func TestOtherVariantsAreRefusedByName(t *testing.T) {
	for text, name := range map[string]string{
		`[GameType "25"] *`: "Russian", `[GameType "77"] *`: "77", "1. c3-d4 *": "Russian",
	} {
		fault := read(t, text)[0].fault
		if fault == nil || fault.Code != UnsupportedVariant || !strings.Contains(fault.Error(), name) {
			t.Errorf("%s: %v", text, fault)
		}
	}
}

func TestTheMovesAfterACaptureSettleItsRoute(t *testing.T) {
	const start = `[GameType "22"] [FEN "W:W22:B4,10,11,18,19"] `
	for moves, want := range map[string]string{
		"22x6 4-8 6-2 19-23": "italian: 1. 22x13x6 4-8 2. 6-2 19-23 *",
		"22x6 18-21":         "italian: 1. 22x15x6 18-21 *",
		"22x13x6":            "italian: 1. 22x13x6 *",
		"22x6":               "ambiguous ambiguous line 1 ply 1",
		"22x6 4-8":           "ambiguous ambiguous line 1 ply 1",
		"22x6 18-21 6-7":     "illegal not_diagonal line 1 ply 3",
	} {
		expectGames(t, read(t, start+moves), want)
	}
}

func TestGamesRunPastTheDrawLimits(t *testing.T) {
	got := read(t, `[GameType "22"] [FEN "W:WK32:BK1"] `+strings.Repeat("32-28 1-5 28-32 5-1 ", 50))[0]
	if got.fault != nil || got.game.Plies() != 200 {
		t.Errorf("got %+v", got)
	}
}
