package engine

import (
	"os"
	"strings"
	"testing"
)

// readTable returns the rows of a file in testdata, without its header.
func readTable(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	if len(rows) < 2 {
		t.Fatalf("%s has no rows", name)
	}
	return rows[1:]
}

func mustVariant(t testing.TB, name string) Variant {
	t.Helper()
	v, err := ParseVariant(name)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func mustFEN(t testing.TB, v Variant, fen string) Position {
	t.Helper()
	p, err := ParseFEN(v, fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func mustPlay(t testing.TB, g *Game, moves string) {
	t.Helper()
	for text := range strings.FieldsSeq(moves) {
		m, err := g.Position().ParseMove(text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			t.Fatalf("ply %d, %s: %v", g.Ply()+1, text, err)
		}
	}
}

func names(moves []Move) []string {
	texts := []string{}
	for _, m := range moves {
		texts = append(texts, m.String())
	}
	return texts
}
