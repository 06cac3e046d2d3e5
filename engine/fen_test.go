package engine

import (
	"errors"
	"strings"
	"testing"
)

func variantOf(english bool) Variant {
	if english {
		return English
	}
	return Italian
}

var acceptedFENs = map[string]string{
	"B:W18,K22:B7,12":          "B:W18,K22:B7,12",
	"B:B12,07:WK22,18.":        "B:W18,K22:B7,12",
	" w : w k5-7 , 30 : b1-2 ": "W:WK5,K6,K7,30:B1,2",
	"W:W:BK32":                 "W:W:BK32",
	"W:W21":                    "W:W21:B",
	"W:W21:B1:H0:F12":          "W:W21:B1",
	"W:W21:B1:WK22":            "W:W21,K22:B1",
	"B:W:B":                    "B:W:B",
}

var refusedFENs = map[string]string{
	"":                           fenSyntax,
	"W":                          fenSyntax,
	"W:W21:B1:X0":                fenSides,
	"X:W21:B1":                   fenTurn,
	"White:W21:B1":               fenTurn,
	"W:W21:W21":                  fenSquareTwice,
	"W:21:B1":                    fenSides,
	"W:W21,,22:B1":               fenItem,
	"W:W24-21:B1":                fenItem,
	"W:W2 1:B1":                  fenItem,
	"W:WKK21:B1":                 fenItem,
	"W:W33:B1":                   fenNoSuchSquare,
	"W:W0:B1":                    fenNoSuchSquare,
	"W:W21-99999999999999999:B1": fenNoSuchSquare,
	"W:W21,K21:B1":               fenSquareTwice,
	"W:W21:B21":                  fenSquareTwice,
	"W:W4:B5":                    fenUncrownedMan,
	"W:W21:B29":                  fenUncrownedMan,
	"W:W20-32:B1":                fenTooManyPieces,
	strings.Repeat("W", 513):     fenTooLong,
}

func TestFENIsNormalised(t *testing.T) {
	for text, want := range acceptedFENs {
		for _, v := range []Variant{Italian, English} {
			if got := mustFEN(t, v, text).FEN(); got != want {
				t.Errorf("%s %q = %s, want %s", v, text, got, want)
			}
		}
	}
}

func TestBadFENNamesItsFault(t *testing.T) {
	for text, rule := range refusedFENs {
		_, err := ParseFEN(Italian, text)
		var refusal *FENError
		if !errors.As(err, &refusal) || refusal.Rule != rule || strings.Contains(err.Error(), "%") {
			t.Errorf("%.40q: error = %v, want %s", text, err, rule)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	for _, texts := range []map[string]string{acceptedFENs, refusedFENs} {
		for text := range texts {
			f.Add(len(text)%2 == 0, text)
		}
	}
	f.Fuzz(func(t *testing.T, english bool, text string) {
		p, err := ParseFEN(variantOf(english), text)
		if err != nil {
			return
		}
		// Whatever is accepted, and whatever follows from it, reads back the same.
		positions := []Position{p}
		for _, m := range p.LegalMoves() {
			positions = append(positions, p.Play(m))
		}
		for _, p := range positions {
			if again, err := ParseFEN(p.Variant(), p.FEN()); again != p {
				t.Fatalf("%s reads back as %s, %v", p, again, err)
			}
		}
	})
}
