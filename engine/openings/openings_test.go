package openings

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

func TestSelect(t *testing.T) {
	for _, c := range []struct {
		variant engine.Variant
		tables  string
		want    int
	}{
		{engine.Italian, "", 174},
		{engine.Italian, "A", 40},
		{engine.Italian, "b", 126},
		{engine.Italian, "B C C", 126},
		{engine.Italian, "C D", 91},
		{engine.English, "", 156},
		{engine.English, "crossboard", 144},
		{engine.English, "crossboard mailplay", 156},
		{engine.English, "barred", 18},
	} {
		got, err := Select(c.variant, strings.Fields(c.tables)...)
		if err != nil || len(got) != c.want {
			t.Errorf("%s %q: %d openings, %v; want %d", c.variant, c.tables, len(got), err, c.want)
		}
	}
}

func TestTableOfTheOtherVariantIsRefused(t *testing.T) {
	_, err := Select(engine.Italian, "A", "crossboard")
	var unknown *UnknownTableError
	if !errors.As(err, &unknown) || unknown.Name != "crossboard" || !strings.Contains(err.Error(), "A, B, C, D") {
		t.Fatalf("error = %v", err)
	}
}

func TestEveryOpeningIsFoundByNumberAndByMoves(t *testing.T) {
	for _, v := range []engine.Variant{engine.Italian, engine.English} {
		for number := 1; number <= 174; number++ {
			opening, _ := ByNumber(v, number)
			if found, ok := Identify(v, opening.Moves[:]); !ok || found.Number != number {
				t.Errorf("%s %d is identified as %d", v, number, found.Number)
			}
		}
		for _, number := range []int{-1, 0, 175} {
			if _, ok := ByNumber(v, number); ok || TablesOf(v, number) != nil {
				t.Errorf("%s has an opening %d", v, number)
			}
		}
	}
	if got := TablesOf(engine.Italian, 1); !slices.Equal(got, []string{"B", "C"}) {
		t.Errorf("tables of Italian 1 = %v", got)
	}
}

func TestIdentify(t *testing.T) {
	for text, want := range map[string]string{
		"9-13 21-17 5-9 25-21": "9-13 21-17 5-9",
		"10-15 22-18 9-13":     "", // not legal: Black must capture
		"10-15 21-17 9-13":     "10-15 21-17 9-13",
		"11-15 24-20 10-14":    "10-14 24-20 11-15",
		"9-13 21-17":           "",
	} {
		var moves []engine.Move
		p := engine.English.Start()
		for notation := range strings.FieldsSeq(text) {
			m, _ := p.ParseMove(notation)
			moves, p = append(moves, m), p.Play(m)
		}
		got, ok := Identify(engine.English, moves)
		if ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s: opening = %q, %v; want %q", text, got, ok, want)
		}
	}
}
