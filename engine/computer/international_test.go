package computer

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/board10"
)

func TestTheSearchFollowsAnInternationalGameAsTheArbiterDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	v, endings := engine.International, 0
	for i := range 40 {
		game := newGame(t, v, v.DefaultDrawRules(), [...]string{"", "W:WK47,K48,36,45:BK3,15"}[i%2], "")
		searched := searchGameOf(game.Start(), game.DrawRules(), nil)
		for !game.Outcome().Over() {
			moves := game.Position().LegalMoves()
			m := moves[random.IntN(len(moves))]
			searched.Play(packedOf(searched.Board, m))
			if err := game.Play(m); err != nil {
				t.Fatal(err)
			}
			left, counting := game.EndingLeft()
			if counting {
				left, endings = left+int(board10.Expired), endings+1
			}
			if searched.Board != boardOf(game.Position()) || searched.Count != game.MoveRuleCount() || int(searched.Countdown) != left {
				t.Fatalf("after %v the search has %+v", game.Moves(), searched)
			}
		}
	}
	if endings == 0 {
		t.Error("no game reached a lone king")
	}
}

func TestTheCoupRoyalIsFound(t *testing.T) {
	const fen = "W:W27,28,32,33,37,38,39,40,45:B12,13,14,16,18,19,23,24,26"
	thought, err := new(Player).Evaluate(t.Context(), newGame(t, engine.International, engine.DrawRules{}, fen, ""), Options{Nodes: 100_000})
	if err != nil || !strings.HasPrefix(fmt.Sprint(thought.Line), "[27-22 18x27 32x21 23x32x43x34 40x29x20x9x18x7") {
		t.Errorf("%v, %.2f, %v", thought.Line, thought.Score.Men(), err)
	}
}

func TestTheEndOfALoneKingsCountIsSeenComing(t *testing.T) {
	// 1-45 drives the king out of its corner, to be taken on the third ply.
	var player Player
	for rounds, won := range map[int]bool{1: true, 2: false} {
		moves := strings.Repeat("1-7 50-45 7-1 45-50 ", rounds)
		game := newGame(t, engine.International, engine.DrawRules{MoveRule: engine.NoProgress}, "W:WK1,K6:BK50", moves)
		thought, err := player.Evaluate(t.Context(), game, quick)
		if _, _, forced := thought.Score.Forced(); err != nil || forced != won {
			t.Errorf("after %d rounds: %v, %.2f, %v", rounds, thought.Line, thought.Score.Men(), err)
		}
	}
}

func TestInternationalHasNoEndgames(t *testing.T) {
	if _, err := BuildEndgames(t.Context(), engine.International, nil); !errors.Is(err, ErrNoEndgames) || HasEndgames(engine.International) {
		t.Errorf("error %v", err)
	}
}
