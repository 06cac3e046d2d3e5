package state

import (
	"slices"

	"github.com/damiera/damiera/internal/storage"
)

// RollRound is the round for which an organiser can now say who has come, or 0.
func (s *State) RollRound() int {
	if !s.Traits().Attendance || s.RequireRunning() != nil {
		return 0
	}
	return s.Event().RoundDue()
}

// Ticked reports whether an organiser has said if an entrant has come to a round.
func Ticked(e *storage.Entry, round int) bool {
	return e.PresentRound == round || e.AbsentRound == round
}

// RollCalled reports whether an organiser has said who has come to a round.
func (s *State) RollCalled(round int) bool {
	return slices.ContainsFunc(s.Entries, func(e *storage.Entry) bool { return Ticked(e, round) })
}

// AwaitsRollCall reports whether the draft only guesses who is in the room. Those
// who enter for the first round are taken to be there.
func (s *State) AwaitsRollCall() bool {
	round := s.RollRound()
	return round > 1 && s.Plan.OverTheBoard && !s.RollCalled(round) && !s.Row.DraftEdited
}
