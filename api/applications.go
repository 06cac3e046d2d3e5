package api

import (
	"net/http"

	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/paging"
)

type (
	byApplication struct {
		ID          string `path:"id"`
		Application string `path:"application"`
	}
	byApplicationKey struct {
		ID          string `path:"id"`
		Application string `path:"application"`
		Key         string `query:"key" maxLength:"100" doc:"The one that came with the application's id."`
	}
	applicationAcceptance struct {
		ID          string `path:"id"`
		Application string `path:"application"`
		Body        *applications.Acceptance
	}
	receptionTicks struct {
		ID       string `path:"id"`
		Username string `path:"username"`
		Body     applications.ReceptionTicks
	}
)

func applicationRoutes(s *server) {
	service := s.Events.Applications
	handle(s, route{
		at: "POST /tournaments/{id}/applications", id: "sendApplication", tag: tournamentsTag, status: http.StatusCreated,
		summary: "Pre-register, without an account", description: "Until the draw of an event whose plan has applications.",
	}, func(c *call, in *idWithBody[persons.Details]) (applications.SentApplication, error) {
		return service.Apply(c, in.ID, c.client().Address, in.Body)
	})
	handle(s, route{
		at: "GET /tournaments/{id}/applications/{application}", id: "getApplication", tag: tournamentsTag,
		summary: "See whether your application was accepted", description: "One that was refused, withdrawn or never decided is not found.",
	}, func(c *call, in *byApplicationKey) (applications.OwnApplication, error) {
		return service.Own(c, in.ID, in.Application, in.Key)
	})
	handleEmpty(s, route{
		at: "DELETE /tournaments/{id}/applications/{application}", id: "withdrawApplication", tag: tournamentsTag,
		summary: "Take back your undecided application",
	}, func(c *call, in *byApplicationKey) error { return service.Withdraw(c, in.ID, in.Application, in.Key) })

	handle(s, atDesk("GET /tournaments/{id}/applications", "listApplications", "List the undecided applications, with likely duplicates"),
		func(c *call, in *pageOfID) (paging.List[applications.Application], error) {
			return pageOf[applications.Application](in.Request)(service.List(c, c.actor, in.ID))
		})
	handle(s, atDesk("POST /tournaments/{id}/applications/{application}/accept", "acceptApplication", "Enter an applicant"),
		func(c *call, in *applicationAcceptance) (entries.AddedEntrant, error) {
			return service.Accept(c, c.actor, in.ID, in.Application, orEmpty(in.Body))
		})
	handleEmpty(s, atDesk("POST /tournaments/{id}/applications/{application}/refuse", "refuseApplication", "Refuse an application, and delete its data"),
		func(c *call, in *byApplication) error { return service.Refuse(c, c.actor, in.ID, in.Application) })

	handle(s, atDesk("GET /tournaments/{id}/reception", "getReception", "List the entrants by name, with who has paid and come"),
		func(c *call, in *pageOfID) (paging.List[applications.ReceivedEntrant], error) {
			return pageOf[applications.ReceivedEntrant](in.Request)(service.Reception(c, c.actor, in.ID))
		})
	handleEmpty(s, atDesk("PATCH /tournaments/{id}/reception/{username}", "tickEntrant", "Tick an entrant as paid or present"),
		func(c *call, in *receptionTicks) error { return service.Tick(c, c.actor, in.ID, in.Username, in.Body) })
}
