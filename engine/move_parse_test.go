package engine

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

const startFEN = "W:W21-32:B1-12"

var refusals = []struct {
	variant             Variant
	fen, text, rule, to string
}{
	{Italian, "W:W21:B1", "", ruleUnreadable, "21-17, 21-18"},
	{Italian, "W:W21:B1", "21", ruleUnreadable, "21-17, 21-18"},
	{Italian, "W:W21:B1", "21-17-", ruleUnreadable, "21-17, 21-18"},
	{Italian, "W:W21:B1", "21-\x0017", ruleUnreadable, "21-17, 21-18"},
	{Italian, "W:W21:B1", strings.Repeat("0", 70) + "21-17", ruleUnreadable, "21-17, 21-18"},
	{Italian, "W:W21:B1", "21-33", ruleNoSuchSquare, "21-17, 21-18"},
	{Italian, "W:W21:B1", "21-18446744073709551633", ruleNoSuchSquare, "21-17, 21-18"},
	{Italian, "W:W5:B1,2", "5-1", ruleNoLegalMoves, ""},
	{Italian, "W:W21:B1", "22-18", ruleNoPiece, "21-17, 21-18"},
	{Italian, "W:W21:B1", "1-5", ruleNotYourPiece, "21-17, 21-18"},
	{Italian, startFEN, "22-17", ruleNotDiagonal, "22-18, 22-19"},
	{English, startFEN, "22-19", ruleNotDiagonal, "22-17, 22-18"},
	{Italian, startFEN, "22-13", ruleTooFar, "22-18, 22-19"},
	{Italian, "W:WK29:B1", "29-19", ruleTooFar, "29-25, 29-26"},
	{Italian, "W:W22:B1", "22-26", ruleManBackwards, "22-18, 22-19"},
	{Italian, "W:W18:B22", "18x27", ruleManBackwards, "18-13, 18-14"},
	{Italian, "W:W22:B18,13", "22-18", ruleSquareOccupied, "22-19"},
	{Italian, "W:W22:B18,13", "22x13", ruleSquareOccupied, "22-19"},
	{Italian, "W:W22:B1", "22-18-14", ruleOneStep, "22-18, 22-19"},
	{Italian, "W:W22,18:B1", "22x13", ruleOwnPieceJumped, "22-19"},
	{Italian, "W:WK22:B18", "22x13x22", ruleJumpedTwice, "22x13"},
	{Italian, "W:W22:BK18", "22x13", ruleManTakesKing, "22-19"},
	{Italian, "W:W22:B18,K10", "22x6", ruleManTakesKing, "22x13"},
	// A man that is crowned during a capture must not jump on backwards.
	{English, "W:W11:B6,7", "11x2x9", ruleCrowningEndsMove, "11x2"},
	{Italian, "W:W10:B6,7", "10x12", ruleCrowningEndsMove, "10x3"},
	{Italian, "W:W22,24:B18", "24-20", ruleCaptureCompulsory, "22x13"},
	// Half a capture is not a move.
	{Italian, "W:W22,24:B18,10", "22x13", ruleCaptureUnfinished, "22x13x6"},
	{Italian, "W:W22,24:B18,10,20", "24x15", ruleMostPieces, "22x13x6"},
	{Italian, "W:WK22,24:B18,20", "24x15", ruleCaptureWithKing, "22x13"},
	{Italian, "W:WK22:B18,K19", "22x13", ruleMostKings, "22x15"},
	{Italian, "W:WK22:BK18,10,19,K11", "22x15x6x13x22", ruleKingsFirst, "22x13x6x15x22"},
	// The whole sequences are compared, not only the first king.
	{Italian, "W:WK29:B10,K12,K18,19,K26", "29x22x15x8", ruleKingsFirst, "29x22x13x6"},
	{International, "W:W33:B8", "33-38", ruleManStepsForwards, "33-28, 33-29"},
	{International, "W:W33:B8", "33-24", ruleManTooFar, "33-28, 33-29"},
	{International, "W:WK46:B32,37", "46x28", ruleTwoAtOnce, "46-41"},
	// A capture given by its ends must not pick a route silently.
	{Italian, "W:W22:B18,10,19,11", "22x6", ruleAmbiguous, "22x13x6, 22x15x6"},
	{English, "W:WK22:B17,9,10,18", "22x22", ruleAmbiguous, "22x13x6x15x22, 22x15x6x13x22"},
}

