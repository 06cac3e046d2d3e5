package state

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// RefuseOutsider says why a player cannot enter by themselves an event that is for its club's
// members, or whose organiser accepts each entry. Whoever an organiser has let in may come back.
func (s *State) RefuseOutsider(r storage.Reader, playerID string) error {
	switch admitted := Admitted(s.Entry(playerID)); {
	case !admitted && s.Plan.VetsEntries():
		return fault.Forbidden("entry_by_application")
	case admitted || !s.Plan.ForMembers():
		return nil
	}
	role, err := r.Role(s.Row.ClubID, playerID)
	if err == nil && !role.Belongs() {
		return fault.Forbidden("members_only")
	}
	return err
}

// RefuseUnproven says which of the plan's requirements keeps a player from entering by themselves.
// Whoever was let in may come back, unless they have become a bot where only people play.
func (s *State) RefuseUnproven(r storage.Reader, playerID string, now instant.Wall) error {
	required := s.Plan.Required()
	if Admitted(s.Entry(playerID)) {
		required.MinRatedGames, required.MinAccountDays = 0, 0
	}
	return required.Admit(r, playerID, now)
}
