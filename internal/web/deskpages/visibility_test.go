package deskpages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestAPrivateEventFromItsInvitationToItsDeletion(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	desk := webtest.Browser(site.Register("organiser")).Language("it").Phone().Go("/tournaments/new")
	desk.Fill("#name", "Coppa di prova")
	desk.Click("#audience summary")
	desk.Click(`label:has([value="private"])`)
	desk.Glance("visibility-form")
	desk.Follow("#save")
	desk.WaitText(".event-title", "Privato")
	desk.Glance("visibility-event")
	path := desk.Path()
	invitation := strings.TrimPrefix(desk.Go(path+"/desk/settings").Attribute("#invitation-link", "value"), site.URL)

	invited := webtest.Browser(site.Register("invited")).Language("it").Phone().Go(invitation)
	invited.Audit()
	invited.Glance("visibility-invitation")
	invited.Follow("#entry .button")
	invited.WaitText("#entrants", "invited")

	desk.Follow(`a[href$="/desk/delete"]`)
	desk.Audit()
	desk.Glance("visibility-delete")
	desk.Follow("main form .danger")
	desk.WaitText(".notice", "eliminato")
	invited.WaitText("#gone", "Questo torneo non esiste")
	invited.Glance("visibility-gone")
}

func TestInsidersDownloadWithTheirSessionAndLeaversReachTheList(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, entrant := site.Register("organiser"), site.Register("entrant")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin)).Enter(entrant)
	desk, own := webtest.As(organiser), webtest.As(entrant)
	desk.Get(event.Path+"/edit").Submit("/edit", "visibility", "private").Says("Private")
	webtest.Stranger(site).Get(event.Path).Want(http.StatusNotFound, "A private tournament shows only")
	own.Get(event.Path).Submit("/leave").Want(http.StatusOK).Lacks("Test Cup")

	event.Guests(2).Start()
	desk.Get(event.Path+"/edit").Submit("/edit", "name", "Renamed Cup").Says("Private")
	for _, file := range []string{"/pdn", "/standings.csv"} {
		desk.Get("/api/v1" + event.Path + file).Want(http.StatusOK)
		own.Get("/api/v1" + event.Path + file).Want(http.StatusNotFound)
	}
}
