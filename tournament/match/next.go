package match

import (
	"slices"
	"time"

	"github.com/damiera/damiera/engine/openings"
)

// Next returns the game, without an id, that follows the finished games of an
// undecided match. The lot returns a random number from 0 to n-1.
func Next(rules Rules, terms Terms, games []Game, lot func(n int) int) Game {
	next := Game{Stage: nextStage(rules, games), Starter: First}
	switch {
	case next.Stage == Armageddon || len(games) == 0 && terms.ColoursByLot:
		next.Starter = []Outcome{First, Second}[lot(2)]
	case len(games) > 0:
		next.Starter = games[len(games)-1].Starter.Other()
	}
	switch {
	case len(rules.Openings) == 0:
	case countStage(games, next.Stage)%2 == 1:
		next.Opening = games[len(games)-1].Opening
	default:
		next.Opening = drawOpening(rules, terms, games, lot)
	}
	return next
}

func nextStage(rules Rules, games []Game) Stage {
	switch {
	case rules.MaxGames == 0 || countStage(games, Regular) < rules.MaxGames:
		return Regular
	case countStage(games, Decider) < 2*rules.DeciderPairs:
		return Decider
	}
	return Armageddon
}

// drawOpening picks among the openings that the match has played least.
func drawOpening(rules Rules, terms Terms, games []Game, lot func(int) int) int {
	played := map[int]int{}
	for _, game := range games {
		played[game.Opening]++
	}
	for _, number := range terms.Openings {
		if played[number] == 0 {
			return number
		}
	}
	numbers := rules.OpeningNumbers()
	least := played[slices.MinFunc(numbers, func(a, b int) int { return played[a] - played[b] })]
	numbers = slices.DeleteFunc(numbers, func(number int) bool { return played[number] > least })
	return numbers[lot(len(numbers))]
}

// OpeningNumbers lists the openings that the match may draw.
func (r Rules) OpeningNumbers() []int {
	if len(r.Openings) == 0 {
		return nil
	}
	// Resolve has checked the names.
	chosen, _ := openings.Select(r.Variant, r.Openings...)
	numbers := make([]int, len(chosen))
	for i, opening := range chosen {
		numbers[i] = opening.Number
	}
	return numbers
}

// InitialTimes returns the times of the first and second mover in a game of
// the given stage. Both are 0 for days per move.
func (c Clock) InitialTimes(stage Stage) (first, second time.Duration) {
	initial := time.Duration(c.InitialSeconds) * time.Second
	switch stage {
	case Decider:
		return initial / 2, initial / 2
	case Armageddon:
		return initial / 2, initial / 2 * 4 / 5
	}
	return initial, initial
}
