package clubs

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/storage"
)

// ClubSummary is a club in a list.
type ClubSummary struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Place   string `json:"place"`
	Logo    string `json:"logo" doc:"The path of a PNG picture, outside /api/v1; or empty."`
	Members int    `json:"members"`
}

// Club is a club as one reader sees it.
type Club struct {
	ClubSummary
	Description string       `json:"description"`
	NamesMinors bool         `json:"names_minors"`
	Officers    int          `json:"officers"`
	Role        storage.Role `json:"role,omitempty" enum:"officer,member,requested" doc:"What you are to the club."`
	// Officer is true for administrators too.
	Officer        bool      `json:"can_manage"`
	Requests       int       `json:"requests,omitempty" doc:"How many ask to join. For officers."`
	InvitationCode string    `json:"invitation_code,omitempty" doc:"For officers."`
	Version        int64     `json:"version"`
	CreatedAt      time.Time `json:"created_at"`
}

// MayLeave reports whether the reader is a member whom the club can do without.
func (c *Club) MayLeave() bool {
	return c.Role == storage.Member || c.Role == storage.Officer && c.Officers > 1
}

func summarise(club *storage.Club, members int) ClubSummary {
	return ClubSummary{club.ID, club.Name, club.Place, pictures.Path(club.LogoID), members}
}

// Get reads a club.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id string) (*Club, error) {
	r := s.DB.Read(ctx)
	club, err := r.Club(id)
	if err != nil {
		return nil, err
	}
	counts, err := r.CountRoles(id)
	if err != nil {
		return nil, err
	}
	view := &Club{
		ClubSummary: summarise(club, counts[storage.Officer]+counts[storage.Member]), Officers: counts[storage.Officer],
		Description: club.Description, NamesMinors: club.NamesMinors, Version: club.Version, CreatedAt: club.CreatedAt.Time(),
	}
	if view.Role, err = r.Role(id, actor.PlayerID); err != nil {
		return nil, err
	}
	if view.Officer = manages(actor, view.Role); view.Officer {
		view.Requests, view.InvitationCode = counts[storage.Requested], club.InvitationCode
	}
	return view, nil
}

// Summary reads a club, without counting its members.
func (s *Service) Summary(ctx context.Context, id string) (ClubSummary, error) {
	club, err := s.DB.Read(ctx).Club(id)
	if err != nil {
		return ClubSummary{}, err
	}
	return summarise(club, 0), nil
}

// manages reports whether RequireOfficer admits an actor who has a role.
func manages(actor auth.Actor, role storage.Role) bool {
	return actor.Require(auth.ScopeOrganise) == nil && (role == storage.Officer || actor.RequireAdmin() == nil)
}

// after answers an act with the club as it now stands.
func (s *Service) after(ctx context.Context, actor auth.Actor, id string, actErr error) (*Club, error) {
	if actErr != nil {
		return nil, actErr
	}
	return s.Get(ctx, actor, id)
}

// ListQuery chooses clubs.
type ListQuery struct {
	Search string `query:"q" maxLength:"100" doc:"The beginnings of words of the name or the place, in any case, with or without accents."`
	Mine   bool   `query:"mine" doc:"Only the clubs to which you belong."`
	paging.Request
}

// List returns a page of clubs, by name.
func (s *Service) List(ctx context.Context, actor auth.Actor, query ListQuery) (paging.List[ClubSummary], error) {
	return paging.ByOffset(query.Request, func(offset, limit int) ([]ClubSummary, error) {
		if err := fault.CheckLine("q", query.Search, 0, MaxSearch); err != nil || query.Mine && !actor.SignedIn() {
			return nil, err
		}
		memberID := ""
		if query.Mine {
			memberID = actor.PlayerID
		}
		found, err := s.DB.Read(ctx).Clubs(query.Search, memberID, offset, limit)
		summaries := make([]ClubSummary, len(found))
		for i, club := range found {
			summaries[i] = summarise(&club.Club, club.Members)
		}
		return summaries, err
	})
}

// RunBy lists the clubs of which the actor is an officer, without counting their members.
func (s *Service) RunBy(ctx context.Context, actor auth.Actor) ([]ClubSummary, error) {
	found, err := s.DB.Read(ctx).ClubsRunBy(actor.PlayerID)
	summaries := make([]ClubSummary, len(found))
	for i, club := range found {
		summaries[i] = summarise(&club, 0)
	}
	return summaries, err
}
