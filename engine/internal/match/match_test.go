package match

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/engine"
)

// scripted plays the first legal move, and takes a fixed share of its time.
type scripted struct {
	men, share float64
}

func (s scripted) Move(_ context.Context, game *engine.Game, allowed time.Duration) (Reply, error) {
	return Reply{game.Position().LegalMoves()[0], s.men, time.Duration(s.share * float64(allowed))}, nil
}

func run(t *testing.T, m Match) (*Tally, []Record) {
	t.Helper()
	var records []Record
	tally, err := m.Run(t.Context(), func(r Record, _ *Tally) { records = append(records, r) })
	if err != nil {
		t.Fatal(err)
	}
	return tally, records
}

func TestEqualPlayersSplitEveryPairAtEqualTime(t *testing.T) {
	tally, records := run(t, Match{Players: [2]Player{scripted{0, 0.7}, scripted{0, 1.5}}, Pairs: 50, Time: time.Second})
	if share, margin := tally.Score(); share != 0.5 || margin != 0 {
		t.Errorf("score = %v ± %v", share, margin)
	}
	for _, r := range records {
		if winner, won := r.Game.Outcome().Winner(); won && (r.Points == 2) != (winner == r.Color) {
			t.Fatalf("%s won, and %s got %d", winner, r.Color, r.Points)
		}
	}
	for _, usage := range tally.Usage {
		if math.Abs(usage.milliseconds()-1000) > 30 {
			t.Errorf("a side averaged %.0f ms", usage.milliseconds())
		}
	}
}

func TestAWinIsAdjudicatedOnlyWhenBothAgree(t *testing.T) {
	for _, c := range []struct {
		first, second float64
		points        int
	}{{2, -2, 2}, {-2, 2, 0}, {2, 2, -1}, {2, -0.5, -1}} {
		_, records := run(t, Match{Players: [2]Player{scripted{men: c.first}, scripted{men: c.second}}, Pairs: 1, Adjudicate: true})
		for _, r := range records {
			if adjudicated := r.Reason == "adjudicated_win"; adjudicated != (c.points >= 0) || adjudicated && r.Points != c.points {
				t.Errorf("scores %v and %v: %d by %s", c.first, c.second, r.Points, r.Reason)
			}
		}
	}
}

func TestConfidenceIsOverPairs(t *testing.T) {
	tally := Tally{points: []int{2, 2, 1, 1, 2, 1, 1, 2}}
	if share, margin := tally.Score(); share != 0.75 || math.Abs(margin-0.2000) > 0.001 {
		t.Fatalf("score = %v ± %v", share, margin)
	}
}

func TestPeerProtocol(t *testing.T) {
	start, _ := engine.ParseFEN(engine.English, "W:WK29:B4")
	game := engine.NewGame(start, engine.DrawRules{})
	if err := game.Play(start.LegalMoves()[0]); err != nil {
		t.Fatal(err)
	}
	var request strings.Builder
	reply, err := NewPeer(&request, strings.NewReader("W:WK25:B8 -30 2.5\n")).Move(t.Context(), game, time.Second)
	if request.String() != "1000 W:WK29:B4 B:WK25:B4\n" {
		t.Errorf("request = %q", request.String())
	}
	if err != nil || reply.Move.String() != "4-8" || reply.Men != -0.3 || reply.Spent != 2500*time.Microsecond {
		t.Errorf("reply = %+v, %v", reply, err)
	}
	for answer, want := range map[string]string{"": "did not answer", "4-8\n": "want a FEN", "W:WK25:B12 0 1\n": "no legal move"} {
		_, err := NewPeer(&request, strings.NewReader(answer)).Move(t.Context(), game, time.Second)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", answer, err, want)
		}
	}
}
