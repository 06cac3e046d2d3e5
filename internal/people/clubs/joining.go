package clubs

import (
	"cmp"
	"context"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

// joinings keeps someone who joins and leaves without rest from flooding the officers with notices.
var joinings = limits.Rate{Name: "join-club", Burst: 10, Every: 10 * time.Minute}

// Join makes the actor a member if the code is the club's. Without a code, it asks the officers.
func (s *Service) Join(ctx context.Context, actor auth.Actor, id, code string) (*Club, error) {
	return s.after(ctx, actor, id, s.actAsPlayer(ctx, actor, id, func(tx *storage.Tx, club *storage.Club, role storage.Role) error {
		switch {
		case role.Belongs(), role == storage.Requested && code == "":
			return nil
		case code != "" && !invites(club, code):
			return fault.Invalid("code", "club_invitation")
		}
		if err := s.Limits.Take(tx, joinings, actor.PlayerID); err != nil {
			return err
		}
		joined, err := tx.MembershipsOf(actor.PlayerID)
		if err == nil && role == "" {
			err = s.Limits.Quota("memberships", len(joined), maxJoined)
		}
		if err != nil {
			return err
		}
		if code == "" {
			return s.ask(tx, club, actor.PlayerID)
		}
		if err := s.Admit(tx, id, actor.PlayerID); err != nil {
			return err
		}
		return s.tellOfficers(tx, club, "club_joined", actor.PlayerID)
	}))
}

func invites(club *storage.Club, code string) bool {
	return subtle.ConstantTimeCompare([]byte(code), []byte(club.InvitationCode)) == 1
}

// Invites reports whether a code is the club's present one.
func (s *Service) Invites(ctx context.Context, id, code string) (bool, error) {
	club, err := s.DB.Read(ctx).Club(id)
	return err == nil && invites(club, code), err
}

func (s *Service) ask(tx *storage.Tx, club *storage.Club, playerID string) error {
	counts, err := tx.CountRoles(club.ID)
	if err := cmp.Or(err, s.Limits.Quota("club_requests", counts[storage.Requested], maxRequests)); err != nil {
		return err
	}
	if err := s.setRole(tx, club.ID, storage.Requested, playerID); err != nil {
		return err
	}
	return s.tellOfficers(tx, club, "club_requested", playerID)
}

// Leave takes the actor out of a club, or withdraws their request.
func (s *Service) Leave(ctx context.Context, actor auth.Actor, id string) (*Club, error) {
	return s.after(ctx, actor, id, s.actAsPlayer(ctx, actor, id, func(tx *storage.Tx, _ *storage.Club, role storage.Role) error {
		if role == "" {
			return nil
		}
		return s.part(tx, id, actor.PlayerID, role)
	}))
}

func (s *Service) actAsPlayer(
	ctx context.Context, actor auth.Actor, id string, act func(*storage.Tx, *storage.Club, storage.Role) error,
) error {
	if err := actor.RequireIndependent(auth.ScopePlay); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		club, err := tx.LockClub(id)
		if err != nil {
			return err
		}
		role, err := tx.Role(id, actor.PlayerID)
		if err != nil {
			return err
		}
		return act(tx, club, role)
	})
}

// tellOfficers tells about a player those who run the club: its officers, or without any the site's administrators.
func (s *Service) tellOfficers(tx *storage.Tx, club *storage.Club, code, aboutID string) error {
	// The change is about one person, who is not told.
	officers, err := tx.Unaffected().ClubMembers(club.ID, storage.Officer)
	if err != nil {
		return err
	}
	officers = slices.DeleteFunc(officers, func(officer storage.KnownPerson) bool { return officer.PlayerID == aboutID })
	var playerIDs []string
	for _, officer := range officers {
		playerIDs = append(playerIDs, officer.PlayerID)
	}
	if len(officers) == 0 {
		admins, err := tx.Unaffected().Administrators()
		if err != nil {
			return err
		}
		for _, admin := range admins {
			if admin.ID != aboutID {
				playerIDs = append(playerIDs, admin.ID)
			}
		}
	}
	notice := storage.NoticeNaming(aboutID, code, Path(club.ID)+"/members")
	notice.Args["Club"] = club.Name
	return s.Notify(tx, notice, playerIDs...)
}
