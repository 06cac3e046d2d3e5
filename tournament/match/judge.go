package match

// Outcome is who took a game or a match. It is empty until that is known.
type Outcome string

// The outcomes. First and Second also name the two players of a match.
const (
	First   Outcome = "first"
	Second  Outcome = "second"
	Draw    Outcome = "draw"
	Neither Outcome = "neither" // both players lost by forfeit
)

// Other swaps First and Second.
func (o Outcome) Other() Outcome {
	switch o {
	case First:
		return Second
	case Second:
		return First
	}
	return o
}

// Stage is the part of a match to which a game belongs.
type Stage string

// The stages. The last two are played only by a match that needs a winner and
// is level at its cap.
const (
	Regular Stage = "regular"
	// Decider games come in pairs, at half the initial time.
	Decider Stage = "decider"
	// In the Armageddon the second mover has less time, and wins with a draw.
	Armageddon Stage = "armageddon"
)

// Terms are what the setting of a match adds to its rules.
type Terms struct {
	// NeedsWinner sends a match that is level at its cap to the deciders.
	NeedsWinner bool `json:"needs_winner,omitempty"`
	// PlayAll plays every game up to the cap, whatever the score.
	PlayAll bool `json:"play_all,omitempty"`
	// ColoursByLot draws who moves first in game 1. Otherwise First does.
	ColoursByLot bool `json:"colours_by_lot,omitempty"`
	// Openings are the numbers of the openings to play before any is drawn.
	Openings []int `json:"openings,omitempty"`
}

// Game is what a match needs to know of one of its games.
type Game struct {
	ID    string `json:"id"`
	Stage Stage  `json:"stage"`
	// Starter is the player who has the side that moves first.
	Starter Outcome `json:"starter"`
	// Opening is the number of the drawn opening, or 0.
	Opening int     `json:"opening,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
}

// Score counts games.
type Score struct {
	First, Second, Draws int
}

// Tally counts the games that have an outcome.
func Tally(games []Game) Score {
	var score Score
	for _, game := range games {
		switch game.Outcome {
		case First:
			score.First++
		case Second:
			score.Second++
		case Draw:
			score.Draws++
		}
	}
	return score
}

// Leader returns who has won more games, or Draw.
func (s Score) Leader() Outcome {
	switch {
	case s.First > s.Second:
		return First
	case s.Second > s.First:
		return Second
	}
	return Draw
}

// Judge returns the outcome of a match after the given finished games, or ""
// if another game is due.
func Judge(rules Rules, terms Terms, games []Game) Outcome {
	if len(games) == 0 {
		return ""
	}
	score, last := Tally(games), games[len(games)-1]
	leader := score.Leader()
	switch last.Stage {
	case Armageddon:
		if last.Outcome == Draw {
			return last.Starter.Other()
		}
		return last.Outcome
	case Decider:
		if countStage(games, Decider)%2 == 1 || leader == Draw {
			return ""
		}
		return leader
	}
	remaining := rules.MaxGames - len(games)
	if rules.MaxGames > 0 && remaining <= 0 {
		if leader == Draw && terms.NeedsWinner {
			return ""
		}
		return leader
	}
	pairUnfinished := len(rules.Openings) > 0 && len(games)%2 == 1
	if pairUnfinished || leader == Draw || terms.PlayAll && rules.MaxGames > 0 {
		return ""
	}
	most, fewest := max(score.First, score.Second), min(score.First, score.Second)
	if most >= rules.Wins || rules.MaxGames > 0 && most-fewest > remaining {
		return leader
	}
	return ""
}

func countStage(games []Game, stage Stage) int {
	count := 0
	for _, game := range games {
		if game.Stage == stage {
			count++
		}
	}
	return count
}
