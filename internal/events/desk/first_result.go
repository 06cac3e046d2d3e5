package desk

import (
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// CheckResult completes a result as SetResult would, or says why the match cannot have it.
func CheckResult(m *storage.Match, in ResultInput) (tournament.Result, error) {
	return resultFor(m, in)
}

// PlayedResults are the ways in which a match can end at the board, or nil if they are too many to list.
func PlayedResults(m *storage.Match) []tournament.Result {
	scoring := scoringOf(m)
	if !scoring.OneGame {
		return scoring.Results
	}
	var results []tournament.Result
	for _, outcome := range []tournament.Outcome{tournament.FirstWins, tournament.Drawn, tournament.SecondWins} {
		if result, err := resultFor(m, ResultInput{Outcome: outcome}); err == nil {
			results = append(results, result)
		}
	}
	return results
}

// SetFirstResult is SetResult inside an organiser's change, for a match in a room that has no result.
func SetFirstResult(c *running.Change, matchID string, in ResultInput) error {
	p, err := ruledOn(c.State, matchID)
	if err != nil {
		return err
	}
	in.Seen = &SeenResult{}
	return c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
		r, err := rule(c.State, p, m, in)
		if err != nil || r.repeats() {
			return err
		}
		if err := r.confirmedBy(in); err != nil {
			return err
		}
		return enforce(c, r, m, in.Reason)
	})
}
