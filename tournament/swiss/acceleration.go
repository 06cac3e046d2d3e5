package swiss

import "slices"

// VirtualIn returns the points that are added to the player's score to pair a round.
func (p Player) VirtualIn(round int) Points {
	if round < 1 || round > len(p.Virtual) {
		return 0
	}
	return p.Virtual[round-1]
}

// pairingScore applies C.04.7 Article 1.5.
func (e Event) pairingScore(p Player, round int) Points {
	return e.Score(p, round-1) + p.VirtualIn(round)
}

// AllowsBaku applies C.04.7 Article 1.1: a win is worth two draws, and a loss nothing.
func (s Scoring) AllowsBaku() bool { return s.Win == 2*s.Draw && s.Loss == 0 }

// LastOfGroupA returns the pairing number that ends the first half of those paired
// in round 1, rounded up to an even number (C.04.7 Article 1.2), or 0 if there is
// nobody. A latecomer does not move it to another player (1.3).
func (e Event) LastOfGroupA() int {
	var numbers []int
	begun := e.PairedRounds() > 0
	for _, p := range e.Players {
		if !p.Result(1).Outcome.leftOut() || !begun && len(p.Results) == 0 {
			numbers = append(numbers, p.Number)
		}
	}
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return numbers[min(len(numbers), 2*((len(numbers)+3)/4))-1]
}

// bakuPoints applies C.04.7 Article 1.4: the first half of the rounds is
// accelerated, by a win in its own first half and then by half a win.
func (e Event) bakuPoints() []Points {
	points := make([]Points, max(0, (e.Rounds+1)/2))
	for i := range points {
		if points[i] = e.Scoring.Win; 2*i >= len(points) {
			points[i] /= 2
		}
	}
	return points
}

// WithBaku returns the event with the virtual points of the Baku method, for the
// players up to a pairing number.
func (e Event) WithBaku(lastOfGroupA int) Event {
	points := e.bakuPoints()
	e.Players = slices.Clone(e.Players)
	for i, p := range e.Players {
		if e.Players[i].Virtual = nil; p.Number <= lastOfGroupA {
			e.Players[i].Virtual = points
		}
	}
	return e
}

// FollowsBaku reports whether the virtual points are those of the Baku method, and
// for the players up to which number. Rounds that a player misses are not compared.
func (e Event) FollowsBaku() (lastOfGroupA int, follows bool) {
	for _, p := range e.Players {
		if slices.ContainsFunc(p.Virtual, func(points Points) bool { return points > 0 }) {
			lastOfGroupA = max(lastOfGroupA, p.Number)
		}
	}
	if lastOfGroupA == 0 || e.Rounds == 0 || !e.Scoring.AllowsBaku() {
		return 0, false
	}
	for i, usual := range e.WithBaku(lastOfGroupA).Players {
		for round := 1; round <= e.Rounds; round++ {
			missed := round <= len(usual.Results) && usual.Result(round).Outcome.leftOut()
			if !missed && usual.VirtualIn(round) != e.Players[i].VirtualIn(round) {
				return 0, false
			}
		}
	}
	return lastOfGroupA, true
}
