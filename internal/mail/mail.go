// Package mail sends plain text over SMTP.
package mail

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const sendTimeout = 30 * time.Second

// ErrRefused is a server's final word on a recipient: trying again cannot help.
var ErrRefused = errors.New("the mail server refuses the recipient")

// Config says how to send. Without a URL, the site sends no mail.
type Config struct {
	// URL is smtp:// (STARTTLS), smtps:// (TLS) or smtp+plain://, then [USER:PASSWORD@]HOST[:PORT].
	URL  string
	From string
	// Roots replaces the system's certificate authorities, in tests.
	Roots *x509.CertPool
}

// Message is one e-mail.
type Message struct{ To, Subject, Text string }

// Sender sends through one server.
type Sender struct {
	host, from string
	options    []gomail.Option
}

// New checks the configuration. It does not connect.
func New(config Config) (*Sender, error) {
	// The parser's own error would quote the password.
	unreadable := errors.New("the SMTP URL must be smtp://, smtps:// or smtp+plain://, then [USER:PASSWORD@]HOST[:PORT]")
	address, err := url.Parse(config.URL)
	if err != nil || address.Hostname() == "" || strings.Trim(address.Path, "/")+address.RawQuery+address.Fragment != "" {
		return nil, unreadable
	}
	if _, err := netmail.ParseAddress(config.From); err != nil {
		return nil, fmt.Errorf("mail needs a sender such as \"Dama <dama@example.org>\", and not %q", config.From)
	}
	s := &Sender{host: address.Hostname(), from: config.From}
	s.options = []gomail.Option{
		gomail.WithTimeout(sendTimeout),
		gomail.WithTLSConfig(&tls.Config{ServerName: s.host, RootCAs: config.Roots, MinVersion: tls.VersionTLS12}),
	}
	var port int
	switch address.Scheme {
	case "smtp":
		port, s.options = 587, append(s.options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	case "smtps":
		port, s.options = 465, append(s.options, gomail.WithSSL())
	case "smtp+plain":
		port, s.options = 25, append(s.options, gomail.WithTLSPolicy(gomail.NoTLS))
	default:
		return nil, unreadable
	}
	if address.Port() != "" {
		port, _ = strconv.Atoi(address.Port()) // Parse has seen only digits, and the client checks the range.
	}
	s.options = append(s.options, gomail.WithPort(port))
	if password, given := address.User.Password(); given {
		s.options = append(s.options, gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover),
			gomail.WithUsername(address.User.Username()), gomail.WithPassword(password))
	}
	if _, err := gomail.NewClient(s.host, s.options...); err != nil {
		return nil, fmt.Errorf("the SMTP URL: %w", err)
	}
	return s, nil
}

// Send returns once the server has taken the message.
func (s *Sender) Send(ctx context.Context, message Message) error {
	letter := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := letter.From(s.from); err != nil {
		return err
	}
	if letter.To(message.To) != nil {
		return ErrRefused
	}
	letter.Subject(message.Subject)
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(gomail.TypeTextPlain, message.Text)
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	err = client.DialAndSendWithContext(ctx, letter)
	if err == nil || letter.IsDelivered() {
		return nil
	}
	if failure, ok := errors.AsType[*gomail.SendError](err); ok && failure.Reason == gomail.ErrSMTPRcptTo && failure.ErrorCode() >= 500 {
		return fmt.Errorf("%w (code %d)", ErrRefused, failure.ErrorCode())
	}
	// The error goes to the log, which is no place for a player's address.
	return fmt.Errorf("send mail through %s: %s", s.host, strings.ReplaceAll(err.Error(), message.To, "the recipient"))
}
