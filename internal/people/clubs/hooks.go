package clubs

import (
	"slices"

	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// seniority orders the roles, from none.
var seniority = []storage.Role{"", storage.Requested, storage.Member, storage.Officer}

// merge leaves the survivor, in each club, the higher of the two roles.
func (s *Service) merge(tx *storage.Tx, merged core.Merge) error {
	moving, err := tx.MembershipsOf(merged.FromID)
	if err != nil || len(moving) == 0 {
		return err
	}
	for _, membership := range moving {
		had, err := tx.Role(membership.ClubID, merged.IntoID)
		if err != nil {
			return err
		}
		if err := tx.Delete(&membership); err != nil {
			return err
		}
		if slices.Index(seniority, membership.Role) > slices.Index(seniority, had) {
			membership.PlayerID = merged.IntoID
			if err := tx.Upsert([]storage.Membership{membership}); err != nil {
				return err
			}
		}
	}
	return persons.Reshow(s.Core, tx, merged.IntoID)
}

// forget takes an erased participant out of every club. One that loses its last officer passes to the
// site's administrators: a member who was never chosen must not come to see cards and birth years.
func (s *Service) forget(tx *storage.Tx, playerID string) error {
	memberships, err := tx.MembershipsOf(playerID)
	if err != nil {
		return err
	}
	for _, membership := range memberships {
		last := spareLastOfficer(tx.Unaffected(), membership.ClubID, membership.Role)
		if last != nil && !fault.Is(last, "last_officer") {
			return last
		}
		if err := tx.Delete(&membership); err != nil {
			return err
		}
		if last == nil {
			continue
		}
		club, err := tx.Club(membership.ClubID)
		if err != nil {
			return err
		}
		if err := s.tellOfficers(tx, club, "club_orphaned", playerID); err != nil {
			return err
		}
	}
	return nil
}
