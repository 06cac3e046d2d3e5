package state

import (
	"github.com/damiera/damiera/internal/platform/fault"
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
