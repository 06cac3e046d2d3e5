package following

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/followdb"
)

const maxClubs = 20

// FollowedClub is a club that the reader follows.
type FollowedClub struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Place string `json:"place"`
}

// refuseClub keeps a pupil to their own.
func refuseClub(actor auth.Actor, clubID string) error {
	if actor.PupilOf == clubID {
		return nil
	}
	return actor.RefusePupil()
}

func among(clubs []storage.Club, id string) bool {
	return slices.ContainsFunc(clubs, func(club storage.Club) bool { return club.ID == id })
}

// FollowClub makes the actor follow a club, or stop. It makes them no member, and shows them nothing private.
func (s *Service) FollowClub(ctx context.Context, actor auth.Actor, id string, follow bool) error {
	return s.change(ctx, actor, func(tx *storage.Tx) error {
		if _, err := tx.LockClub(id); err != nil {
			return err
		}
		record := &followdb.ClubFollow{PlayerID: actor.PlayerID, ClubID: id}
		if !follow {
			return tx.Delete(record)
		}
		followed, err := followdb.Clubs(tx, actor.PlayerID)
		if err != nil || among(followed, id) {
			return err
		}
		if err := refuseClub(actor, id); err != nil {
			return err
		}
		if err := s.Limits.Quota("club_follows", len(followed), maxClubs); err != nil {
			return err
		}
		return tx.Insert(record)
	})
}

// ClubOffer says what FollowClub would let the actor do.
func (s *Service) ClubOffer(ctx context.Context, actor auth.Actor, id string) (Offer, error) {
	if actor.Require(auth.ScopePlay) != nil {
		return Offer{}, nil
	}
	followed, err := followdb.Clubs(s.DB.Read(ctx), actor.PlayerID)
	return Offer{Following: among(followed, id), Allowed: refuseClub(actor, id) == nil}, err
}

// Clubs lists those that the actor follows, by name.
func (s *Service) Clubs(ctx context.Context, actor auth.Actor) ([]FollowedClub, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	found, err := followdb.Clubs(s.DB.Read(ctx), actor.PlayerID)
	clubs := make([]FollowedClub, len(found))
	for i, club := range found {
		clubs[i] = FollowedClub{club.ID, club.Name, club.Place}
	}
	return clubs, err
}
