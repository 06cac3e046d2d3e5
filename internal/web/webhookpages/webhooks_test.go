package webhookpages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestAWebhookIsAddedTriedAndDeleted(t *testing.T) {
	site, receiver := apptest.New(t, apptest.FakeTime, apptest.CallsLoopback), apptest.NewReceiver(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.RoundRobin)).Guests(4)
	visitor := webtest.As(event.Organiser)
	list := visitor.Get(event.Path + "/desk/webhooks")
	made := list.Submit("/webhooks", "url", "my site").Want(http.StatusUnprocessableEntity, "whole web address").
		Submit("/webhooks", "url", receiver.URL).Says("not shown again")
	log := made.Submit("/test").Says("was delivered", "webhook.test")
	if !strings.Contains(made.HTML, "whsec_") || strings.Contains(log.HTML, "whsec_") {
		t.Error("the secret is not shown exactly once")
	}
	receiver.Answer(http.StatusBadGateway)
	event.Start()
	site.Settle()
	log = visitor.Get(log.Path).Says("round.published", "HTTP 502", "Next attempt")
	receiver.Answer(http.StatusOK)
	log.Submit("/resend").Says("2 attempts").Lacks("HTTP 502").Submit("/delete").Says("is deleted").Lacks(receiver.URL)
}

func TestTheLogIsReadOnAPhone(t *testing.T) {
	site, receiver := apptest.New(t, apptest.CallsLoopback), apptest.NewReceiver(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.RoundRobin)).Guests(4)
	p := webtest.Browser(event.Organiser).Phone().Language("it").Go(event.Path + "/desk/settings")
	p.Follow("#webhooks a")
	p.Fill("#new-webhook [name=url]", receiver.URL+"/"+strings.Repeat("lungo", 20))
	p.Screenshot("webhooks")
	p.Follow("#new-webhook button")
	p.Wait("#webhook-secret")
	p.Screenshot("webhook-made")
	event.Start()
	site.Settle()
	receiver.Answer(http.StatusNotFound)
	event.PlayRounds(1)
	p.Follow("#send-test")
	p.WaitText("#deliveries", "HTTP 404")
	p.Audit()
	p.Screenshot("webhook-log")
}
