package team

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/tournament"
)

// Encounter is what was played under a pairing of two teams. Its pairs, and the
// sides of its results, are the first team's and the second's, whatever the colours.
type Encounter struct {
	Teams  [2]string
	Boards []Board
	// Decider is the result of the deciding match, if there is one.
	Decider tournament.Result
}

// Board is one match of an encounter. An empty seat has no player.
type Board struct {
	Players [2]string
	Result  tournament.Result
}

// A Decision says what gave a winner to an encounter that was level on board points.
type Decision string

// The decisions, in the order in which they are tried.
const (
	ByHigherBoards Decision = "higher_boards"
	ByDecider      Decision = "deciding_match"
)

// Score is how an encounter stands.
type Score struct {
	// Points are those of the boards that are over, and ByBoard has each board's.
	Points  [2]float64
	ByBoard [][2]float64
	// Result counts boards as its games, and has an outcome once the encounter is over.
	Result tournament.Result
	// DecidedBy is [ByDecider] from the moment that a deciding match is needed.
	DecidedBy Decision
}

// Score adds up an encounter's boards. A team that forfeits them all unplayed forfeits the encounter.
func (r Rules) Score(e Encounter, needsWinner bool) Score {
	score := Score{ByBoard: make([][2]float64, len(e.Boards))}
	scoring := tournament.Settings{Points: r.Points, CountedGames: r.CountedGames}
	over, absent := len(e.Boards) > 0, [2]bool{true, true}
	for i, board := range e.Boards {
		switch board.Result.Outcome {
		case "":
			over = false
			continue
		case tournament.FirstWins:
			score.Result.FirstGames++
		case tournament.SecondWins:
			score.Result.SecondGames++
		case tournament.Drawn:
			score.Result.DrawnGames++
		}
		score.ByBoard[i] = scoring.Score(board.Result)
		for side, missing := range Absent(board.Result) {
			score.Points[side] += score.ByBoard[i][side]
			absent[side] = absent[side] && missing
		}
	}
	switch {
	case !over:
	case absent[0] || absent[1]:
		score.Result = Forfeit(absent[0], absent[1])
	default:
		score.decide(e.Decider, needsWinner)
	}
	return score
}

func (s *Score) decide(decider tournament.Result, needsWinner bool) {
	if s.Result.Outcome = outcomeOf(s.Points); s.Result.Outcome != tournament.Drawn || !needsWinner {
		return
	}
	if at := slices.IndexFunc(s.ByBoard, func(points [2]float64) bool { return points[0] != points[1] }); at >= 0 {
		s.Result.Outcome, s.DecidedBy = outcomeOf(s.ByBoard[at]), ByHigherBoards
		return
	}
	s.Result.Outcome, s.Result.Forfeit, s.DecidedBy = decider.Outcome, decider.Outcome == tournament.BothLose, ByDecider
}

func outcomeOf(points [2]float64) tournament.Outcome {
	return [...]tournament.Outcome{tournament.SecondWins, tournament.Drawn, tournament.FirstWins}[cmp.Compare(points[0], points[1])+1]
}
