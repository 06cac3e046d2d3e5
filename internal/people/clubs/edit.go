package clubs

import (
	"cmp"
	"context"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

const codeLength = 20

// NewClub describes a club to found.
type NewClub struct {
	Name        string `json:"name" doc:"Up to 100 characters."`
	Place       string `json:"place,omitempty" doc:"Up to 200 characters."`
	Description string `json:"description,omitempty" doc:"Up to 2,000 characters."`
	NamesMinors bool   `json:"names_minors,omitempty" doc:"Show minors in full, rather than by first name and initial."`
}

// ClubChange changes those fields of a club that it gives.
type ClubChange struct {
	Name        *string `json:"name,omitempty"`
	Place       *string `json:"place,omitempty"`
	Description *string `json:"description,omitempty"`
	NamesMinors *bool   `json:"names_minors,omitempty"`
	Version     int64   `json:"version,omitempty" doc:"The version that you saw. If the club has another, nothing changes."`
}

// Found makes a club, whose first officer is the actor.
func (s *Service) Found(ctx context.Context, actor auth.Actor, wanted NewClub) (*Club, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return nil, err
	}
	club := &storage.Club{ID: ids.New(), FounderID: actor.PlayerID, InvitationCode: ids.Random(codeLength), Version: 1}
	change := ClubChange{Name: &wanted.Name, Place: &wanted.Place, Description: &wanted.Description, NamesMinors: &wanted.NamesMinors}
	if err := change.apply(club); err != nil {
		return nil, err
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(actor.PlayerID); err != nil {
			return err
		}
		founded, err := tx.CountClubsFounded(actor.PlayerID)
		if err := cmp.Or(err, s.Limits.Quota("clubs", founded, maxFounded)); err != nil {
			return err
		}
		club.CreatedAt = tx.Now.Wall
		if err := tx.Insert(club); err != nil {
			return err
		}
		return s.setRole(tx, club.ID, storage.Officer, actor.PlayerID)
	})
	return s.after(ctx, actor, club.ID, err)
}

func (c ClubChange) apply(club *storage.Club) error {
	for stored, given := range map[*string]*string{&club.Name: c.Name, &club.Place: c.Place, &club.Description: c.Description} {
		*stored = strings.TrimSpace(*cmp.Or(given, stored))
	}
	club.NamesMinors = *cmp.Or(c.NamesMinors, &club.NamesMinors)
	club.Search = strings.ToValidUTF8(" "+strings.Join(append(words.Indexed(club.Name), words.Indexed(club.Place)...), " "), "")
	return cmp.Or(
		fault.CheckLine("name", club.Name, 1, MaxName),
		fault.CheckLine("place", club.Place, 0, MaxPlace),
		fault.CheckText("description", club.Description, 0, MaxDescription))
}

// Edit changes a club. Its people follow a new name, or a new choice about minors.
func (s *Service) Edit(ctx context.Context, actor auth.Actor, id string, change ClubChange) (*Club, error) {
	return s.after(ctx, actor, id, s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) error {
		if change.Version != 0 && change.Version != club.Version {
			return fault.Conflict("club_changed")
		}
		before := *club
		if err := change.apply(club); err != nil {
			return err
		}
		club.Version++
		if err := tx.Update(club); err != nil || club.Name == before.Name && club.NamesMinors == before.NamesMinors {
			return err
		}
		return s.followChange(tx, club, before.Name)
	}))
}

func (s *Service) followChange(tx *storage.Tx, club *storage.Club, formerName string) error {
	if err := tx.Expect(storage.Many); err != nil {
		return err
	}
	known, err := tx.KnownToClub(club.ID)
	if err != nil {
		return err
	}
	everyone, renamed := make([]string, len(known)), map[string]persons.Details{}
	for i, person := range known {
		everyone[i] = person.PlayerID
		if person.ClubID == club.ID && person.Club == formerName && club.Name != formerName {
			person.Club = club.Name
			renamed[person.PlayerID] = persons.DetailsOf(&person.Person)
		}
	}
	if err := tx.LockPlayers(everyone...); err != nil {
		return err
	}
	if err := persons.Set(s.Core, tx, renamed); err != nil {
		return err
	}
	return persons.Reshow(s.Core, tx, everyone...)
}

// SetLogo makes a picture file the club's logo.
func (s *Service) SetLogo(ctx context.Context, actor auth.Actor, id string, file []byte) (*Club, error) {
	if err := RequireOfficer(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	picture, err := pictures.Decode("logo", file)
	if err != nil {
		return nil, err
	}
	return s.replaceLogo(ctx, actor, id, picture)
}

// RemoveLogo leaves the club without one.
func (s *Service) RemoveLogo(ctx context.Context, actor auth.Actor, id string) (*Club, error) {
	return s.replaceLogo(ctx, actor, id, nil)
}

func (s *Service) replaceLogo(ctx context.Context, actor auth.Actor, id string, picture *storage.Picture) (*Club, error) {
	return s.after(ctx, actor, id, s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) (err error) {
		if club.LogoID, err = pictures.Replace(tx, club.LogoID, picture); err != nil {
			return err
		}
		return tx.Update(club)
	}))
}

// RenewInvitation gives the club a new invitation code. The old one lets nobody in.
func (s *Service) RenewInvitation(ctx context.Context, actor auth.Actor, id string) (*Club, error) {
	return s.after(ctx, actor, id, s.manage(ctx, actor, id, func(tx *storage.Tx, club *storage.Club) error {
		club.InvitationCode = ids.Random(codeLength)
		return tx.Update(club)
	}))
}
