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
	if s := e.Scoring; min(s.Win, s.Draw, s.Loss, s.ForfeitLoss, s.Absence, s.HalfBye, s.AllocatedBye) < 0 {
		return errors.New("points cannot be negative")
	}
	players := make(map[int]Player, len(e.Players))
	for i, p := range e.Players {
		if p.Number < 1 || p.Number > MaxPlayers {
			return &PlayerError{i, p.Number, 0, fmt.Sprintf("pairing numbers run from 1 to %d", MaxPlayers)}
		}
		if _, taken := players[p.Number]; taken {
			return &PlayerError{i, p.Number, 0, "the pairing number is used twice"}
		}
		players[p.Number] = p
	}
	for i, p := range e.Players {
		for r := range p.Results {
			if cause := e.contradiction(p, r+1, players); cause != "" {
				return &PlayerError{i, p.Number, r + 1, cause}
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

func (e Event) contradiction(p Player, round int, players map[int]Player) string {
	own := p.Result(round)
	opponent, exists := players[own.Opponent]
	theirs := opponent.Result(round)
	switch {
	case own.Outcome > ForfeitLoss || own.Color > Black:
		return "unknown outcome or colour"
	case round > MaxRounds:
		return fmt.Sprintf("an event has at most %d rounds", MaxRounds)
	case e.Rounds > 0 && round > e.Rounds && own.Outcome != Absent:
		return fmt.Sprintf("the event has only %d rounds", e.Rounds)
	case own.Opponent == 0 && (own.Outcome.Played() || own.Outcome == Pending):
		return "a game needs an opponent"
	case own.Opponent == 0:
		return ""
	case replies[own.Outcome] == nil:
		return fmt.Sprintf("a bye or an absence cannot have an opponent (%d)", own.Opponent)
	case own.Opponent == p.Number:
		return "a player cannot be their own opponent"
	case !exists:
		return fmt.Sprintf("opponent %d does not exist", own.Opponent)
	case theirs.Opponent == 0:
		return fmt.Sprintf("opponent %d has no opponent in that round", own.Opponent)
	case theirs.Opponent != p.Number:
		return fmt.Sprintf("opponent %d is paired with %d in that round", own.Opponent, theirs.Opponent)
	case own.Color == NoColor && own.Outcome != ForfeitWin && own.Outcome != ForfeitLoss:
		return "a game needs a colour"
	case own.Color != NoColor && own.Color == theirs.Color:
		return fmt.Sprintf("opponent %d has the same colour", own.Opponent)
	case !slices.Contains(replies[own.Outcome], theirs.Outcome):
		return fmt.Sprintf("the result contradicts that of opponent %d", own.Opponent)
	}
	return ""
}
