package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/paging"
)

const peopleTag = "People"

type (
	peopleSearch struct {
		Name string `query:"name" doc:"The start of some words of a name, in any order, with or without accents."`
		paging.Request
	}
	mergeQuery struct {
		Username string `path:"username"`
		Into     string `query:"into" doc:"The handle of the record that stays."`
	}
	claimQuery struct {
		Code string `query:"code"`
	}
)

func personRoutes(s *server) {
	people := s.Persons
	handle(s, route{at: "GET /people", id: "searchPeople", tag: peopleTag, summary: "Search people by name"},
		func(c *call, in *peopleSearch) (paging.List[persons.Found], error) {
			return people.Search(c, c.actor, in.Name, in.Request)
		})
	handle(s, asKeeper("GET /me/people", "listKeptPeople", "List the people whom you keep, or find them by name or card"),
		func(c *call, in *peopleSearch) (paging.List[persons.Found], error) {
			return people.Kept(c, c.actor, in.Name, in.Request)
		})
	handle(s, atDesk("GET /tournaments/{id}/known-people", "listKnownPeople", "List the people on record who could be entered"),
		func(c *call, in *byID) (paging.List[persons.Found], error) {
			found, err := s.Events.Entries.Known(c, c.actor, in.ID)
			return paging.Whole(found), err
		})
	handle(s, route{at: "GET /players/{username}/results", id: "listPlayerResults", tag: peopleTag, summary: "List a player's events and results"},
		func(c *call, in *pageOfUsername) (paging.List[careers.EventResult], error) {
			return s.Events.Careers.Results(c, c.actor, in.Username, in.Request)
		})
	handle(s, asKeeper("GET /players/{username}/record", "getPersonRecord", "Read a record that you keep, or your own"),
		func(c *call, in *byUsername) (persons.PersonRecord, error) {
			return people.Record(c, c.actor, in.Username)
		})
	handle(s, asKeeper("PATCH /players/{username}", "editPerson", "Correct a record that you keep, or your own"),
		func(c *call, in *usernameWithBody[persons.RecordEdit]) (persons.PersonRecord, error) {
			return people.Edit(c, c.actor, in.Username, in.Body)
		})
	handleEmpty(s, asKeeper("DELETE /players/{username}", "erasePerson", "Erase a person's name and details; the results stay"),
		func(c *call, in *byUsername) error { return s.Events.Careers.Erase(c, c.actor, in.Username) })
	mergeRoutes(s)
}

func mergeRoutes(s *server) {
	people, histories := s.Persons, s.Events.Careers
	handle(s, asKeeper("GET /players/{username}/merge", "previewMerge", "See what merging a duplicate would do"),
		func(c *call, in *mergeQuery) (careers.MergePreview, error) {
			return histories.PreviewMerge(c, c.actor, in.Username, in.Into)
		})
	handle(s, asKeeper("POST /players/{username}/merge", "mergePerson", "Merge a duplicate into another record"),
		func(c *call, in *usernameWithBody[careers.MergeRequest]) (persons.PersonRecord, error) {
			return histories.Merge(c, c.actor, in.Username, in.Body)
		})
	handle(s, creating(asKeeper("POST /players/{username}/claim-link", "issueClaimLink", "Make the link by which a person claims their record")),
		func(c *call, in *byUsername) (persons.ClaimLink, error) {
			return people.IssueClaimLink(c, c.actor, in.Username)
		})
	handleEmpty(s, asKeeper("DELETE /players/{username}/claim-link", "revokeClaimLink", "End that link"),
		func(c *call, in *byUsername) error { return people.RevokeClaimLink(c, c.actor, in.Username) })
	handle(s, route{at: "GET /me/claim", id: "previewClaim", tag: peopleTag, summary: "See what a link would give you", scope: auth.ScopeAccount},
		func(c *call, in *claimQuery) (careers.MergePreview, error) {
			return histories.PreviewClaim(c, c.actor, in.Code)
		})
	handle(s, route{at: "POST /me/claim", id: "claimPerson", tag: peopleTag, summary: "Claim a record with its results", scope: auth.ScopeAccount},
		func(c *call, in *withBody[careers.ClaimRequest]) (persons.PersonRecord, error) {
			return histories.Claim(c, c.actor, in.Body)
		})
}

func asKeeper(at, id, summary string) route {
	return route{at: at, id: id, tag: peopleTag, summary: summary, scope: auth.ScopeOrganise}
}
