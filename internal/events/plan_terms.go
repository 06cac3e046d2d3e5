package events

import (
	"cmp"
	"math"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

const Day = 24 * time.Hour

// scoredRules are the rules where a match scores points, and so needs a cap.
func (t Terms) scoredRules() match.Rules {
	rules := t.Rules
	if t.Plan.Rules.MaxGames == nil {
		rules.MaxGames = rules.PointsCap()
		if t.Plan.CountGames {
			rules.MaxGames = 2 * rules.Wins // the same number with each colour
		}
	}
	return rules
}

// RulesFor returns the rules of a match in a stage, so many rounds before the final.
// A team's board scores points in every stage.
func (t Terms) RulesFor(stage tournament.Stage, toFinal int) match.Rules {
	if !stage.NeedsWinner() || t.HasTeams() {
		return t.scoredRules()
	}
	rules, narrowest := t.Rules, math.MaxInt
	for _, longer := range t.Plan.LongerMatches {
		if toFinal < longer.LastRounds && longer.LastRounds < narrowest {
			rules.Wins, rules.MaxGames, narrowest = longer.Wins, longer.MaxGames, longer.LastRounds
		}
	}
	return rules
}

// OpeningRules are the rules of the event's first matches.
func (t Terms) OpeningRules() match.Rules {
	if t.Traits().Eliminates() && !t.HasTeams() {
		return t.Rules
	}
	return t.scoredRules()
}

// TwoPointGames reports whether results are written 2–0, 1–1 and 0–2: in a variant with that custom, when every
// match is a single game. Beside longer matches, such scores would be taken for games won.
func (t Terms) TwoPointGames() bool {
	return pdn.ScoresTwo(t.Rules.Variant) && t.scoredRules().MaxGames == 1 && !t.Traits().Bracket
}

// Traits are what the event's format can do.
func (t Terms) Traits() tournament.Traits {
	traits := t.Plan.Format.Traits()
	traits.TRF = traits.TRF && !t.HasTeams()
	return traits
}

// IsLeague reports whether the matches have play-by dates.
func (t Terms) IsLeague() bool { return t.Plan.DaysPerRound > 0 }

func (t Terms) RoundTime() time.Duration { return time.Duration(t.Plan.DaysPerRound) * Day }

// Capacity is the most entrants that the event takes.
func (t Terms) Capacity() int {
	most := cmp.Or(t.Plan.MaxEntrants, t.Plan.Format.MaxField())
	if t.HasTeams() {
		return min(most, MaxTeams)
	}
	return most
}

func (t Terms) turnUp() time.Duration {
	switch {
	case t.Plan.TurnUpSeconds > 0:
		return time.Duration(t.Plan.TurnUpSeconds) * time.Second
	case t.Rules.Clock != nil && t.Rules.Clock.DaysPerMove > 0:
		return time.Duration(t.Rules.Clock.DaysPerMove) * Day
	case t.Traits().Continuous:
		return defaultArenaTurnUp
	}
	return defaultTurnUp
}

// Staging says how a match of the given stage is played.
func (t Terms) Staging(stage tournament.Stage, openings []int) storage.Terms {
	bracket := stage.NeedsWinner()
	return storage.Terms{
		Terms: match.Terms{
			NeedsWinner: bracket, ColoursByLot: bracket, PlayAll: t.Plan.CountGames && !bracket, Openings: openings,
		},
		TurnUpMS: t.turnUp().Milliseconds(), Scheduled: t.IsLeague(), OverTheBoard: t.Plan.OverTheBoard,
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
	t, err := plan.Resolve()
	if err = cmp.Or(err, fault.CheckRange("entrants", field, 2, plan.Format.MaxField())); err != nil {
		return Estimate{}, err
	}
	return t.Estimate(field), nil
}

// Estimate works out the event's length for a field.
func (t Terms) Estimate(field int) Estimate {
	size := t.Settings.Size(field)
	estimate := Estimate{Entrants: field, Rounds: size.Rounds, Matches: size.Matches, Warnings: t.Settings.Warnings(field)}
	var length time.Duration
	switch {
	case t.Traits().Continuous:
		length = time.Duration(t.Plan.ArenaMinutes) * time.Minute
		estimate.Rounds = max(1, int(length/MatchTime(t.scoredRules())))
		estimate.Matches = estimate.Rounds * (field / 2)
	case t.IsLeague():
		length = time.Duration(size.Rounds) * t.RoundTime()
	default:
		for toFinal := range size.Rounds {
			stage := tournament.StageRounds
			if toFinal < size.BracketRounds {
				stage = tournament.StageKnockout
			}
			length += t.LineUpTime() + MatchTime(t.RulesFor(stage, toFinal))
		}
	}
	estimate.Minutes = int(math.Ceil(length.Minutes()))
	return estimate
}

// MatchTime is how long the slowest match of a round can be expected to take.
func MatchTime(rules match.Rules) time.Duration {
	const movesEach, untimedGame = 30, 30 * time.Minute
	game := untimedGame
	if clock := rules.Clock; clock != nil {
		game = 2 * time.Duration(clock.InitialSeconds+movesEach*clock.IncrementSeconds) * time.Second
		// Correspondence players take about half the days they are given.
		game += movesEach * time.Duration(clock.DaysPerMove) * Day
	}
	// A close match, with one draw in it.
	games := 2 * rules.Wins
	if rules.MaxGames > 0 {
		games = min(games, rules.MaxGames)
	}
	return time.Duration(games) * game
}

// LeastField is the fewest entrants with whom it can start.
func (t Terms) LeastField() int {
	if t.Traits().Continuous {
		return 0 // Anyone can join later.
	}
	return 2
}

// SeedingRating is a participant's rating here, or 0 for the unrated. Online, a
// newcomer counts at the rating with which they will play.
func (t Terms) SeedingRating(player *storage.Player, rating *storage.Rating) int {
	if player.Kind != storage.Account || rating == nil && t.Plan.OverTheBoard {
		return 0
	}
	return players.StrengthOf(rating).Rating
}
