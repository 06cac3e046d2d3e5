package archive_test

import (
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
)

// generated yields distinct games of random moves, the same for the same seed.
// A quarter are English, and they share 2,000 players and 400 events.
func generated(seed uint64, count, plies int) iter.Seq[*pdn.Game] {
	return func(yield func(*pdn.Game) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		results := []pdn.Result{pdn.WhiteWins, pdn.Draw, pdn.Draw, pdn.BlackWins, pdn.NoResult}
		for number := range count {
			variant := engine.Italian
			if number%4 == 3 {
				variant = engine.English
			}
			game := randomMoves(random, variant, plies)
			game.Result = results[random.IntN(len(results))]
			game.Tags = []pdn.Tag{
				{Name: "Event", Value: "Test cup " + syllables(random.IntN(400))},
				{Name: "Date", Value: fmt.Sprintf("%d.%02d.%02d", 1980+random.IntN(45), 1+random.IntN(12), 1+random.IntN(28))},
				{Name: "Round", Value: fmt.Sprintf("%d.%d", seed, number)},
				{Name: "White", Value: playerName(random.IntN(2000))},
				{Name: "Black", Value: playerName(random.IntN(2000))},
			}
			if !yield(game) {
				return
			}
		}
	}
}

// randomMoves starts again until a game lasts long enough.
func randomMoves(random *rand.Rand, variant engine.Variant, plies int) *pdn.Game {
	game := &pdn.Game{Start: variant.Start()}
	for len(game.Main.Nodes) < plies {
		if moves := game.Final().LegalMoves(); len(moves) > 0 {
			game.Play(moves[random.IntN(len(moves))])
		} else {
			game.Main.Nodes = game.Main.Nodes[:0]
		}
	}
	return game
}

func playerName(number int) string { return syllables(number) + " " + syllables(7000+number%50) }

func syllables(number int) (word string) {
	for range 3 {
		word += string("bcdfglmnprstvz"[number%14]) + string("aeiou"[number/14%5])
		number /= 70
	}
	return word
}
