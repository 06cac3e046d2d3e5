package match

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// playEveryWay returns what Next and Judge make of every run of up to so many games.
func playEveryWay(rules Rules, terms Terms, most int) (undecided map[Score]bool, endings map[Ending]bool) {
	undecided, endings = map[Score]bool{}, map[Ending]bool{}
	var play func(games []Game)
	play = func(games []Game) {
		if outcome := Judge(rules, terms, games); outcome != "" {
			endings[Ending{outcome, Tally(games)}] = true
			return
		}
		if undecided[Tally(games)] = true; len(games) == most {
			return
		}
		next := Game{Stage: nextStage(rules, games)}
		starters := []Outcome{First}
		if next.Stage == Armageddon {
			starters = append(starters, Second)
		}
		for _, next.Starter = range starters {
			for _, next.Outcome = range []Outcome{First, Second, Draw} {
				play(append(slices.Clip(games), next))
			}
		}
	}
	play(nil)
	return undecided, endings
}

func TestScoresAreExactlyThoseThatPlayCanReach(t *testing.T) {
	const most = 8
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		rules := Rules{Wins: 1 + random.IntN(4), MaxGames: random.IntN(7), DeciderPairs: random.IntN(3)}
		terms := Terms{NeedsWinner: random.IntN(2) == 0, PlayAll: random.IntN(3) == 0}
		if random.IntN(2) == 0 && (rules.MaxGames == 1 || rules.MaxGames%2 == 0) {
			rules.Openings = []string{"any"}
		}
		undecided, endings := playEveryWay(rules, terms, most)
		scores, listed := ScoresOf(rules, terms), map[Ending]bool{}
		for e := range scores.Endings() {
			if e.Games() > most {
				break
			}
			listed[e], listed[e.Swapped()] = true, true
		}
		for i := range (most + 1) * (most + 1) * (most + 1) {
			score := Score{i % (most + 1), i / (most + 1) % (most + 1), i / (most + 1) / (most + 1)}
			if score.Games() > most {
				continue
			}
			if scores.GoesOn(score) != undecided[score] {
				t.Fatalf("%+v, %+v: play goes on at %v: %v", rules, terms, score, undecided[score])
			}
			for _, outcome := range []Outcome{First, Second, Draw, Neither, ""} {
				if e := (Ending{outcome, score}); scores.CanEnd(e) != endings[e] || listed[e] != endings[e] {
					t.Fatalf("%+v, %+v: play ends %v: %v; listed: %v", rules, terms, e, endings[e], listed[e])
				}
			}
		}
	}
}

func TestALongScoreIsJudgedWithoutTryingEveryOrder(t *testing.T) {
	for _, rules := range []Rules{
		{Wins: maxWins}, {Wins: maxWins, MaxGames: maxCap, DeciderPairs: maxDeciderPairs}, {Wins: 1, Openings: []string{"any"}},
	} {
		for _, score := range []Score{{200, 199, 199}, {200, 200, 200}, {50, 49, 200}, {60, 59, 86}, {49, 40, 116}, {200, 198, 200}} {
			scores := ScoresOf(rules, Terms{NeedsWinner: true})
			if scores.CanEnd(Ending{First, score}); len(scores.goesOn) > 5000 {
				t.Errorf("%+v: %v looked at %d scores", rules, score, len(scores.goesOn))
			}
		}
	}
}
