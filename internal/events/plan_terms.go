package events

import (
	"cmp"
	"math"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

const day = 24 * time.Hour

// scoredRules are the rules where a match scores points, and so needs a cap.
func (t terms) scoredRules() match.Rules {
	rules := t.rules
	if t.plan.Rules.MaxGames == nil {
		rules.MaxGames = rules.PointsCap()
		if t.plan.CountGames {
			rules.MaxGames = 2 * rules.Wins // the same number with each colour
		}
	}
	return rules
}

// rulesFor returns the rules of a match in a stage, so many rounds before the final.
func (t terms) rulesFor(stage tournament.Stage, toFinal int) match.Rules {
	if !stage.NeedsWinner() {
		return t.scoredRules()
	}
	rules, narrowest := t.rules, math.MaxInt
	for _, longer := range t.plan.LongerMatches {
		if toFinal < longer.LastRounds && longer.LastRounds < narrowest {
			rules.Wins, rules.MaxGames, narrowest = longer.Wins, longer.MaxGames, longer.LastRounds
		}
	}
	return rules
}

// openingRules are the rules of the event's first matches.
func (t terms) openingRules() match.Rules {
	if t.isBracket() {
		return t.rules
	}
	return t.scoredRules()
}

func (t terms) isBracket() bool {
	return t.plan.Format == tournament.SingleElimination || t.plan.Format == tournament.DoubleElimination
}

func (t terms) isArena() bool { return t.plan.Format == tournament.Arena }

func (t terms) isLeague() bool { return t.plan.DaysPerRound > 0 }

func (t terms) roundTime() time.Duration { return time.Duration(t.plan.DaysPerRound) * day }

func (t terms) capacity() int { return cmp.Or(t.plan.MaxEntrants, t.plan.Format.MaxField()) }

func (t terms) turnUp() time.Duration {
	switch {
	case t.plan.TurnUpSeconds > 0:
		return time.Duration(t.plan.TurnUpSeconds) * time.Second
	case t.rules.Clock != nil && t.rules.Clock.DaysPerMove > 0:
		return time.Duration(t.rules.Clock.DaysPerMove) * day
	case t.isArena():
		return defaultArenaTurnUp
	}
	return defaultTurnUp
}

// staging says how a match of the given stage is played.
func (t terms) staging(stage tournament.Stage, openings []int) storage.Terms {
	bracket := stage.NeedsWinner()
	return storage.Terms{
		Terms: match.Terms{
			NeedsWinner: bracket, ColoursByLot: bracket, PlayAll: t.plan.CountGames && !bracket, Openings: openings,
		},
		TurnUpMS: t.turnUp().Milliseconds(), Scheduled: t.isLeague(), OverTheBoard: t.plan.OverTheBoard,
	}
}

// Estimate is how much play an event holds, and about how long it takes.
type Estimate struct {
	Entrants int                  `json:"entrants" doc:"The field for which this is worked out."`
	Rounds   int                  `json:"rounds"`
	Matches  int                  `json:"matches"`
	Minutes  int                  `json:"minutes" doc:"If the longest match of each round uses its clocks for 30 moves a game."`
	Warnings []tournament.Warning `json:"warnings,omitempty"`
}

// EstimatePlan returns the estimate of a plan for a number of entrants.
func EstimatePlan(plan Plan, field int) (Estimate, error) {
	plan.Name = cmp.Or(plan.Name, "?") // A form asks before it is filled in.
	t, err := plan.resolve()
	if err = cmp.Or(err, fault.CheckRange("entrants", field, 2, plan.Format.MaxField())); err != nil {
		return Estimate{}, err
	}
	return t.estimate(field), nil
}

func (t terms) estimate(field int) Estimate {
	size := t.settings.Size(field)
	estimate := Estimate{Entrants: field, Rounds: size.Rounds, Matches: size.Matches, Warnings: t.settings.Warnings(field)}
	var length time.Duration
	switch {
	case t.isArena():
		length = time.Duration(t.plan.ArenaMinutes) * time.Minute
		estimate.Rounds = max(1, int(length/matchTime(t.scoredRules())))
		estimate.Matches = estimate.Rounds * (field / 2)
	case t.isLeague():
		length = time.Duration(size.Rounds) * t.roundTime()
	default:
		for toFinal := range size.Rounds {
			stage := tournament.StageRounds
			if toFinal < size.BracketRounds {
				stage = tournament.StageKnockout
			}
			length += matchTime(t.rulesFor(stage, toFinal))
		}
	}
	estimate.Minutes = int(math.Ceil(length.Minutes()))
	return estimate
}

// matchTime is how long the slowest match of a round can be expected to take.
func matchTime(rules match.Rules) time.Duration {
	const movesEach, untimedGame = 30, 30 * time.Minute
	game := untimedGame
	if clock := rules.Clock; clock != nil {
		game = 2 * time.Duration(clock.InitialSeconds+movesEach*clock.IncrementSeconds) * time.Second
		// Correspondence players take about half the days they are given.
		game += movesEach * time.Duration(clock.DaysPerMove) * day
	}
	// A close match, with one draw in it.
	games := 2 * rules.Wins
	if rules.MaxGames > 0 {
		games = min(games, rules.MaxGames)
	}
	return time.Duration(games) * game
}
