package engine

import (
	"errors"
	"testing"
)

func TestWhyAPieceCannotMove(t *testing.T) {
	for _, c := range []struct {
		fen    string
		square Square
		rule   string
	}{
		{"W:W21-32:B1-12", 22, ""},
		{"W:W21-32:B1-12", 30, ruleBlocked},
		{"W:W21-32:B1-12", 10, ruleNotYourPiece},
		{"W:W21-32:B1-12", 15, ruleNoPiece},
		{"W:W21-32:B1-12", 33, ruleNoSuchSquare},
		{"W:W22,32:B18", 32, ruleCaptureCompulsory},
		{"W:W22,32:B10,18,28", 32, ruleMostPieces},
		{"W:W22,K32:B18,28", 22, ruleCaptureWithKing},
		{"W:W22,32:BK28", 32, ruleManTakesKing},
		{"W:W32:B23,28", 32, ruleNoLegalMoves},
	} {
		position, err := ParseFEN(Italian, c.fen)
		if err != nil {
			t.Fatal(err)
		}
		rule := ""
		if refusal, refused := errors.AsType[*MoveError](position.CheckPiece(c.square)); refused {
			rule = refusal.Rule
		}
		if rule != c.rule {
			t.Errorf("%d in %s: %q, want %q", c.square, c.fen, rule, c.rule)
		}
	}
}

func TestTheFirstJumpOfAnOutrankedCaptureBreaksThePriority(t *testing.T) {
	position, err := ParseFEN(Italian, "W:WK29:B10,K12,K18,19,K26")
	if err != nil {
		t.Fatal(err)
	}
	for move, rule := range map[string]string{"29x22x15": ruleKingsFirst, "29x22x13": ruleCaptureUnfinished} {
		_, err := position.ParseMove(move)
		if refusal, refused := errors.AsType[*MoveError](err); !refused || refusal.Rule != rule {
			t.Errorf("%s: %v, want %s", move, err, rule)
		}
	}
}
