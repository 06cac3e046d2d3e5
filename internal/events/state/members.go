package state

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// RefuseOutsider says why a player cannot enter by themselves an event that is for its club's members.
// Whoever an organiser has let in may come back.
func (s *State) RefuseOutsider(r storage.Reader, playerID string) error {
	if !s.Plan.ForMembers() || Admitted(s.Entry(playerID)) {
		return nil
	}
	role, err := r.Role(s.Row.ClubID, playerID)
	if err == nil && !role.Belongs() {
		return fault.Forbidden("members_only")
	}
	return err
}
