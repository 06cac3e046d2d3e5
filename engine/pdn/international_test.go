package pdn

import (
	"reflect"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

func TestEverySpellingOfAnInternationalGameReadsAlike(t *testing.T) {
	plain := sample(t, "international-plain")
	want := read(t, plain)[0].game
	if got := want.String(); got != plain+"\n" {
		t.Fatalf("the plain game is written as\n%s", got)
	}
	for _, name := range []string{"leading-zeros", "untagged", "ranges", "counters"} {
		got := readStrictly(t, sample(t, "international-"+name))
		if len(got) != 1 || !reflect.DeepEqual(got[0].game, want) || got[0].warnings != nil {
			t.Errorf("%s: %d games, the first %v %v %v", name, len(got), got[0].game, got[0].fault, got[0].warnings)
		}
	}
}

func TestInternationalQuirks(t *testing.T) {
	for name, want := range map[string][]string{
		"ten-points": {"international: 1. 32-28 19-23 *", "international: 1. 33-28 *"},
		"captures": {
			"international: 1. 46x10 *", "international: 1. 46x10 *", "international: 1. 38x38 1-6 * draw",
			"ambiguous ambiguous line 5 ply 1", "international: 1. 47x38x20x9x36 19-23 *",
		},
		"small-squares": {
			"international: 1. 32-28 7-12 2. 27-21 6-11 *", "international: 1. 33-28 *", "international: * black",
			"international: 1. 22-18 *", "illegal not_diagonal line 6 ply 1",
			"italian: 1. 22-18 *", "variant_needed both_variants_fit line 8 ply 0", "international: 1... 5-28 *",
		},
	} {
		t.Run(name, func(t *testing.T) { expectGames(t, read(t, sample(t, "international-"+name)), want...) })
	}
}

func TestASlipInASmallGameDoesNotMakeItInternational(t *testing.T) {
	expectGames(t, read(t, "1. 22-18 10-14 2. 23-39 *\n"+`[FEN "W:W28:B1"] 1. 28-22 *`+"\n"+`[FEN "W:W33:B1"] *`),
		"illegal no_such_square line 1 ply 3", "illegal not_diagonal line 2 ply 1", "bad_position no_such_square line 3 ply 0")
}

func TestSkippedGamesStillTellTheBoard(t *testing.T) {
	reader := NewReader(strings.NewReader(`1. 33-28 * [Result "2-0"] *`))
	if err := reader.Skip(); err != nil {
		t.Fatal(err)
	}
	expectGames(t, readAll(t, reader), "international: * white")
}

func TestTheSquaresOverruleAVariantOfAnotherBoard(t *testing.T) {
	reader := NewReader(strings.NewReader(`1. 33-28 * [Result "2-0"] *`))
	reader.Variant = new(engine.Italian)
	expectGames(t, readAll(t, reader), "international: 1. 33-28 *", "italian: * white")
}

func TestInternationalScoresAreOutOfTwo(t *testing.T) {
	for result, want := range map[Result]string{WhiteWins: "2-0", Draw: "1-1", BlackWins: "0-2", DoubleForfeit: "0-0", NoResult: "*"} {
		if got := result.Score(engine.International); got != want {
			t.Errorf("%q is written %s, want %s", result, got, want)
		}
	}
}
