package clubs

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// AddMember makes a member without an account. Someone whom the club knows by that card and name comes back.
func (s *Service) AddMember(ctx context.Context, actor auth.Actor, id string, given persons.Details) (added Member, err error) {
	err = s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) error {
		details, err := given.Checked(tx.Now.Wall)
		if err != nil {
			return err
		}
		details.Club = cmp.Or(details.Club, club.Name)
		player, err := s.recordFor(tx, club, details)
		if err != nil {
			return err
		}
		added = memberOf(&storage.KnownPerson{
			Person: storage.Person{PlayerID: player.ID}, Handle: player.Handle, ShownName: player.Name, Kind: player.Kind, Role: storage.Member,
		}, false)
		added.Details = &details
		return s.Admit(tx, id, player.ID)
	})
	return added, err
}

func (s *Service) recordFor(tx *storage.Tx, club *storage.Club, details persons.Details) (*storage.Player, error) {
	if card := roster.CardKey(details.Card); card != "" {
		known, err := tx.KnownToClub(club.ID)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(known, func(k storage.KnownPerson) bool { return roster.CardKey(k.Card) == card }); i >= 0 {
			holder := known[i]
			if holder.Role != "" || roster.NameKey(holder.Name) != roster.NameKey(details.Name) {
				refusal := fault.Conflict("club_card_taken", "Name", cmp.Or(holder.Name, holder.Handle))
				refusal.Field = "card"
				return nil, refusal
			}
			return holder.Player(), persons.Set(s.Core, tx, map[string]persons.Details{holder.PlayerID: details})
		}
	}
	made, err := persons.Add(tx, persons.Keeper{ClubID: club.ID}, details)
	if err != nil {
		return nil, err
	}
	return made[0], nil
}

// Admit makes members of participants who are not yet. The caller has locked the club, and checked who asks.
func (s *Service) Admit(tx *storage.Tx, clubID string, playerIDs ...string) error {
	if len(playerIDs) == 0 {
		return nil
	}
	counts, err := tx.CountRoles(clubID)
	if err != nil {
		return err
	}
	if counts[storage.Officer]+counts[storage.Member]+len(playerIDs) > MaxMembers {
		return fault.Conflict("club_full", "Max", MaxMembers)
	}
	return s.setRole(tx, clubID, storage.Member, playerIDs...)
}

func (s *Service) setRole(tx *storage.Tx, clubID string, role storage.Role, playerIDs ...string) error {
	rows := make([]storage.Membership, len(playerIDs))
	for i, playerID := range playerIDs {
		rows[i] = storage.Membership{ClubID: clubID, PlayerID: playerID, Role: role, Since: tx.Now.Wall}
	}
	if err := tx.Upsert(rows); err != nil {
		return err
	}
	return persons.Reshow(s.Core, tx, playerIDs...)
}

// SetRole accepts a request to join, takes back someone whose record the club keeps,
// or makes an officer of a member and a member of an officer.
func (s *Service) SetRole(ctx context.Context, actor auth.Actor, id, handle string, role storage.Role) error {
	return s.manageMember(ctx, actor, id, handle, func(tx *storage.Tx, club *storage.Club, player *storage.Player, was storage.Role) error {
		if err := fault.CheckChoice("role", role, storage.Member, storage.Officer); err != nil || role == was {
			return err
		}
		if role == storage.Officer && (player.Kind != storage.Account || player.Suspended) {
			return fault.Conflict("officer_needs_account")
		}
		if !was.Belongs() {
			if err := s.accept(tx, club, player, was); err != nil || role == storage.Member {
				return err
			}
		}
		if err := spareLastOfficer(tx.Reader, id, was); err != nil {
			return err
		}
		if err := tx.SetRole(id, player.ID, role); err != nil || player.ID == actor.PlayerID {
			return err
		}
		return s.tell(tx, club, "club_"+string(role), player)
	})
}

func (s *Service) accept(tx *storage.Tx, club *storage.Club, player *storage.Player, was storage.Role) error {
	if was == "" {
		records, err := tx.People(player.ID)
		if record := records[player.ID]; record == nil || record.ClubID != club.ID || player.Kind != storage.Guest {
			return cmp.Or(err, error(fault.NotFound("member")))
		}
	}
	if err := s.Admit(tx, club.ID, player.ID); err != nil {
		return err
	}
	return s.tell(tx, club, "club_accepted", player)
}

// Remove takes someone out of a club, or declines their request. Their record and results stay.
func (s *Service) Remove(ctx context.Context, actor auth.Actor, id, handle string) error {
	return s.manageMember(ctx, actor, id, handle, func(tx *storage.Tx, club *storage.Club, player *storage.Player, was storage.Role) error {
		if err := s.part(tx, id, player.ID, was); err != nil || player.ID == actor.PlayerID {
			return err
		}
		if was == storage.Requested {
			return s.tell(tx, club, "club_declined", player)
		}
		return s.tell(tx, club, "club_removed", player)
	})
}

func (s *Service) part(tx *storage.Tx, clubID, playerID string, was storage.Role) error {
	if was == "" {
		return fault.NotFound("member")
	}
	if err := spareLastOfficer(tx.Reader, clubID, was); err != nil {
		return err
	}
	if err := tx.Delete(&storage.Membership{ClubID: clubID, PlayerID: playerID}); err != nil {
		return err
	}
	return persons.Reshow(s.Core, tx, playerID)
}

func spareLastOfficer(r storage.Reader, clubID string, leaving storage.Role) error {
	if leaving != storage.Officer {
		return nil
	}
	counts, err := r.CountRoles(clubID)
	if err == nil && counts[storage.Officer] == 1 {
		return fault.Conflict("last_officer")
	}
	return err
}

func (s *Service) manageMember(
	ctx context.Context, actor auth.Actor, id, handle string, change func(*storage.Tx, *storage.Club, *storage.Player, storage.Role) error,
) error {
	return s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) error {
		player, err := tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		if player.PupilOf == id {
			return fault.Conflict("pupil_stays_in_club")
		}
		role, err := tx.Role(id, player.ID)
		if err != nil {
			return err
		}
		return change(tx, club, player, role)
	})
}

// tell sends a notice about the club to someone who has an account.
func (s *Service) tell(tx *storage.Tx, club *storage.Club, code string, player *storage.Player) error {
	if player.Kind != storage.Account {
		return nil
	}
	return s.Notify(tx, storage.Notice{Code: code, Args: map[string]string{"Club": club.Name}, Link: Path(club.ID)}, player.ID)
}
