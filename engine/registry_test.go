package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
)

// wide has what the packed moves cannot hold: 50 squares, and kings that fly.
// Every piece captures in any direction, by any route, and must.
var wide = engine.Register(100, engine.Definition{
	Name: "wide", GameType: 100, BoardSize: 10, StartRows: 4, MoveRuleLimit: 4, Moves: wideMoves,
	Draws: engine.DrawRules{Repetitions: 3, MoveRule: engine.NoProgress},
})

func wideMoves(p engine.Position) (moves []engine.Move) {
	v := p.Variant()
	var steps []engine.Move
	var extend func(path, taken []engine.Square)
	extend = func(path, taken []engine.Square) {
		king, before := p.At(path[0]).IsKing(), len(moves)
		row, column := v.Coordinates(path[len(path)-1])
		for _, d := range [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			var prey engine.Square
			for n := 1; king || n == 1 || n == 2 && prey != 0; n++ {
				s, onBoard := v.SquareAt(row+n*d[0], column+n*d[1])
				occupied := p.At(s) != engine.NoPiece && s != path[0]
				if !onBoard || occupied && (prey != 0 || p.At(s).Color() == p.Turn() || slices.Contains(taken, s)) {
					break
				}
				switch longer := append(slices.Clone(path), s); {
				case occupied:
					prey = s
				case prey != 0:
					extend(longer, append(slices.Clone(taken), prey))
				case taken == nil && (king || (d[0] < 0) == (p.Turn() == engine.White)):
					steps = append(steps, v.NewMove(longer, nil))
				}
			}
		}
		if taken != nil && len(moves) == before {
			moves = append(moves, v.NewMove(path, taken))
		}
	}
	for s := engine.Square(1); v.HasSquare(s); s++ {
		if piece := p.At(s); piece != engine.NoPiece && piece.Color() == p.Turn() {
			extend([]engine.Square{s}, nil)
		}
	}
	if moves == nil {
		return steps
	}
	return moves
}

func wideGame(t *testing.T, fen, moves string) *engine.Game {
	t.Helper()
	start, err := engine.ParseFEN(wide, fen)
	if err != nil {
		t.Fatal(err)
	}
	game := engine.NewGame(start, wide.DefaultDrawRules())
	for text := range strings.FieldsSeq(moves) {
		m, err := game.Position().ParseMove(text)
		if err == nil {
			err = game.Play(m)
		}
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return game
}

func TestARegisteredVariantHasItsOwnBoard(t *testing.T) {
	if found, err := engine.ParseVariant("wide"); err != nil || found != wide || !slices.Contains(engine.Variants(), wide) {
		t.Fatalf("found %v, error %v", found, err)
	}
	start := wide.Start()
	if start != wideGame(t, "W:W31-50:B1-20", "").Position() || start.Variant() != wide {
		t.Errorf("the start is %s", start)
	}
	// Up to here the counts are those of international draughts.
	if got := start.Perft(3); got != 658 {
		t.Errorf("perft 3 is %d", got)
	}
	if italian, _ := engine.ParseFEN(engine.Italian, "W:W:B"); italian.Key() == wideGame(t, "W:W:B", "").Position().Key() {
		t.Error("two variants share a key")
	}
	if _, err := engine.ParseFEN(wide, "W:W51:B1"); err == nil || !strings.Contains(err.Error(), "from 1 to 50") {
		t.Errorf("a square off the board: %v", err)
	}
}

func TestAFlyingCaptureKeepsItsPathAndItsPrey(t *testing.T) {
	game := wideGame(t, "W:WK46:B1,13,32", "46x19x2")
	m := game.Moves()[0]
	if got := fmt.Sprint(m, m.Captured(), m.IsCapture(), game.Position()); got != "46x19x2 [32 13] true B:WK2:B1" {
		t.Errorf("got %s", got)
	}
	for text, rule := range map[string]string{"46-41": "capture_compulsory", "46x19": "capture_unfinished", "1-7": "not_your_piece"} {
		_, err := game.Start().ParseMove(text)
		if refusal, _ := errors.AsType[*engine.MoveError](err); refusal == nil || refusal.Rule != rule {
			t.Errorf("%s: error %v, want %s", text, err, rule)
		}
	}
}

func TestARegisteredVariantRefusesWithoutNamingARule(t *testing.T) {
	_, err := wide.Start().ParseMove("31-22")
	if err == nil || err.Error() != "the rules do not allow that move; you can play: 31-26, 31-27" {
		t.Errorf("error %v", err)
	}
}

func TestAGameOfARegisteredVariantEnds(t *testing.T) {
	for _, c := range []struct{ fen, moves, want string }{
		{"W:W6:B45", "6-1 45-50", "W:WK1:BK50 { }"},
		{"W:WK46:B37", "46x5", "B:WK5:B {white no_pieces}"},
		{"W:WK1:BK46", "1-6 46-41 6-11 41-36", "W:WK11:BK36 {draw move_rule}"},
		{"B:W46:B37,41,K1", "1-6", "W:W46:BK6,37,41 {black no_moves}"},
	} {
		game := wideGame(t, c.fen, c.moves)
		if got := fmt.Sprint(game.Position(), game.Outcome()); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.fen, c.moves, got, c.want)
		}
	}
}

func TestEveryMoveEndsWithinReach(t *testing.T) {
	if got := fmt.Sprint(engine.Italian.Reach(22)); got != "[6 8 13 15 18 19 24 26 27 29 31]" {
		t.Errorf("from 22: %s", got)
	}
	for _, v := range engine.Variants() {
		p := v.Start()
		for ply, moves := 0, p.LegalMoves(); ply < 200 && len(moves) > 0; ply, moves = ply+1, p.LegalMoves() {
			for _, m := range moves {
				if m.From() != m.To() && !slices.Contains(v.Reach(m.From()), m.To()) {
					t.Fatalf("%s: %s is out of reach", v, m)
				}
			}
			p = p.Play(moves[ply%len(moves)])
		}
	}
}
