package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/paging"
)

const festivalsTag = "Festivals"

type (
	festivalEdit struct {
		festivals.FestivalTerms
		Version int64 `json:"version,omitempty" doc:"The festival's, as you read it: 409 if it has changed."`
	}
	newSection struct {
		Name string `json:"name"`
		festivals.Admission
	}
	sectionOfFestival struct {
		ID           string `path:"id"`
		TournamentID string `path:"tournament"`
	}
	admissionOfSection struct {
		ID           string `path:"id"`
		TournamentID string `path:"tournament"`
		Body         *festivals.Admission
	}
	organiserOfFestival struct {
		ID       string `path:"id"`
		Username string `path:"username"`
	}
	importedFestival struct {
		festivals.Festival
		Warnings []lists.Warning `json:"warnings,omitempty"`
	}
)

func festivalRoutes(s *server) {
	all := s.Events.Festivals
	about := func(at, id, summary string) route { return route{at: at, id: id, tag: festivalsTag, summary: summary} }
	running := func(at, id, summary string) route {
		return route{at: at, id: id, tag: festivalsTag, summary: summary, scope: auth.ScopeOrganise}
	}
	after := func(c *call, id string, actErr error) (festivals.Festival, error) {
		if actErr != nil {
			return festivals.Festival{}, actErr
		}
		return all.Get(c, c.actor, id)
	}
	handle(s, about("GET /festivals", "listFestivals", "List festivals, newest first"),
		func(c *call, in *paging.Request) (paging.List[festivals.FestivalSummary], error) {
			return all.List(c, c.actor, *in)
		})
	handle(s, creating(running("POST /festivals", "createFestival", "Create a festival")),
		func(c *call, in *withBody[festivals.FestivalTerms]) (festivals.Festival, error) {
			id, err := all.Create(c, c.actor, in.Body)
			return after(c, id, err)
		})
	handleAct(s, about("GET /festivals/{id}", "getFestival", "Read a festival, with the state of each section"), all.Get)
	handle(s, running("PUT /festivals/{id}", "updateFestival", "Replace its name and description"),
		func(c *call, in *idWithBody[festivalEdit]) (festivals.Festival, error) {
			return after(c, in.ID, all.Update(c, c.actor, in.ID, in.Body.FestivalTerms, in.Body.Version))
		})
	handleEmpty(s, running("DELETE /festivals/{id}", "deleteFestival", "Delete it; its sections stay"),
		func(c *call, in *byID) error { return all.Delete(c, c.actor, in.ID) })
	handle(s, creating(running("POST /festivals/{id}/sections", "createSection", "Create its last section, with the plan of its first")),
		func(c *call, in *idWithBody[newSection]) (festivals.Festival, error) {
			return after(c, in.ID, all.NewSection(c, c.actor, in.ID, in.Body.Name, in.Body.Admission))
		})
	handle(s, running("PUT /festivals/{id}/sections/{tournament}", "setSection", "Add a tournament that you own, or change whom it takes"),
		func(c *call, in *admissionOfSection) (festivals.Festival, error) {
			return after(c, in.ID, all.SetSection(c, c.actor, in.ID, in.TournamentID, orEmpty(in.Body)))
		})
	handleEmpty(s, running("DELETE /festivals/{id}/sections/{tournament}", "removeSection", "Take a tournament out"),
		func(c *call, in *sectionOfFestival) error {
			return all.RemoveSection(c, c.actor, in.ID, in.TournamentID)
		})
	handle(s, running("PUT /festivals/{id}/organisers/{username}", "addFestivalOrganiser", "Let an account run every section"),
		func(c *call, in *organiserOfFestival) (festivals.Festival, error) {
			return after(c, in.ID, all.AddOrganiser(c, c.actor, in.ID, in.Username))
		})
	handleEmpty(s, running("DELETE /festivals/{id}/organisers/{username}", "removeFestivalOrganiser", "Remove an organiser, or step down"),
		func(c *call, in *organiserOfFestival) error {
			return all.RemoveOrganiser(c, c.actor, in.ID, in.Username)
		})
	handleRoster(s, running("POST /festivals/{id}/roster/preview", "previewFestivalRoster", "See to which section each row of a roster would go"),
		func(c *call, id string, file lists.RosterFile) (lists.RosterPreview, error) {
			return all.PreviewRoster(c, c.actor, id, file)
		})
	handleRoster(s, running("POST /festivals/{id}/roster", "importFestivalRoster", "Split a roster into the sections, or enter nobody"),
		func(c *call, id string, file lists.RosterFile) (importedFestival, error) {
			warnings, err := all.ImportRoster(c, c.actor, id, file)
			festival, err := after(c, id, err)
			return importedFestival{festival, warnings}, err
		})
	handle(s, running("POST /festivals/{id}/moves", "moveEntrant", "Move an entrant to another section, before either starts"),
		func(c *call, in *idWithBody[festivals.SectionMove]) (festivals.Festival, error) {
			return after(c, in.ID, all.Move(c, c.actor, in.ID, in.Body))
		})
}
