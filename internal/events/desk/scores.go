package desk

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

const (
	maxTypedGames = 200
	// fewEndings is how many of a match's endings are listed, for one player.
	fewEndings = 6
)

// resultFor completes what an organiser typed, and refuses what the match could not have come to.
func resultFor(m *storage.Match, in ResultInput) (tournament.Result, error) {
	typed := match.Score{First: in.FirstGames, Second: in.SecondGames, Draws: in.DrawnGames}
	scored, forfeit := typed != match.Score{}, in.Forfeit || in.Outcome == tournament.BothLose
	if in.Outcome == "" && scored {
		in.Outcome = state.Outcomes[typed.Leader()]
	}
	err := cmp.Or(
		fault.CheckChoice("outcome", in.Outcome, tournament.FirstWins, tournament.SecondWins, tournament.Drawn, tournament.BothLose, events.NotPlayed),
		fault.CheckRange("first_games", typed.First, 0, maxTypedGames),
		fault.CheckRange("second_games", typed.Second, 0, maxTypedGames),
		fault.CheckRange("drawn_games", typed.Draws, 0, maxTypedGames))
	switch {
	case err != nil:
		return tournament.Result{}, err
	case in.Outcome == events.NotPlayed && (scored || forfeit), in.Outcome == tournament.Drawn && forfeit:
		return tournament.Result{}, fault.Invalid("outcome", "bad_result")
	case in.Outcome == events.NotPlayed:
		return tournament.Result{}, nil
	}

	scores, ending := match.ScoresOf(m.Rules, m.Terms.Terms), match.Ending{Outcome: state.MatchOutcome(in.Outcome), Score: typed}
	if !scored && !forfeit {
		ending = plainest(m, scores, ending.Outcome)
	}
	// A match without a cap never ends level by itself, but its players may stop it so.
	stopped := forfeit || ending.Outcome == match.Draw && ending.Leader() == match.Draw && m.Rules.MaxGames == 0
	switch {
	case ending.Outcome == match.Draw && m.Terms.NeedsWinner:
		return tournament.Result{}, impossible("needs_winner", scores)
	case !scores.CanEnd(ending) && (!stopped || !scores.GoesOn(ending.Score)):
		return tournament.Result{}, impossible("bad_result", scores)
	}
	result := resultOfEnding(ending)
	result.Forfeit = forfeit
	return result, nil
}

// plainest is the ending of an outcome in which every game went the same way.
func plainest(m *storage.Match, scores match.Scores, outcome match.Outcome) match.Ending {
	won := match.Ending{Outcome: match.First, Score: scores.Shutout()}
	switch outcome {
	case match.First:
		return won
	case match.Second:
		return won.Swapped()
	}
	return match.Ending{Outcome: match.Draw, Score: match.Score{Draws: max(1, m.Rules.MaxGames)}}
}

func resultOfEnding(e match.Ending) tournament.Result {
	return tournament.Result{Outcome: state.Outcomes[e.Outcome], FirstGames: e.First, SecondGames: e.Second, DrawnGames: e.Draws}
}

// impossible refuses a score with the shortest that are possible.
func impossible(code string, scores match.Scores) error {
	endings, more := firstEndings(scores)
	refusal := fault.Invalid("outcome", code, "Endings", endings, "More", more, "Level", code == "needs_winner")
	refusal.Key = "error.impossible_score"
	return refusal.With("possible", forBothSides(endings)).With("more_possible", more)
}

func firstEndings(scores match.Scores) (endings []match.Ending, more bool) {
	for ending := range scores.Endings() {
		if len(endings) == fewEndings {
			return endings, true
		}
		endings = append(endings, ending)
	}
	return endings, false
}

// forBothSides lists the first player's wins, then the draws, then the second's wins in reverse.
func forBothSides(endings []match.Ending) []tournament.Result {
	var won, drawn, lost []tournament.Result
	for _, e := range endings {
		if e.Outcome == match.Draw {
			drawn = append(drawn, resultOfEnding(e))
		} else {
			won, lost = append(won, resultOfEnding(e)), append(lost, resultOfEnding(e.Swapped()))
		}
	}
	slices.Reverse(lost)
	return slices.Concat(won, drawn, lost)
}

// Scoring is how a match's result can be asked for.
type Scoring struct {
	// OneGame means that the first game to be won, or the only one, settles the match.
	OneGame bool
	// Results are all the possible ones, if they are few.
	Results []tournament.Result
}

// Scoring returns that of a match.
func (s *Service) Scoring(ctx context.Context, matchID string) (Scoring, error) {
	m, err := s.DB.Read(ctx).Match(matchID)
	if err != nil {
		return Scoring{}, err
	}
	return scoringOf(m), nil
}

func scoringOf(m *storage.Match) Scoring {
	scores := match.ScoresOf(m.Rules, m.Terms.Terms)
	scoring := Scoring{OneGame: scores.Shutout().Games() == 1 && m.Rules.MaxGames <= 1}
	if endings, more := firstEndings(scores); !more {
		scoring.Results = forBothSides(endings)
	}
	return scoring
}
