package recovery_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
)

func quiet(_ *apptest.Site, c *app.Config) { c.Log = slog.New(slog.DiscardHandler) }

func TestMailOutlastsAFailingServerAndARestart(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.Register("anna").Login()
		s.post.Reject(mailtest.AtRecipient, 451, smtp.EnhancedCode{4, 3, 0}, "Try later")
		setEmail(anna, "anna@example.org").Want(204)
		s.tokens(0, "")
		if links := dbtest.Contents(t, s.Config.Storage.Location)["links"]; len(links) != 1 {
			t.Errorf("a failed try left its link behind: %q", links)
		}
		s.Stop()
		s.post.Mend()
		s.Site = s.Twin()
		s.Leap(time.Minute)
		s.verify(s.tokens(1, "anna@example.org")[0]).Want(204)
	}, quiet)
}

func TestAFinalRefusalIsNotTriedAgainAndThePlayerIsTold(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.Register("anna").Login()
		for _, refusal := range []struct {
			step   mailtest.Step
			status smtp.EnhancedCode
			notice string
		}{
			{mailtest.AtSender, smtp.EnhancedCode{5, 7, 1}, "mail_failed"},
			{mailtest.AtRecipient, smtp.EnhancedCode{5, 1, 1}, "mail_refused"},
			{mailtest.AtRecipient, smtp.EnhancedCode{5, 7, 1}, "mail_failed"},
		} {
			s.post.Reject(refusal.step, 550, refusal.status, "No")
			setEmail(anna, "anna@example.org").Want(204)
			s.tokens(0, "")
			s.post.Mend()
			s.Leap(time.Minute)
			s.tokens(0, "")
			if got := anna.Get("/me/agenda").OK().String("notices.0.code"); got != refusal.notice {
				t.Errorf("%+v: the notice is %q", refusal, got)
			}
		}
	}, quiet)
}

func TestAMailThatMayHaveArrivedIsNotSentTwice(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		s.post.HangUp(mailtest.AfterKeeping)
		setEmail(s.Register("anna").Login(), "anna@example.org").Want(204)
		token := s.tokens(1, "anna@example.org")[0]
		s.post.Mend()
		s.Leap(time.Minute)
		s.tokens(0, "")
		s.verify(token).Want(204)
	}, quiet)
}

func TestAMailSentAgainLeavesTheFirstLinkGood(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		setEmail(s.Register("anna").Login(), "anna@example.org").Want(204)
		first := s.tokens(1, "anna@example.org")[0]
		// As if the server had died between the delivery and its record.
		database := dbtest.Open(t, s.Config.Storage.Location)
		for _, statement := range []string{
			"UPDATE links SET sent = false WHERE id = (SELECT min(id) FROM links)",
			"INSERT INTO jobs SELECT 'again', 'send_link', min(id), 0, 0 FROM links",
		} {
			if _, err := database.Exec(statement); err != nil {
				t.Fatal(err)
			}
		}
		s.tokens(1, "anna@example.org")
		s.verify(first).Want(204)
	})
}
