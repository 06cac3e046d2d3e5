package engine

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestInternationalRefusalsNameTheRule(t *testing.T) {
	const start, turkish = "W:W31-50:B1-20", "W:WK47:B18,19,28,33"
	for _, c := range []struct{ fen, text, rule string }{
		{start, "32-22", ruleNotDiagonal},
		{start, "32-23", ruleManTooFar},
		{start, "32-19", ruleManTooFar},
		{start, "37-32", ruleSquareOccupied},
		{start, "37x28", ruleOwnPieceJumped},
		{start, "32-28-23", ruleOneStep},
		{start, "32-51", ruleNoSuchSquare},
		{start, "46", ruleBlocked},
		{"W:WK46,37:B1", "46-28", ruleOwnPieceJumped},
		{"W:W28,45:B8,33", "45-40", ruleCaptureCompulsory},
		{"W:W28,45:B8,33", "45", ruleCaptureCompulsory},
		{"W:W28,45:B8,33", "28x48", ruleCaptureCompulsory},
		{"W:W38:B23,K32,33", "38x27", ruleMostPieces},
		{"W:W38,45:B23,33,40", "45", ruleMostPieces},
		{"W:W13:B7,8,25", "13x2", ruleCaptureUnfinished},
		{"W:WK46:B19,37", "46x23", ruleCaptureUnfinished},
		{turkish, "47x20", ruleMostPieces},
		{turkish, "47x29x12", ruleMostPieces},
		{turkish, "47x24x13x22x39", ruleJumpedTwice},
		{"W:WK46:B37", "46x28x41", ruleJumpedTwice},
		{"W:W38:B22,23,32,33", "38x27x18x29x38", ""},
		{"W:W38:B22,23,32,33", "38x29x18x27x38", ""},
		{"W:W38:B22,23,32,33", "38x38", ""},
		{"W:W38:B12,13,22,23,32,33", "38x27x18x9", ruleMostPieces},
		{"W:W48:B32,33,42,43", "48x28", ruleCaptureUnfinished},
		{"B:WK1,K2,K3,K6,K14,18,K21,K22,24,25,31,33,K34,37,40,K41,48:B5,K11,29,K43,K50", "11x10", ruleAmbiguous},
	} {
		p := mustFEN(t, International, c.fen)
		_, err := p.ParseMove(c.text)
		if square, alone := parseSquare(c.text); alone {
			err = p.CheckPiece(square)
		}
		rule := ""
		if refusal, refused := errors.AsType[*MoveError](err); refused {
			rule = refusal.Rule
		}
		if rule != c.rule {
			t.Errorf("%s in %s: %q, want %q", c.text, c.fen, rule, c.rule)
		}
	}
}

func TestInternationalLessonsShowTheirRule(t *testing.T) {
	want := map[string]string{
		"man": "[33-28 33-29]", "capture_backwards": "[28x39]", "multiple": "[38x29x18]", "majority": "[38x29x18]",
		"flying_king":    "[42-15 42-20 42-24 42-26 42-29 42-31 42-33 42-37 42-38 42-47 42-48]",
		"flying_capture": "[46x5 46x10 46x14 46x19]", "passing_far_row": "[13x2x11]",
		"taken_pieces_block": "[47x24x13x22 47x24x13x27 47x24x13x31 47x24x13x36]",
	}
	for _, chapter := range International.Rulebook() {
		for _, lesson := range chapter.Lessons {
			if got := fmt.Sprint(mustFEN(t, International, lesson.FEN).LegalMoves()); got != want[lesson.Key] {
				t.Errorf("%s: %s", lesson.Key, got)
			}
		}
	}
}

func TestAManIsCrownedOnlyWhereItsMoveEnds(t *testing.T) {
	for fen, want := range map[string]string{
		"W:W13:B7,8,25": "B:W11:B25", "W:W13:B8,25": "B:WK2:B25", "W:W38:B25,43": "B:W49:B25", "B:W8,30:B13": "W:W30:B2",
	} {
		p := mustFEN(t, International, fen)
		if got := p.Play(p.LegalMoves()[0]).FEN(); got != want {
			t.Errorf("%s: %s, want %s", fen, got, want)
		}
	}
}

