package swiss

import (
	"errors"
	"fmt"
	"slices"
)

// Validate reports the first contradiction in the event: a *PlayerError if it
// lies in a player's record. A rematch or a second allocated bye is none, since
// an arbiter may have paired by hand.
func (e Event) Validate() error {
	if e.Rounds < 0 || e.Rounds > MaxRounds {
		return fmt.Errorf("an event has at most %d rounds, not %d", MaxRounds, e.Rounds)
	}
	if s := e.Scoring; min(s.Win, s.Draw, s.Loss, s.ForfeitLoss, s.Absence, s.HalfBye, s.AllocatedBye,
		s.Of(ForfeitWin), s.Of(FullBye)) < 0 {
		return errors.New("points cannot be negative")
	}
	if e.Scoring.PerGame(e.Games).Times(e.Games) != e.Scoring {
		return fmt.Errorf("the points of a round cannot be shared among %d games", e.Games)
	}
	players := make(map[int]Player, len(e.Players))
	for i, p := range e.Players {
		if len(p.Virtual) > 0 && slices.Min(p.Virtual) < 0 {
			return errors.New("virtual points cannot be negative")
		}
		if p.Number < 1 || p.Number > MaxPlayers {
			return p.Fault(i, 0, Because("number_range", "pairing numbers run from 1 to %d", MaxPlayers))
		}
		if _, taken := players[p.Number]; taken {
			return p.Fault(i, 0, Because("number_twice", "the pairing number is used twice"))
		}
		players[p.Number] = p
	}
	for i, p := range e.Players {
		for r := range p.Results {
			if cause := e.contradiction(p, r+1, players); cause != nil {
				return p.Fault(i, r+1, cause)
			}
		}
	}
	for _, prohibition := range e.Prohibitions {
		for _, number := range prohibition.Players {
			if _, ok := players[number]; !ok {
				return fmt.Errorf("a prohibition names player %d, who does not exist", number)
			}
		}
	}
	return nil
}

// replies lists the outcomes that the opponent of a player with each outcome may have.
// An arbiter can give both players a loss, or one a loss and the other a draw.
var replies = map[Outcome][]Outcome{
	Pending:     {Pending},
	Win:         {Loss},
	Draw:        {Draw, Loss},
	Loss:        {Win, Draw, Loss},
	ForfeitWin:  {ForfeitLoss},
	ForfeitLoss: {ForfeitWin, ForfeitLoss},
}

func (e Event) contradiction(p Player, round int, players map[int]Player) *Reason {
	own := p.Result(round)
	opponent, exists := players[own.Opponent]
	theirs := opponent.Result(round)
	switch {
	case own.Outcome > ForfeitLoss || own.Color > Black:
		return Because("unknown_outcome", "unknown outcome or colour")
	case round > MaxRounds:
		return Because("too_many_rounds", "an event has at most %d rounds", MaxRounds)
	case e.Rounds > 0 && round > e.Rounds && own.Outcome != Absent:
		return Because("beyond_last_round", "the event has only %d rounds", e.Rounds)
	case own.Opponent == 0 && (own.Outcome.Played() || own.Outcome == Pending):
		return Because("no_opponent", "a game needs an opponent")
	case own.Opponent == 0:
		return nil
	case replies[own.Outcome] == nil:
		return Because("bye_with_opponent", "a bye or an absence cannot have an opponent (%d)", own.Opponent)
	case own.Opponent == p.Number:
		return Because("own_opponent", "a player cannot be their own opponent")
	case !exists:
		return Because("unknown_opponent", "opponent %d does not exist", own.Opponent)
	case theirs.Opponent == 0:
		return Because("opponent_unpaired", "opponent %d has no opponent in that round", own.Opponent)
	case theirs.Opponent != p.Number:
		return Because("opponent_elsewhere", "opponent %d is paired with %d in that round", own.Opponent, theirs.Opponent)
	case own.Color == NoColor && own.Outcome != ForfeitWin && own.Outcome != ForfeitLoss:
		return Because("no_colour", "a game needs a colour")
	case own.Color != NoColor && own.Color == theirs.Color:
		return Because("same_colour", "opponent %d has the same colour", own.Opponent)
	case !slices.Contains(replies[own.Outcome], theirs.Outcome),
		e.Games > 1 && own.Outcome.Played() && (own.Games.Total() != e.Games || !own.Games.fits(theirs.Games)):
		return Because("results_differ", "the result contradicts that of opponent %d", own.Opponent)
	}
	return nil
}
