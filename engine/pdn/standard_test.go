package pdn

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

func TestAFENMayLackOrRepeatAColour(t *testing.T) {
	for fen, want := range map[string]string{
		"W:W21,22": "W:W21,22:B", "B:BK5": "B:W:BK5", "W:W21:B1:WK30:B2.": "W:W21,K30:B1,2", "?:B1:B2": "W:W:B1,2",
	} {
		got := readStrictly(t, fmt.Sprintf(`[GameType "22"] [FEN %q] * [GameType "22"] 22-18 /FEN %[1]q/ *`, fen))
		for _, o := range got {
			if o.fault != nil || o.game.Final().FEN() != want {
				t.Errorf("%s: %v, %v", fen, o.game, o.fault)
			}
		}
	}
}

func TestABackslashInATagEscapesOnlyAQuote(t *testing.T) {
	for written, want := range map[string]string{
		`a\b`: `a\b`, `\\club\games`: `\\club\games`, `a \"b\"`: `a "b"`, `a\\"b`: `a\"b`, `a\"] b`: `a"] b`,
		`C:\`: `C:\`, `C:\\`: `C:\\`, `\"a\" \`: `"a" \`,
	} {
		for _, gap := range []string{" ", "\n"} {
			got := readStrictly(t, `[Site "`+written+`"]`+gap+`[Event "Test"]`+gap+"22-18 *")[0]
			if got.fault != nil || !slices.Equal(got.game.Tags, []Tag{{"Site", want}, {"Event", "Test"}}) {
				t.Errorf("%s gives %v, %v", written, got.game, got.fault)
			}
		}
	}
	game := &Game{Start: engine.Italian.Start(), Tags: []Tag{{"Site", `a\b`}}}
	if !strings.HasPrefix(game.String(), `[Site "a\b"]`) {
		t.Errorf("wrote %s", game)
	}
}

func TestAResultFormatsScoresAreReadAndWrittenAsTheVariants(t *testing.T) {
	for _, c := range []struct {
		format, score string
		want          Result
	}{
		{"Plus draw", "1+ - 1-", Draw}, {"Plus draw", "1- - 1+", Draw}, {"Plus draw", "2-0", WhiteWins},
		{"Delfts", "1 1/2 - 1/2", Draw}, {"Delfts", "½ - 1½", Draw}, {"Delfts", "0-2", BlackWins},
		{"Goes", "1.02-0.98", Draw}, {"Goes", "-0.98-1.02", Draw}, {"Goes", "1-1", Draw}, {"Goes", "0-0", DoubleForfeit},
		{"Goes", "1.50-1.50", NoResult}, {"", "1.5-0.5", NoResult},
	} {
		got := read(t, fmt.Sprintf("[ResultFormat %q] [Result %q] 22-18 *", c.format, c.score))[0]
		if got.game.Result != c.want || (len(got.warnings) > 0) != (c.want == NoResult) {
			t.Errorf("%v gives %q with warnings %v", c, got.game.Result, got.warnings)
		}
		// No format allows the 1-0 and 1/2-1/2 that are written.
		if strings.Contains(got.game.String(), "ResultFormat") {
			t.Errorf("wrote\n%s", got.game)
		}
		if c.want == Draw && c.score != "1-1" && got.game.Tag("ResultAsWritten") != c.score {
			t.Errorf("%v keeps %v", c, got.game.Tags)
		}
	}
}

func TestTheWarningOnLooseTextQuotesItsWords(t *testing.T) {
	for moves, want := range map[string]string{
		"22-18 Black lost  on time. 1-0":   "Black lost on time.",
		"22-18 a fine move 10-14 *":        "a fine move",
		"22-18 (as in Rome) *":             "as in Rome",
		"22-18 è giusta {so they say} *":   "è giusta",
		"22-18Blacklostontime. 1-0":        "Blacklostontime.",
		"22-18 1-0 Black lost on time now": "Black lost on time now",
	} {
		reader := NewReader(strings.NewReader(moves))
		if _, err := reader.Read(); err != nil || reader.Warnings()[0].Text != want {
			t.Errorf("%s: %v, %v", moves, reader.Warnings(), err)
		}
	}
}

func TestAMoveNumberNeedsItsMove(t *testing.T) {
	file := sample(t, "move-number-without-move")
	expectGames(t, read(t, file), "italian: * white")
	for text, lacking := range map[string]bool{
		file: true, "1. 22-18 10-14 2. *": true, "1. 22-18 10-14 2.": true, "1. 22-18 10-14 2. 3. 23-19 *": true, "1. 22-18 (1.) *": true,
		"1. 22-18 1... 10-14 *": false, "1. 22-18 1. ... 10-14 *": false, "1. 22-18 10-14 2. ... *": false,
	} {
		got, strictly := read(t, text)[0], readStrictly(t, text)[0]
		if got.fault != nil || slices.Contains(got.warnings, "number_without_move") != lacking || (strictly.fault != nil) != lacking {
			t.Errorf("%s: %v, warnings %v; strictly %v", text, got.fault, got.warnings, strictly.fault)
		}
	}
}

func TestSquaresNamedByLetterAreReadInAKnownVariant(t *testing.T) {
	got := readStrictly(t, sample(t, "english-by-letters"))
	expectGames(t, got, "english: 1. 11-15 22-18 2. 15x22 25x18 *")
	if game := got[0].game; game != nil && (game.Tag("Black") != "Ospite Uno" || game.Tag("White") != "Ospite Due") {
		t.Errorf("tags = %v", game.Tags)
	}
	for text, want := range map[string]string{
		`[GameType "21"] f6e5 (b6a5) c3d4 e5:c3 *`:    "english: 1. 11-15 (1. 9-13) 1... 22-18 2. 15x22 *",
		`[GameType "21,B,8,8,A0,0"] c3-d4 *`:          "english: 1. 11-15 *",
		`[GameType "22"] d3-c4 *`:                     "italian: 1. 22-18 *",
		`[GameType "21"] [FEN "W:WKc3,a1:Bf6"] c3-b2`: "english: 1... 22-25 *",
		`[GameType "21"] f6-f5 *`:                     "illegal unreadable line 1 ply 1",
		`[GameType "21"] f6-d4 *`:                     "illegal too_far line 1 ply 1",
	} {
		expectGames(t, read(t, text), want)
	}
	reader := NewReader(strings.NewReader("1. f6-e5 * 1. c3-d4 *"))
	reader.Variant = new(engine.English)
	expectGames(t, readAll(t, reader), "english: 1. 11-15 *", "unsupported_variant algebraic_notation line 1 ply 0")
}

func TestANulInASetUpRefusesOneGame(t *testing.T) {
	expectGames(t, read(t, sample(t, "nul-in-setup")), "bad_position item line 3 ply 2", "italian: 1. 22-18 11-15 *")
}
