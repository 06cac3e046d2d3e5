// Package match holds the rules of a match between two players: its options,
// when it is decided, and what its next game is. It is pure: chance is passed in.
package match

import (
	"time"

	"github.com/damiera/damiera/engine"
)

// Rules are the settled options of a match. Options.Resolve makes them.
type Rules struct {
	Variant      engine.Variant  `json:"variant" enum:"$variants"`
	Wins         int             `json:"wins" doc:"Won games that take the match."`
	MaxGames     int             `json:"max_games" doc:"The cap on games; 0 for none."`
	Repetitions  int             `json:"repetitions"`
	MoveRule     engine.MoveRule `json:"move_rule" enum:"since_capture,no_progress,off"`
	Openings     []string        `json:"openings,omitempty"`
	Rated        bool            `json:"rated"`
	Clock        *Clock          `json:"clock,omitempty"`
	FEN          string          `json:"fen,omitempty"`
	DeciderPairs int             `json:"decider_pairs"`
}

// Clock is a time control: an initial time with an increment, or days per move.
type Clock struct {
	InitialSeconds   int `json:"initial_seconds,omitempty" doc:"From 15 to 10800."`
	IncrementSeconds int `json:"increment_seconds" required:"false" doc:"Up to 180."`
	DaysPerMove      int `json:"days_per_move,omitempty" doc:"From 1 to 30, instead of the other two."`
}

// Speed is a class of time controls.
type Speed string

// The speeds, by the time a side has for 30 moves.
const (
	Bullet         Speed = "bullet"    // under 3 minutes
	Blitz          Speed = "blitz"     // under 8
	Rapid          Speed = "rapid"     // under 25
	Classical      Speed = "classical" // the rest
	Correspondence Speed = "correspondence"
	Untimed        Speed = "untimed"
)

// Speed classifies the match's clock.
func (r Rules) Speed() Speed {
	if r.Clock == nil {
		return Untimed
	}
	switch length := time.Duration(r.Clock.InitialSeconds+30*r.Clock.IncrementSeconds) * time.Second; {
	case r.Clock.DaysPerMove > 0:
		return Correspondence
	case length < 3*time.Minute:
		return Bullet
	case length < 8*time.Minute:
		return Blitz
	case length < 25*time.Minute:
		return Rapid
	}
	return Classical
}

// DrawRules returns the draws that apply to each game.
func (r Rules) DrawRules() engine.DrawRules {
	return engine.DrawRules{Repetitions: r.Repetitions, MoveRule: r.MoveRule}
}

// PointsCap is the default cap where rounds are scored in points.
func (r Rules) PointsCap() int {
	if len(r.Openings) > 0 {
		return 2 * r.Wins
	}
	return 2*r.Wins - 1
}

// Options returns options that resolve to r.
func (r Rules) Options() Options {
	return Options{
		Variant: r.Variant.String(), Wins: &r.Wins, MaxGames: &r.MaxGames, Repetitions: &r.Repetitions,
		MoveRule: string(r.MoveRule), Openings: r.Openings, Rated: &r.Rated, Clock: r.Clock, FEN: r.FEN,
		DeciderPairs: &r.DeciderPairs,
	}
}
