package pdn

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestOneBadGameNeverSpoilsTheRest(t *testing.T) {
	const good = "[Event \"Test\"]\n1. 22-18 {fine} *\n"
	for bad, want := range map[string]string{
		"1. 22-18 10-14\n2. 23-19 9-13 *":                   "illegal capture_compulsory line 5 ply 4",
		"1. 22-18 10-44 *":                                  "illegal no_such_square line 4 ply 2",
		"1. 22-18 {never closed *":                          "syntax unclosed_comment line 4 ply 2",
		"1. 22-18 (1. 23-19 10-14 *":                        "syntax unclosed_variation line 4 ply 2",
		"1. 22-18 ) 10-14 *":                                "syntax unopened_bracket line 4 ply 2",
		"1. 22-18 } 10-14 *":                                "syntax unopened_bracket line 4 ply 2",
		"1. 22-18 1014 *":                                   "syntax unreadable line 4 ply 2",
		"1. 22-18 10-":                                      "syntax unreadable line 4 ply 2",
		"1. 22-18 \x00\x00 *":                               "syntax unreadable line 4 ply 2",
		`/FEN "W:W22:B1 *`:                                  "syntax bad_setup line 4 ply 0",
		`[FEN "W:W22,22:B1"] *`:                             "bad_position square_twice line 4 ply 0",
		strings.Repeat("(", 100_000):                        "limit nested_too_deep line 4 ply 0",
		strings.Repeat("1-5 ", MaxMoves+1):                  "limit too_many_moves line 4 ply 10001",
		"22-18 " + strings.Repeat("$1 ", MaxGameBytes/2):    "limit game_too_large line 4 ply 2",
		"{" + strings.Repeat("a *\n", 50_000) + "}":         "limit comment_too_long line 4 ply 0",
		`[Site "` + strings.Repeat("a", 200_000) + "\"]\n*": "limit tag_too_long line 4 ply 0",
		strings.Repeat(`[Site "a"]`, MaxTags) + "*":         "limit too_many_tags line 4 ply 0",
	} {
		outcomes := read(t, good+"[Event \"Bad\"]\n"+bad+"\n"+good)
		expectGames(t, outcomes, "italian: 1. 22-18 {fine} *", want, "italian: 1. 22-18 {fine} *")
		if fault := outcomes[1].fault; fault != nil && fault.Game != 2 {
			t.Errorf("%v is not numbered 2", fault)
		}
	}
}

func TestAFileWithNoGamesSaysSo(t *testing.T) {
	for _, text := range []string{"", "\n\n", "Dear secretary,\nthe games of 12-18 May follow soon.", "\x89PNG\x00\x01"} {
		if _, err := NewReader(strings.NewReader(text)).Read(); !errors.Is(err, ErrNoGames) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestReadingStopsAtTheSizeLimit(t *testing.T) {
	source := &limitedReader{strings.NewReader(strings.Repeat("22-18 * ", 1000)), 4000}
	if _, err := NewReader(source).Read(); !errors.Is(err, ErrFileTooLarge) {
		t.Errorf("error = %v", err)
	}
}

func TestLinesAreCountedThroughALongFile(t *testing.T) {
	const games = 10_000
	reader := NewReader(strings.NewReader(strings.Repeat("[Event \"Test\"]\r\n22-18 {two\r\nlines} 10-14 *\r\n", games)))
	for i := range games {
		if game, err := reader.Read(); err != nil || game.Plies() != 2 || reader.Line() != 3*i+1 {
			t.Fatalf("game %d at line %d: %v", i+1, reader.Line(), err)
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last game: %v", err)
	}
}
