package state

import (
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// Counted returns the pairing of a match between two people that counts.
func (s *State) Counted(matchID string) (*storage.Pairing, error) {
	p, err := s.Contested(matchID)
	if err == nil && s.IsEncounter(p) {
		return nil, fault.Conflict("encounter_has_boards")
	}
	return p, err
}

// Contested is Counted for an encounter of two teams too.
func (s *State) Contested(matchID string) (*storage.Pairing, error) {
	p := s.OfMatch(matchID)
	switch {
	case p == nil:
		return nil, fault.NotFound("match")
	case p.Voided:
		return nil, fault.Conflict("match_reset")
	case p.SecondID == "":
		return nil, fault.Conflict("match_is_bye")
	case s.HasEmptySeat(p):
		return nil, fault.Conflict("board_is_empty")
	}
	return p, nil
}

// FitsProposal reports whether a time can be proposed for a league match.
func FitsProposal(p *storage.Pairing, at, now instant.Wall) bool { return now < at && at <= p.PlayBy }

// RefuseAcceptance says why a player cannot accept the proposal for a time, or is nil.
func RefuseAcceptance(p *storage.Pairing, playerID string, when time.Time, now instant.Wall) error {
	switch {
	case p.ProposedTime == 0 || p.ProposerID == playerID:
		return fault.Conflict("no_proposal")
	case p.ProposedTime.Time().Unix() != when.Unix() || p.ProposedTime <= now:
		return fault.Conflict("proposal_changed")
	}
	return nil
}

// RoundKey names a round among all of an event's stages.
type RoundKey struct {
	Stage tournament.Stage
	Round int
}

func RoundOf(slot tournament.Slot) RoundKey { return RoundKey{slot.Stage, slot.Round} }

// ReleaseKey is the round under which a slot is released. An arena is all one.
func (s *State) ReleaseKey(slot tournament.Slot) RoundKey {
	if s.Traits().Continuous {
		slot.Round = 1
	}
	return RoundOf(slot)
}

// Released returns the record of a slot's round, or nil if it is not released.
func (s *State) Released(slot tournament.Slot) *storage.ReleasedRound {
	key := s.ReleaseKey(slot)
	for i, round := range s.Row.Rounds {
		if (RoundKey{round.Stage, round.Round}) == key {
			return &s.Row.Rounds[i]
		}
	}
	return nil
}

func Plays(p *storage.Pairing, playerID string) bool {
	return p.FirstID == playerID || p.SecondID == playerID
}

// Fixtures are the matches of a round robin or of groups that are still to come.
func (s *State) Fixtures() []tournament.Pairing {
	if !s.Started() || s.Row.Status.Over() {
		return nil
	}
	return s.Event().Fixtures()
}

// Starter says who moves first in a room, where no game of the server's shows it.
// A bracket's colours go by lot, and the numbers that the two drew on entry are that lot.
func (s *State) Starter(p *storage.Pairing) match.Outcome {
	switch {
	case !s.Plan.OverTheBoard || p.SecondID == "" || s.IsEncounter(p):
		return ""
	case IsTeamBoard(p) && !s.IsDecider(p):
		return match.First
	case p.Stage.NeedsWinner() && (s.Entry(p.FirstID).Lot+s.Entry(p.SecondID).Lot+p.Round)%2 == 0:
		return match.Second
	}
	return match.First
}

// BegunSlots are those of some matches that have begun, and of the encounters with a game scored on any board.
func (s *State) BegunSlots(matchIDs []string) map[tournament.Slot]bool {
	matches, begun := s.ByMatch(), map[tournament.Slot]bool{}
	for _, matchID := range matchIDs {
		begun[SlotOf(matches[matchID])] = true
	}
	for _, p := range s.TeamBoards {
		if !p.Voided && p.FirstGames+p.SecondGames+p.DrawnGames > 0 {
			begun[SlotOf(p)] = true
		}
	}
	return begun
}

// LastRound is the latest round that has been published.
func (s *State) LastRound() (last int) {
	for _, p := range s.Pairings {
		if !p.Voided {
			last = max(last, p.Round)
		}
	}
	return last
}
