package match

import "iter"

// Games is how many games the score counts.
func (s Score) Games() int { return s.First + s.Second + s.Draws }

// Ending is a way in which a match can end.
type Ending struct {
	Outcome Outcome
	Score
}

// Scores knows which scores a match can reach, for a result that is typed in
// without its games. It remembers its answers, so it is not for concurrent use.
type Scores struct {
	rules  Rules
	terms  Terms
	goesOn map[Score]bool
}

// ScoresOf returns the scores of a match.
func ScoresOf(rules Rules, terms Terms) Scores {
	return Scores{rules, terms, map[Score]bool{{}: true}}
}

// GoesOn reports whether games in some order reach the score with the match undecided.
func (s Scores) GoesOn(score Score) bool {
	goesOn, known := s.goesOn[score]
	if !known {
		goesOn = min(score.First, score.Second, score.Draws) >= 0 && s.verdict(score) == "" && s.reached(score)
		s.goesOn[score] = goesOn
	}
	return goesOn
}

// CanEnd reports whether games in some order end the match so.
func (s Scores) CanEnd(e Ending) bool {
	if min(e.First, e.Second, e.Draws) < 0 {
		return false
	}
	verdict := s.verdict(e.Score)
	// A drawn Armageddon leaves the score level, and goes to either player.
	byLot := verdict == Draw && s.terms.NeedsWinner
	fits := byLot && (e.Outcome == First || e.Outcome == Second) || !byLot && verdict != "" && verdict == e.Outcome
	return fits && s.reached(e.Score)
}

func (s Scores) reached(score Score) bool {
	return s.GoesOn(Score{score.First - 1, score.Second, score.Draws}) ||
		s.GoesOn(Score{score.First, score.Second - 1, score.Draws}) ||
		s.GoesOn(Score{score.First, score.Second, score.Draws - 1})
}

// verdict is Judge for games in any order, which matters only to the Armageddon.
// That one comes after a level score, so whoever leads has won it.
func (s Scores) verdict(score Score) Outcome {
	limit := s.rules.MaxGames
	if limit > 0 && score.Games() >= s.longest() {
		return score.Leader()
	}
	games := make([]Game, score.Games())
	for i := range games {
		games[i] = Game{Stage: Regular, Outcome: Draw}
		if i < score.First {
			games[i].Outcome = First
		} else if i < score.First+score.Second {
			games[i].Outcome = Second
		}
		if limit > 0 && i >= limit {
			games[i].Stage = Decider
		}
	}
	return Judge(s.rules, s.terms, games)
}

// longest is the most games that a match with a cap can take.
func (s Scores) longest() int {
	if s.terms.NeedsWinner {
		return s.rules.MaxGames + 2*s.rules.DeciderPairs + 1
	}
	return s.rules.MaxGames
}

// Endings yields those that First wins and those that are drawn: the shortest
// first, and then the most one-sided. Without a cap it never stops.
func (s Scores) Endings() iter.Seq[Ending] {
	return func(yield func(Ending) bool) {
		for games := s.Shutout().Games(); s.rules.MaxGames == 0 || games <= s.longest(); games++ {
			for lead := games; lead >= 0; lead-- {
				for lost := (games - lead) / 2; lost >= 0; lost-- {
					e := Ending{First, Score{lead + lost, lost, games - lead - 2*lost}}
					if lead == 0 && !s.terms.NeedsWinner {
						e.Outcome = Draw
					}
					if s.CanEnd(e) && !yield(e) {
						return
					}
				}
			}
		}
	}
}

// Shutout is the score at which the match ends if First wins every game.
func (s Scores) Shutout() (score Score) {
	for s.GoesOn(score) {
		score.First++
	}
	return score
}

// Swapped is the ending with the players' parts exchanged.
func (e Ending) Swapped() Ending {
	return Ending{e.Outcome.Other(), Score{e.Second, e.First, e.Draws}}
}
