package clubs

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/storage"
)

// Delete removes a club that holds nothing but its last member, such as one founded by mistake.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, id string) error {
	return s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) error {
		if err := refuseDeletion(tx.Reader, id); err != nil {
			return err
		}
		left, err := tx.ClubMembers(id, storage.Officer, storage.Member, storage.Requested)
		if err != nil {
			return err
		}
		var playerIDs []string
		for _, member := range left {
			playerIDs = append(playerIDs, member.PlayerID)
			if err := tx.Delete(&storage.Membership{ClubID: id, PlayerID: member.PlayerID}); err != nil {
				return err
			}
		}
		if _, err := pictures.Replace(tx, club.LogoID, nil); err != nil {
			return err
		}
		if err := s.ClubDeleted.Run(tx, id); err != nil {
			return err
		}
		if err := tx.Delete(club); err != nil {
			return err
		}
		return persons.Reshow(s.Core, tx, playerIDs...)
	})
}

// MayDelete reports whether Delete would let an officer.
func (s *Service) MayDelete(ctx context.Context, id string) (bool, error) {
	err := refuseDeletion(s.DB.Read(ctx), id)
	if fault.Is(err, "club_in_use") {
		return false, nil
	}
	return err == nil, err
}

func refuseDeletion(r storage.Reader, id string) error {
	inUse, err := r.ClubInUse(id)
	if inUse {
		return fault.Conflict("club_in_use")
	}
	return err
}

// SpareClubs refuses to let an account go that is the only officer of a club in which another could take over.
func SpareClubs(r storage.Reader, playerID string) error {
	run, err := r.ClubsRunBy(playerID)
	if err != nil {
		return err
	}
	for _, club := range run {
		counts, countErr := r.CountRoles(club.ID)
		heirs, err := r.CountPossibleOfficers(club.ID)
		if err = cmp.Or(countErr, err); err != nil {
			return err
		}
		if counts[storage.Officer] == 1 && heirs > 0 {
			return fault.Conflict("last_officer_of", "Club", club.Name)
		}
	}
	return nil
}