func TestRefusalNamesTheRule(t *testing.T) {
	untested := maps.Clone(moveMessages)
	delete(untested, ruleBlocked)    // Only CheckPiece gives it.
	delete(untested, ruleNotAllowed) // Only a registered variant does.
	for _, c := range refusals {
		delete(untested, c.rule)
		_, err := mustFEN(t, c.variant, c.fen).ParseMove(c.text)
		var refusal *MoveError
		if !errors.As(err, &refusal) {
			t.Errorf("%s %q: error = %v", c.fen, c.text, err)
			continue
		}
		kind := map[string]MoveErrorKind{ruleUnreadable: Unreadable, ruleNoSuchSquare: Unreadable, ruleAmbiguous: Ambiguous}[c.rule]
		if kind == "" {
			kind = Illegal
		}
		if refusal.Rule != c.rule || refusal.Kind != kind || refusal.MoveList() != c.to {
			t.Errorf("%s %q: %s %s, suggesting %q; want %s, suggesting %q",
				c.fen, c.text, refusal.Kind, refusal.Rule, refusal.MoveList(), c.rule, c.to)
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", slices.Collect(maps.Keys(untested)))
	}
}

func TestNotationIsForgiving(t *testing.T) {
	p := mustFEN(t, Italian, "W:W30:B26,18,10")
	for _, text := range []string{"30x21x14x5", "30x5", "30-21-14-5", " 030X05 ", "30:14:5"} {
		m, err := p.ParseMove(text)
		if err != nil || m.String() != "30x21x14x5" || !slices.Equal(m.Captured(), []Square{26, 18, 10}) {
			t.Errorf("%q = %s capturing %v, %v", text, m, m.Captured(), err)
		}
	}
}

func TestEveryLegalMoveIsReadBackAndNoOtherPathIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, row := range readTable(t, "moves.tsv") {
		p := mustFEN(t, mustVariant(t, row[0]), row[2])
		for _, m := range p.LegalMoves() {
			if read, err := p.ParseMove(m.String()); read != m {
				t.Errorf("%s: %s is read as %s, %v", p, m, read, err)
			}
		}
		for range 100 {
			text := Square(1+random.IntN(32)).String() + "x" + Square(1+random.IntN(32)).String()
			m, err := p.ParseMove(text)
			var refusal *MoveError
			if errors.As(err, &refusal) && moveMessages[refusal.Rule] != "" {
				continue
			}
			if !p.IsLegal(m) || m.From().String()+"x"+m.To().String() != text {
				t.Errorf("%s: %s is read as %s, %v", p, text, m, err)
			}
		}
	}
}

func TestEveryRefusalIsTranslated(t *testing.T) {
	for _, language := range []string{"en", "it"} {
		var messages map[string]string
		if _, err := toml.DecodeFile("../templates/locales/"+language+"/engine.toml", &messages); err != nil {
			t.Fatal(err)
		}
		for prefix, rules := range map[string]map[string]string{"move.": moveMessages, "fen.": fenMessages} {
			for rule := range rules {
				if messages[prefix+rule] == "" {
					t.Errorf("%s lacks %s%s", language, prefix, rule)
				}
			}
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, c := range refusals {
		f.Add(c.variant == English, c.fen, c.text)
	}
	f.Fuzz(func(t *testing.T, english bool, fen, text string) {
		p, err := ParseFEN(variantOf(english), fen)
		if err != nil {
			return
		}
		m, err := p.ParseMove(text)
		var refusal *MoveError
		if errors.As(err, &refusal) == p.IsLegal(m) {
			t.Fatalf("%s %q: %s, %v", p, text, m, err)
		}
	})
}
