package mail_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/mail"
	"github.com/damiera/damiera/internal/mail/mailtest"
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
	}
}

func TestNothingIsSentWithoutTrustedEncryption(t *testing.T) {
	plain, untrusted := mailtest.Start(t, "smtp+plain"), mailtest.Start(t, "smtp")
	plain.Config.URL = strings.Replace(plain.Config.URL, "smtp+plain", "smtp", 1)
	untrusted.Config.Roots = nil
	for _, server := range []*mailtest.Server{plain, untrusted} {
		if err := send(t, server.Config); err == nil || len(server.Take()) > 0 {
			t.Errorf("%s: the message was sent", server.Config.URL)
		}
	}
}

func TestOnlyARefusedRecipientIsFinal(t *testing.T) {
	server := mailtest.Start(t, "smtp")
	for reply, final := range map[string]bool{"451 player@example.org is busy": false, "550 no player@example.org": true} {
		server.Reject(reply)
		if err := send(t, server.Config); err == nil || errors.Is(err, mail.ErrRefused) != final || strings.Contains(err.Error(), letter.To) {
			t.Errorf("%s: error %v", reply, err)
		}
	}
	server.Config.URL = strings.Replace(server.Config.URL, mailtest.Password, "mistyped", 1)
	if err := send(t, server.Config); err == nil || errors.Is(err, mail.ErrRefused) || strings.Contains(err.Error(), "mistyped") {
		t.Errorf("with a wrong password: error %v", err)
	}
}

func TestABadConfigurationIsRefusedWithoutItsPassword(t *testing.T) {
	for _, config := range []mail.Config{
		{URL: "smtp://me:hidden@127.0.0.1:port", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1:70000", From: "site@example.org"},
		{URL: "smtp://me:12/hidden@127.0.0.1", From: "site@example.org"},
		{URL: "imap://me:hidden@127.0.0.1", From: "site@example.org"},
		{URL: "smtp://me:hidden@127.0.0.1"},
	} {
		if _, err := mail.New(config); err == nil || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%+v: error %v", config, err)
		}
	}
}