// shuffle plays king's steps to new positions that offer no capture, until the game ends or plies are played.
func shuffle(t *testing.T, g *Game, plies int) {
	t.Helper()
	for ; plies > 0 && !g.Outcome().Over(); plies-- {
		before := g.Ply()
		for _, m := range g.Position().LegalMoves() {
			next := g.Clone()
			if next.Play(m) == nil && g.Position().reversible(m) && next.Repetitions() == 1 && quietBothWays(next.Position()) {
				*g = *next
				break
			}
		}
		if g.Ply() == before {
			t.Fatalf("no quiet move in %s", g.Position())
		}
	}
}

func quietBothWays(p Position) bool { return p.board10().Jumpers()|p.board10().Pass().Jumpers() == 0 }

func TestInternationalDraws(t *testing.T) {
	usual := International.DefaultDrawRules()
	for _, c := range []struct {
		name, fen, moves string
		rules            DrawRules
		plies            int
	}{
		{"25 moves", "W:WK47,36:BK4,15", "", usual, 50},
		{"25 moves after a man's", "W:WK47,36:BK4,15", "47-41 15-20", usual, 52},
		{"four against one is no ending", "W:WK47,36,45,50:BK3", "", usual, 50},
		{"16 moves", "W:WK47,36,45:BK3", "", usual, 32},
		{"16 moves, whatever the men do", "W:WK47,36,45:BK3", "45-40 3-8 40-35", usual, 32},
		{"16 moves from the crowning", "W:W6,36,45:BK3", "45-40 3-9 6-1", usual, 35},
		{"5 moves", "B:WK47:BK3,15", "", usual, 10},
		{"5 moves for two kings", "W:WK47:BK3", "", usual, 10},
		{"5 moves from a capture", "W:WK47,25,45:BK3", "25-20 3x25", usual, 12},
		{"5 moves do not start again", "W:WK47,25:BK3", "25-20 3x25", usual, 10},
		{"arbitrated elsewhere", "W:WK47:BK3", "", DrawRules{}, 60},
		{"rule off", "W:WK47:BK3", "", DrawRules{MoveRule: MoveRuleOff}, 60},
	} {
		g := NewGame(mustFEN(t, International, c.fen), c.rules)
		mustPlay(t, g, c.moves)
		shuffle(t, g, 60-g.Ply())
		if drawn := g.Outcome() == (Outcome{Draw, ByMoveRule}); g.Ply() != c.plies || drawn != (c.rules == usual) {
			t.Errorf("%s: %v after %d plies, want %d", c.name, g.Outcome(), g.Ply(), c.plies)
		}
	}

	g := NewGame(mustFEN(t, International, "W:WK47,36:BK4,15"), usual)
	mustPlay(t, g, strings.Repeat("47-42 4-9 42-47 9-4 ", 2))
	if g.Outcome() != (Outcome{Draw, ByRepetition}) {
		t.Errorf("the third time: %v", g.Outcome())
	}
}

func TestTheEndOfAnEndingsCount(t *testing.T) {
	rules := DrawRules{MoveRule: NoProgress}
	g := NewGame(mustFEN(t, International, "W:WK47,25,45:BK3"), rules)
	mustPlay(t, g, strings.Repeat("47-42 3-8 42-47 8-3 ", 7)+"25-20 3x25")
	if plies, counting := g.EndingLeft(); plies != 2 || !counting {
		t.Errorf("the 16 moves run out first, but %d plies are left: %v", plies, counting)
	}

	g = NewGame(mustFEN(t, International, "B:WK47,25:BK3"), rules)
	mustPlay(t, g, strings.Repeat("3-8 47-42 8-3 42-47 ", 2)+"3-20 25x14")
	if g.Outcome() != (Outcome{WhiteWins, ByNoPieces}) {
		t.Errorf("a win on the last move: %v", g.Outcome())
	}

	g = NewGame(mustFEN(t, International, "W:WK47,36,45:BK3"), rules)
	mustPlay(t, g, "47-20 3x25")
	if _, counting := g.EndingLeft(); counting {
		t.Error("the count goes on against men alone")
	}
}
