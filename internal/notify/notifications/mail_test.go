package notifications_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

const gathering = 10 * time.Minute

func (s *stage) wantMails(count int) []mail.Message {
	s.T.Helper()
	sent := s.post.Take()
	if len(sent) != count {
		s.T.Fatalf("%d mails, want %d: %q", len(sent), count, sent)
	}
	return sent
}

func TestMailIsGatheredAndSentOnceAnHourByOneOfTwoServers(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		twin := s.Twin()
		later := func(d time.Duration) {
			s.wait(d)
			twin.Settle()
		}
		s.mailAnna("turn", "challenge")
		game := s.annaToMove(byPost)
		later(gathering - time.Minute)
		challenge := s.challengeAnna()
		s.wantMails(0)
		later(time.Minute)
		sent := s.wantMails(1)[0]
		want := fmt.Sprintf("%s\n%s/games/%s\n\n%s\n%[2]s/challenges/%[5]s\n\n", yourTurn, publicURL, game.ID, challenged, challenge)
		if sent.To != "anna@example.org" || sent.Subject != "Damiera: 2 things await you" || !strings.HasPrefix(sent.Text, want) {
			t.Errorf("mailed %q", sent)
		}

		s.players.PlayFirst(game, 2)
		later(59 * time.Minute)
		s.wantMails(0)
		later(time.Minute)
		if sent := s.wantMails(1)[0]; sent.Subject != "Damiera: "+yourTurn {
			t.Errorf("mailed %q", sent)
		}
	})
}

func TestAWarningOfTimeDoesNotWaitForTheHourAndComesFirst(t *testing.T) {
	s := newStage(t)
	s.mailAnna("time", "challenge")
	s.annaToMove(JSON{"clock": JSON{"days_per_move": 1}})
	s.wait(17*time.Hour + 45*time.Minute)
	s.challengeAnna()
	s.wait(gathering)
	s.wantMails(1)
	s.challengeAnna()
	s.wait(gathering)
	s.wait(gathering)
	if sent := s.wantMails(1)[0]; !strings.HasPrefix(sent.Text, "Your time is running low") || !strings.Contains(sent.Text, challenged) {
		t.Errorf("mailed %q", sent)
	}
}

func TestALongMailIsCutShort(t *testing.T) {
	s := newStage(t)
	s.mailAnna("challenge")
	choose(s.anna, JSON{"push": []string{}}).OK()
	for range 22 {
		s.challengeAnna()
	}
	s.wait(gathering)
	if text := s.wantMails(1)[0].Text; strings.Count(text, challenged) != 20 || !strings.Contains(text, "And 2 more.") {
		t.Errorf("mailed %q", text)
	}
}

func TestNoMailGoesUnaskedOrToAnUnconfirmedAddress(t *testing.T) {
	s := newStage(t)
	s.mailAnna()
	choose(s.bruno, JSON{"mail": []string{"challenge"}}).OK()
	s.bruno.Login().Do(http.MethodPut, "/me/email", JSON{"address": "bruno@example.org", "password": apptest.Password}).Want(204)
	s.Settle()
	s.wantMails(1)
	s.challengeAnna()
	s.anna.Post("/challenges", JSON{"opponent": "bruno"}).Want(201)
	s.wait(gathering)
	s.wantMails(0)
}

func TestOneClickStopsMailAndOpeningTheLinkDoesNot(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		s.mailAnna("challenge")
		s.challengeAnna()
		s.wait(gathering)
		sent := s.wantMails(1)[0]
		link, own := strings.CutPrefix(sent.Unsubscribe, publicURL)
		if !own || !strings.Contains(sent.Text, sent.Unsubscribe) {
			t.Fatalf("mailed %q", sent)
		}
		page := webtest.Stranger(s.Site).Get(link).Says("Stop all notifications by e-mail for anna?")
		if s.anna.Login().Get("/me/notifications").Len("mail") != 1 {
			t.Fatal("opening the link stopped the mail")
		}
		click := url.Values{"List-Unsubscribe": {"One-Click"}}
		webtest.Stranger(s.Site).Post(link+"x", click).Want(422, "This link is incomplete")
		_, token, _ := strings.Cut(link, "=")
		for way, stop := range map[string]func(){
			"a form":           func() { webtest.Stranger(s.Site).Post(link, click).Says("anna will get no more") },
			"a multipart form": func() { webtest.Stranger(s.Site).PostFile(link, click, "").Says("anna will get no more") },
			"the button":       func() { page.Submit(token).Says("anna will get no more") },
			"the API":          func() { s.Stranger().Post("/mail-unsubscriptions", JSON{"token": token}).Want(204) },
		} {
			choose(s.anna, JSON{"mail": []string{"challenge", "turn"}}).OK()
			s.annaToMove(byPost)
			s.Settle()
			stop()
			if now := s.anna.Login().Get("/me/notifications"); now.Len("mail") != 0 || now.Len("push") != 5 {
				t.Errorf("after %s: %s", way, now.Body)
			}
		}
		s.wait(time.Hour)
		s.wantMails(0)
	})
}

func TestMailIsTriedAgainAfterAPassingFailureAndStoppedByALastingOne(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		s.mailAnna("turn")
		s.post.Reject(mailtest.AtRecipient, 451, smtp.EnhancedCode{4, 7, 1}, "Try later")
		game := s.annaToMove(byPost)
		s.wait(gathering)
		s.wantMails(0)
		s.post.Mend()
		s.wait(time.Minute)
		s.wantMails(1)

		s.post.Reject(mailtest.AtRecipient, 550, smtp.EnhancedCode{5, 1, 1}, "No such user")
		s.players.PlayFirst(game, 2)
		s.wait(time.Hour)
		if s.anna.Login().Get("/me/notifications").Len("mail") != 0 || s.anna.Get("/me/agenda").String("notices.0.code") != "notification_mail_stopped" {
			t.Error("the mail goes on, or she was not told")
		}
	})
}

func TestATournamentAdvancesWhileEveryPushAndMailHangs(t *testing.T) {
	s := newStage(t)
	s.mailAnna("challenge")
	var hanging atomic.Int32
	hang := func() {
		hanging.Add(1)
		<-t.Context().Done()
	}
	s.post.Fail(mailtest.AtMessage, func(*smtp.Conn) error { hang(); return nil })
	for i := range 20 {
		player := s.Register(fmt.Sprint("tester-", i))
		player.Subscribe().Handle(func(http.ResponseWriter, *http.Request) { hang() })
		s.bruno.Post("/challenges", JSON{"opponent": player.Username}).Want(201)
	}
	s.challengeAnna()
	s.Settle()
	s.Leap(gathering)
	const pushWorkers = 16
	s.Eventually("all push workers and a mail hang", func() bool { return hanging.Load() > pushWorkers })

	id := s.bruno.Tournament(JSON{"name": "Test", "format": "round_robin", "cycles": 2}, s.anna, s.bruno)
	for range 2 {
		s.Eventually("a round is paired", func() bool { return len(s.OpenGames(id)) == 1 })
		s.bruno.Post("/games/"+s.OpenGames(id)[0].ID+"/resign", nil).OK()
	}
	s.Eventually("the tournament ends", func() bool { return s.bruno.Get("/tournaments/"+id).String("status") == "finished" })
}
