package mail_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/testkit/mailtest"
)

var letter = mail.Message{To: "player@example.org", Subject: "È già qui", Text: "Perché sì.\n.\nFine\n"}

func send(t *testing.T, config mail.Config) error {
	t.Helper()
	sender, err := mail.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return sender.Send(t.Context(), letter)
}

func TestAMessageArrivesUnchangedByEachScheme(t *testing.T) {
	for _, scheme := range []string{"smtp", "smtps", "smtp+plain"} {
		server := mailtest.Start(t, scheme)
		err := send(t, server.Config)
		if got := server.Take(); err != nil || len(got) != 1 || got[0] != letter {
			t.Errorf("%s: received %q, error %v", scheme, got, err)
		}
		want := mailtest.Visit{Hello: "example.org", Mechanism: "PLAIN", Encrypted: true}
		if scheme == "smtp+plain" {
			want = mailtest.Visit{Hello: "example.org"}
		}
		if got := server.Visits(); len(got) != 1 || got[0] != want {
			t.Errorf("%s: the server saw %+v, want %+v", scheme, got, want)
		}
	}
}

func TestNothingIsSentWithoutTrustedEncryption(t *testing.T) {
	plain, untrusted := mailtest.Start(t, "smtp+plain"), mailtest.Start(t, "smtp")
	plain.Config.URL = strings.Replace(plain.Config.URL, "smtp+plain", "smtp", 1)
	untrusted.Config.Roots = nil
	for _, server := range []*mailtest.Server{plain, untrusted} {
		if err := send(t, server.Config); !errors.Is(err, mail.ErrRefused) || len(server.Visits()) > 0 {
			t.Errorf("%s: error %v", server.Config.URL, err)
		}
	}
}

func TestTheMechanismAndTheGreetingCanBeChosen(t *testing.T) {
	server := mailtest.Start(t, "smtps")
	config := server.Config
	config.URL += "?auth=LOGIN&ehlo=dama.example.org"
	err := send(t, config)
	if got := server.Visits(); err != nil || got[0] != (mailtest.Visit{Hello: "dama.example.org", Mechanism: "LOGIN", Encrypted: true}) {
		t.Errorf("the server saw %+v, error %v", got, err)
	}
	config.URL = server.Config.URL + "?auth=cram-md5"
	if err := send(t, config); !errors.Is(err, mail.ErrRefused) || !strings.Contains(err.Error(), "CRAM-MD5") {
		t.Errorf("with a mechanism that the server lacks: error %v", err)
	}
}

func TestAFailureSaysWhoseItIsInTheServersWords(t *testing.T) {
	server, none := mailtest.Start(t, "smtp"), smtp.NoEnhancedCode
	for _, c := range []struct {
		step   mailtest.Step
		code   int
		status smtp.EnhancedCode
		text   string
		want   error
	}{
		{mailtest.AtGreeting, 421, none, "Too busy", mail.ErrTemporary},
		{mailtest.AtGreeting, 554, none, "Listed", mail.ErrRefused},
		{mailtest.AtLogin, 454, smtp.EnhancedCode{4, 7, 0}, "Directory down", mail.ErrTemporary},
		{mailtest.AtLogin, 535, smtp.EnhancedCode{5, 7, 139}, "Basic authentication is off", mail.ErrRefused},
		{mailtest.AtSender, 553, smtp.EnhancedCode{5, 7, 1}, "Not your address", mail.ErrRefused},
		{mailtest.AtRecipient, 451, smtp.EnhancedCode{4, 2, 0}, "Greylisted", mail.ErrTemporary},
		{mailtest.AtRecipient, 550, smtp.EnhancedCode{5, 1, 1}, "No such user", mail.ErrRecipient},
		{mailtest.AtRecipient, 552, smtp.EnhancedCode{5, 2, 2}, "Mailbox full", mail.ErrRecipient},
		{mailtest.AtRecipient, 550, none, "Unknown user", mail.ErrRecipient},
		{mailtest.AtRecipient, 554, smtp.EnhancedCode{5, 7, 1}, "Access denied", mail.ErrRefused},
		{mailtest.AtRecipient, 553, smtp.EnhancedCode{5, 1, 8}, "Domain not found", mail.ErrRefused},
		{mailtest.AtRecipient, 550, none, "Relay not permitted", mail.ErrRefused},
		{mailtest.AtRecipient, 530, none, "Log in first", mail.ErrRefused},
		{mailtest.AtMessage, 451, smtp.EnhancedCode{4, 3, 0}, "Scanner down", mail.ErrTemporary},
		{mailtest.AtMessage, 554, smtp.EnhancedCode{5, 7, 1}, "Looks like spam", mail.ErrRefused},
	} {
		server.Reject(c.step, c.code, c.status, c.text+" for Player@example.org")
		err := send(t, server.Config)
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text+" for the recipient") {
			t.Errorf("%d %s: error %v, want %v", c.code, c.text, err, c.want)
		}
	}
	for step, want := range map[mailtest.Step]error{
		mailtest.AtGreeting: mail.ErrTemporary, mailtest.AtRecipient: mail.ErrTemporary, mailtest.AfterKeeping: mail.ErrUnconfirmed,
	} {
		server.HangUp(step)
		if err := send(t, server.Config); !errors.Is(err, want) {
			t.Errorf("a line cut at step %d: error %v, want %v", step, err, want)
		}
	}
	server.Mend()
	server.Config.URL = strings.Replace(server.Config.URL, mailtest.Password, "mistyped", 1)
	if err := send(t, server.Config); !errors.Is(err, mail.ErrRefused) || strings.Contains(err.Error(), "mistyped") {
		t.Errorf("with a wrong password: error %v", err)
	}
}

func TestTheLastAnswerIsAwaitedLongerButNotPastAStop(t *testing.T) {
	const step = time.Second
	server := mailtest.Start(t, "smtp+plain")
	sender, err := mail.New(server.Config)
	if err != nil {
		t.Fatal(err)
	}
	sender.SetStepTimeout(step)
	server.Fail(mailtest.AfterKeeping, func(*smtp.Conn) error { time.Sleep(step + step/4); return nil })
	if err := sender.Send(t.Context(), letter); err != nil {
		t.Errorf("with a slow answer: error %v", err)
	}

	ctx, stop := context.WithCancel(t.Context())
	server.Fail(mailtest.AfterKeeping, func(*smtp.Conn) error { stop(); <-t.Context().Done(); return nil })
	if err := sender.Send(ctx, letter); !errors.Is(err, mail.ErrUnconfirmed) {
		t.Errorf("stopped while waiting: error %v", err)
	}
}

func TestABadConfigurationIsRefusedWithoutItsPassword(t *testing.T) {
	for _, config := range []mail.Config{
		{URL: "smtp://me:hidden@127.0.0.1:port", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1:70000", From: "site@example.org"},
		{URL: "smtp://me:12/hidden@127.0.0.1", From: "site@example.org"},
		{URL: "imap://me:hidden@127.0.0.1", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1"},
		{URL: "smtp://me:hidden@127.0.0.1?auth=hidden", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1?tls=hidden", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1?ehlo=a%0D%0Ab", From: "site@example.org"},
		{URL: "smtp://127.0.0.1?auth=plain", From: "site@example.org"},
	} {
		if _, err := mail.New(config); err == nil || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%+v: error %v", config, err)
		}
	}
}
