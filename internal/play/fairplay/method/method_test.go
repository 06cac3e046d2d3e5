package method_test

import (
	"math"
	"testing"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/play/fairplay/method"
)

func total(games int, s method.Sample) (t method.Total) {
	for range games {
		t.Add(s)
	}
	return t
}

// peers have losses of 2, 3, 4… and variations of 50, 51, 52…
func peers(count int) (all []method.Total) {
	for i := range count {
		all = append(all, total(3, method.Sample{Choices: 10, Loss: float64(2 + i), Timed: 10, Variation: float64(50 + i)}))
	}
	return all
}

func TestAFlagTakesBothFiguresAndEnoughGames(t *testing.T) {
	for name, c := range map[string]struct {
		games, peers int
		sample       method.Sample
		want         string
	}{
		"exact and even":          {3, 20, method.Sample{Choices: 10, Timed: 10, Variation: 5}, method.Flagged},
		"one in twenty is as low": {3, 20, method.Sample{Choices: 10, Loss: 2, Timed: 10, Variation: 50}, method.Flagged},
		"two in twenty are":       {3, 20, method.Sample{Choices: 10, Loss: 3, Timed: 10, Variation: 5}, method.Unflagged},
		"only exact":              {50, 20, method.Sample{Choices: 10, Timed: 10, Variation: 60}, method.Unflagged},
		"only even":               {50, 20, method.Sample{Choices: 10, Loss: 9, Timed: 10, Variation: 5}, method.Unflagged},
		"exact, without a clock":  {50, 20, method.Sample{Choices: 10}, method.NoTimes},
		"two games":               {2, 20, method.Sample{Choices: 40, Timed: 40, Variation: 5}, method.TooFewGames},
		"27 choices":              {3, 20, method.Sample{Choices: 9, Timed: 9, Variation: 5}, method.TooFewGames},
		"19 peers":                {3, 19, method.Sample{Choices: 10, Timed: 10, Variation: 5}, method.NoNorm},
	} {
		if got := method.Compare(total(c.games, c.sample), peers(c.peers)); got.Finding != c.want {
			t.Errorf("%s: %+v, want %s", name, got, c.want)
		}
	}
}

func TestEveryMoveWeighsTheSameAndTheNormIsTheMedian(t *testing.T) {
	player := total(1, method.Sample{Choices: 30, Loss: 2, Timed: 5, Variation: 40})
	player.Add(method.Sample{Choices: 10, Loss: 10, Timed: 10, Variation: 70})
	player.Add(method.Sample{})
	tooNew := total(2, method.Sample{Choices: 40, Timed: 40})
	c := method.Compare(player, append(peers(20), tooNew))
	if player.Games != 2 || c.Choices != 40 || c.Loss.Value != 4 || *c.Loss.Norm != 11.5 || c.Loss.AsLow != 3 || c.Loss.Peers != 20 ||
		c.Variation.Value != 60 || *c.Variation.Norm != 59.5 {
		t.Errorf("%+v, variation %+v", c, c.Variation)
	}
}

// played is a game of 24 plies between two levels.
func played(t *testing.T, white, black brain.Level) *engine.Game {
	game, player := engine.NewGame(engine.Italian.Start(), engine.DrawRules{}), new(brain.Player)
	for ply := range 24 {
		thought, err := player.Choose(t.Context(), game, []brain.Level{white, black}[ply%2], brain.Options{Nodes: 20_000, Seed: 3})
		if err == nil {
			err = game.Play(thought.Line[0])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func measure(t *testing.T, game *engine.Game, clock method.Clock) [2]method.Sample {
	t.Helper()
	samples, err := method.Measure(t.Context(), new(brain.Player), brain.Options{}, game, clock)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestTheWeakerSideLosesMore(t *testing.T) {
	samples := measure(t, played(t, brain.Strongest, 2), method.Clock{})
	if strong, weak := samples[engine.White], samples[engine.Black]; strong.Choices == 0 || weak.Loss < 2*strong.Loss+1 || strong.Timed+weak.Timed > 0 {
		t.Errorf("level 8 has %+v, and level 2 %+v", strong, weak)
	}
}

func TestOnlyRealChoicesAreMeasuredAndTimed(t *testing.T) {
	game := played(t, brain.Strongest, brain.Strongest)
	// White takes 2 s over each choice, and no time over the rest. Black takes 1 s and 3 s in turn.
	clockFrom := func(initial int64) (clock method.Clock, choices [2]int) {
		clock.IncrementMS = 1000
		position, left := game.Start(), [2]int64{initial, initial}
		for ply, move := range game.Moves() {
			side := position.Turn()
			if left[side] += clock.IncrementMS; ply >= method.BookPlies && len(position.LegalMoves()) > 1 {
				left[side] -= [2]int64{2000, 1000 + 2000*int64(choices[side]%2)}[side]
				choices[side]++
			}
			clock.Readings, position = append(clock.Readings, left[side]), position.Play(move)
		}
		return clock, choices
	}
	clock, choices := clockFrom(60_000)
	if choices[0]+choices[1] == game.Ply()-method.BookPlies {
		t.Fatal("the game has no forced move")
	}
	samples := measure(t, game, clock)
	for side, s := range samples {
		if want := []float64{0, 55}[side]; s.Choices != choices[side] || s.Timed != s.Choices || math.Abs(s.Variation-want) > 8 {
			t.Errorf("side %d has %+v, want %d choices and a variation of about %.0f", side, s, choices[side], want)
		}
	}
	scramble, _ := clockFrom(3000)
	if s := measure(t, game, scramble)[engine.White]; s.Timed != 0 || s.Loss != samples[engine.White].Loss {
		t.Errorf("short of time, White has %+v", s)
	}
}

func TestADecidedGameHasNoChoices(t *testing.T) {
	start, err := engine.ParseFEN(engine.Italian, "W:WK29,K30,K31,K32,25,26,27,28:BK1")
	if err != nil {
		t.Fatal(err)
	}
	game := engine.NewGame(start, engine.DrawRules{})
	for _, text := range []string{"28-24", "1-5", "27-23", "5-1", "26-22", "1-5", "25-21", "5-1", "29-25", "1-5", "30-26", "5-1"} {
		move, err := game.Position().ParseMove(text)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if samples := measure(t, game, method.Clock{}); samples != [2]method.Sample{} {
		t.Errorf("%+v", samples)
	}
}
