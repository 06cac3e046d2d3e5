package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/storage"
)

const clubsTag = "Clubs"

type (
	memberSearch struct {
		ID string `path:"id"`
		clubs.MemberQuery
	}
	memberOfClub struct {
		ID       string `path:"id"`
		Username string `path:"username"`
	}
	roleRequest struct {
		Role storage.Role `json:"role" enum:"member,officer"`
	}
	roleOfMember struct {
		ID       string `path:"id"`
		Username string `path:"username"`
		Body     roleRequest
	}
	joinRequest struct {
		Code string `json:"code,omitempty" maxLength:"100" doc:"The club's invitation code. Without it, the officers are asked."`
	}
)

func aboutClubs(at, id, summary string, scope auth.Scope) route {
	return route{at: at, id: id, tag: clubsTag, summary: summary, scope: scope}
}

func runningClubs(at, id, summary string) route {
	return aboutClubs(at, id, summary, auth.ScopeOrganise)
}

func clubRoutes(s *server) {
	handle(s, aboutClubs("GET /clubs", "listClubs", "List clubs, by name", ""),
		func(c *call, in *clubs.ListQuery) (paging.List[clubs.ClubSummary], error) {
			return s.Clubs.List(c, c.actor, *in)
		})
	handle(s, creating(runningClubs("POST /clubs", "foundClub", "Found a club, as its first officer")),
		func(c *call, in *withBody[clubs.NewClub]) (*clubs.Club, error) {
			return s.Clubs.Found(c, c.actor, in.Body)
		})
	handleAct(s, withCode(aboutClubs("GET /clubs/{id}", "getClub", "Read a club", "")), s.Clubs.Get)
	handle(s, runningClubs("PATCH /clubs/{id}", "editClub", "Change a club"),
		func(c *call, in *idWithBody[clubs.ClubChange]) (*clubs.Club, error) {
			return s.Clubs.Edit(c, c.actor, in.ID, in.Body)
		})
	handleEmpty(s, runningClubs("DELETE /clubs/{id}", "deleteClub", "Delete a club that has one member and nothing else"),
		func(c *call, in *byID) error { return s.Clubs.Delete(c, c.actor, in.ID) })
	logo := runningClubs("PUT /clubs/{id}/logo", "setClubLogo", "Set its logo: a PNG, JPEG, GIF or WebP file")
	logo.accepts, logo.maxBody = "application/octet-stream", pictures.MaxBytes
	handle(s, logo, func(c *call, in *byID) (*clubs.Club, error) {
		file, err := c.wholeBody()
		if err != nil {
			return nil, err
		}
		return s.Clubs.SetLogo(c, c.actor, in.ID, file)
	})
	handleAct(s, runningClubs("DELETE /clubs/{id}/logo", "removeClubLogo", "Remove its logo"), s.Clubs.RemoveLogo)
	handleAct(s, runningClubs("POST /clubs/{id}/invitation", "renewClubInvitation", "Replace its invitation code"), s.Clubs.RenewInvitation)
	clubMemberRoutes(s)
	clubFileRoutes(s)
	tickRoutes(s)
}

func clubMemberRoutes(s *server) {
	handle(s, aboutClubs("GET /clubs/{id}/members", "listClubMembers", "List its members, by name", ""),
		func(c *call, in *memberSearch) (paging.List[clubs.Member], error) {
			return s.Clubs.Members(c, c.actor, in.ID, in.MemberQuery)
		})
	handle(s, creating(runningClubs("POST /clubs/{id}/members", "addClubMember", "Add a member without an account")),
		func(c *call, in *idWithBody[persons.Details]) (clubs.Member, error) {
			return s.Clubs.AddMember(c, c.actor, in.ID, in.Body)
		})
	handleEmpty(s, runningClubs("PUT /clubs/{id}/members/{username}", "setClubRole", "Accept a request to join, or change a role"),
		func(c *call, in *roleOfMember) error {
			return s.Clubs.SetRole(c, c.actor, in.ID, in.Username, in.Body.Role)
		})
	handleEmpty(s, runningClubs("DELETE /clubs/{id}/members/{username}", "removeClubMember", "Remove a member, or decline a request"),
		func(c *call, in *memberOfClub) error { return s.Clubs.Remove(c, c.actor, in.ID, in.Username) })
	handle(s, aboutClubs("POST /clubs/{id}/join", "joinClub", "Join by invitation, or ask to join", auth.ScopePlay),
		func(c *call, in *idWithBody[*joinRequest]) (*clubs.Club, error) {
			return s.Clubs.Join(c, c.actor, in.ID, orEmpty(in.Body).Code)
		})
	handleAct(s, aboutClubs("POST /clubs/{id}/leave", "leaveClub", "Leave, or withdraw a request to join", auth.ScopePlay), s.Clubs.Leave)
}
