package computer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/engine"
)

var quick = Options{Nodes: 20_000}

// newGame plays moves from a position, or from the start if fen is empty.
func newGame(t testing.TB, v engine.Variant, rules engine.DrawRules, fen, moves string) *engine.Game {
	t.Helper()
	start := v.Start()
	if fen != "" {
		var err error
		if start, err = engine.ParseFEN(v, fen); err != nil {
			t.Fatal(err)
		}
	}
	game := engine.NewGame(start, rules)
	for text := range strings.FieldsSeq(moves) {
		m, err := game.Position().ParseMove(text)
		if err = errors.Join(err, game.Play(m)); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return game
}

// playOut finishes a game between a level for White and one for Black.
func playOut(t *testing.T, game *engine.Game, white, black Level, options Options) engine.Outcome {
	t.Helper()
	var player Player
	for !game.Outcome().Over() {
		thought, err := player.Choose(t.Context(), game, [...]Level{white, black}[game.Position().Turn()], options)
		if err == nil {
			err = game.Play(thought.Line[0])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return game.Outcome()
}

func TestHigherLevelsWin(t *testing.T) {
	for _, v := range engine.Variants() {
		for weak := Weakest; weak+3 <= Strongest; weak += 2 {
			wins := 0
			for seed := range uint64(4) {
				game := engine.NewGame(v.Start(), v.DefaultDrawRules())
				if playOut(t, game, weak+3, weak, Options{Nodes: 10_000, Seed: seed + 1}).Result == engine.WhiteWins {
					wins++
				}
			}
			if wins < 3 {
				t.Errorf("%s: level %d won %d of 4 against level %d", v, weak+3, wins, weak)
			}
		}
	}
}

func TestOnlyTheFirstLevelOverlooksTheReply(t *testing.T) {
	game := newGame(t, engine.Italian, engine.DrawRules{}, "W:W22:B13", "")
	var player Player
	for level := Weakest; level <= 4; level++ {
		gaveAway := false
		for seed := range uint64(20) {
			thought, err := player.Choose(t.Context(), game, level, Options{Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			gaveAway = gaveAway || thought.Line[0].String() == "22-18"
		}
		if gaveAway != (level == Weakest) {
			t.Errorf("level %d gave the man away: %v", level, gaveAway)
		}
	}
}

func TestRepetitionIsTakenWhenLosingAndAvoidedWhenWinning(t *testing.T) {
	const fen, round = "W:WK14,K18,K23:BK1", "23-27 1-5 27-23 5-1 "
	var player Player
	for _, repetitions := range []int{3, 4} {
		rules := engine.DrawRules{Repetitions: repetitions}
		losing := newGame(t, engine.Italian, rules, fen, strings.Repeat(round, repetitions-2)+"23-27 1-5 27-23")
		thought, err := player.Choose(t.Context(), losing, Strongest, quick)
		if err != nil || thought.Line[0].String() != "5-1" || thought.Score != (Score{}) {
			t.Errorf("losing, draw at %d: %+v, %v", repetitions, thought, err)
		}
		// Whatever it likes best the first time, it does not play into the draw.
		winning := newGame(t, engine.Italian, rules, fen, strings.Repeat(round, repetitions-2)+"23-27 1-5")
		if got := playOut(t, winning, Strongest, Strongest, quick); got.Result != engine.WhiteWins {
			t.Errorf("winning, draw at %d: %v", repetitions, got)
		}
	}
}

func TestTheMoveRuleIsSeenComing(t *testing.T) {
	moves := strings.Repeat("29-25 1-5 25-29 5-1 ", 19)
	var player Player
	for rule, drawn := range map[engine.MoveRule]bool{engine.NoProgress: true, engine.MoveRuleOff: false} {
		game := newGame(t, engine.English, engine.DrawRules{MoveRule: rule}, "W:WK29,K30,K31:BK1", moves)
		thought, err := player.Evaluate(t.Context(), game, quick)
		if err != nil || (thought.Score == Score{}) != drawn {
			t.Errorf("%s: score %v, %v", rule, thought.Score.Men(), err)
		}
	}
}

func TestEndgamesWinInTheAnnouncedNumberOfPlies(t *testing.T) {
	endgames, err := BuildEndgames(t.Context(), engine.English, nil)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Nodes: 100, Endgames: endgames}
	game := newGame(t, engine.English, engine.English.DefaultDrawRules(), "W:WK29,K30:BK1", "")
	thought, err := new(Player).Evaluate(t.Context(), game, options)
	winner, plies, forced := thought.Score.Forced()
	if err != nil || !forced || winner != engine.White || plies < 15 {
		t.Fatalf("%s wins in %d: %v, %v", winner, plies, forced, err)
	}
	if got := playOut(t, game, Strongest, Strongest, options); got.Result != engine.WhiteWins || game.Ply() != plies {
		t.Fatalf("%v after %d plies, want a win after %d", got, game.Ply(), plies)
	}
	if endgames.tablesFor(engine.Italian) != nil || endgames.tablesFor(engine.International) != nil {
		t.Error("English tables are used in another variant")
	}
}

func TestReviewMarksTheBlunderWithABetterLine(t *testing.T) {
	// 14-11 gives a man away.
	game := newGame(t, engine.Italian, engine.DrawRules{}, "", "22-18 11-15 18-13 9x18 21x14 10x19 23x14 6-10 14-11 7x14")
	verdicts, err := new(Player).Review(t.Context(), game, quick)
	if err != nil || len(verdicts) != game.Ply()+1 {
		t.Fatalf("%d verdicts, %v", len(verdicts), err)
	}
	const gift = 8
	worst := verdicts[gift]
	if worst.Mark == "" || worst.Line[0] == game.Moves()[gift] || len(worst.Line) < 3 {
		t.Errorf("14-11 is marked %q, with %v instead", worst.Mark, worst.Line)
	}
	for _, sound := range []int{0, 1, 9, 10} {
		if verdicts[sound].Mark != "" {
			t.Errorf("ply %d is marked %q", sound, verdicts[sound].Mark)
		}
	}
	if last := verdicts[game.Ply()]; last.Score.Men() > -0.3 || last.Score.Expected(engine.Black) < 0.7 {
		t.Errorf("a man down, White has %.2f", last.Score.Men())
	}
}

func TestRefusals(t *testing.T) {
	var player Player
	game := newGame(t, engine.Italian, engine.DrawRules{}, "", "")
	for want, options := range map[string]Options{"needs a limit": {}, "needs a clock": {Time: time.Second}} {
		if _, err := player.Choose(t.Context(), game, Strongest, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	if _, err := player.Choose(t.Context(), game, 9, quick); err == nil {
		t.Error("level 9 was accepted")
	}
	over := newGame(t, engine.Italian, engine.DrawRules{}, "W:W:B1", "")
	if _, err := player.Choose(t.Context(), over, Weakest, quick); !errors.Is(err, engine.ErrGameOver) {
		t.Errorf("in a finished game: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := player.Choose(ctx, game, Strongest, Options{Nodes: 1 << 40, Pause: cancel}); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}

func TestMoveTimeNeverRunsAClockOut(t *testing.T) {
	for _, increment := range []time.Duration{0, time.Second, time.Minute} {
		remaining := 15 * time.Second
		for range 200 {
			if remaining -= MoveTime(remaining, increment); remaining <= 0 {
				t.Fatalf("lost on time with an increment of %v", increment)
			}
			remaining += increment
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.String(), func(b *testing.B) {
			nodes := 0
			for b.Loop() {
				thought, err := new(Player).Evaluate(b.Context(), engine.NewGame(v.Start(), v.DefaultDrawRules()), Options{Nodes: 2e6})
				if err != nil {
					b.Fatal(err)
				}
				nodes += thought.Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
		})
	}
}

func TestAPlayerThatForgetsThinksAsANewOne(t *testing.T) {
	for _, v := range engine.Variants() {
		var player Player
		player.Forget()
		think := func() string {
			thought, err := player.Evaluate(t.Context(), engine.NewGame(v.Start(), v.DefaultDrawRules()), Options{Nodes: 3000})
			if err != nil {
				t.Fatal(err)
			}
			return fmt.Sprint(thought)
		}
		first, remembering := think(), think()
		player.Forget()
		if again := think(); again != first || remembering == first {
			t.Errorf("%v: thought %s when new, %s with its memory, and %s after forgetting", v, first, remembering, again)
		}
	}
}
