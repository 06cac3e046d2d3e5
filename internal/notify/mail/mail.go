// Package mail sends plain text over SMTP.
package mail

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	netmail "net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const (
	stepTimeout = 30 * time.Second
	// RFC 5321, 4.5.3.2.6: a server may scan a message for ten minutes before it answers.
	acceptTimeout = 10 * time.Minute
)

var mechanisms = map[string]gomail.SMTPAuthType{
	"auto": gomail.SMTPAuthAutoDiscover, "plain": gomail.SMTPAuthPlain, "login": gomail.SMTPAuthLogin,
	"cram-md5": gomail.SMTPAuthCramMD5, "ntlm": gomail.SMTPAuthNTLM,
	"scram-sha-1": gomail.SMTPAuthSCRAMSHA1, "scram-sha-256": gomail.SMTPAuthSCRAMSHA256,
}

// Config says how to send. Without a URL, the site sends no mail.
type Config struct {
	// URL is smtp:// (STARTTLS), smtps:// (TLS) or smtp+plain://, then [USER:PASSWORD@]HOST[:PORT],
	// and optionally ?auth=MECHANISM&ehlo=NAME.
	URL  string
	From string
	// Roots replaces the system's certificate authorities, in tests.
	Roots *x509.CertPool
}

// Message is one e-mail.
type Message struct {
	To, Subject, Text string
	// Unsubscribe, if set, is the URL to which a mail program posts to stop such mail (RFC 8058).
	Unsubscribe string
}

// Sender sends through one server.
type Sender struct {
	host, from string
	options    []gomail.Option
	// stepTimeout bounds the wait for each answer but the last.
	stepTimeout time.Duration
}

// New checks the configuration. It does not connect.
func New(config Config) (*Sender, error) {
	// The parser's own error would quote the password.
	unreadable := errors.New("the SMTP URL must be smtp://, smtps:// or smtp+plain://, then [USER:PASSWORD@]HOST[:PORT]")
	address, err := url.Parse(config.URL)
	if err != nil || address.Hostname() == "" || strings.Trim(address.Path, "/")+address.Fragment != "" {
		return nil, unreadable
	}
	from, err := netmail.ParseAddress(config.From)
	if err != nil {
		return nil, fmt.Errorf("mail needs a sender such as \"Dama <dama@example.org>\", and not %q", config.From)
	}
	s := &Sender{host: address.Hostname(), from: config.From, stepTimeout: stepTimeout}
	if s.options, err = introduction(address, from.Address); err != nil {
		return nil, err
	}
	s.options = append(s.options,
		gomail.WithTLSConfig(&tls.Config{ServerName: s.host, RootCAs: config.Roots, MinVersion: tls.VersionTLS12}))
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
	if _, err := gomail.NewClient(s.host, s.options...); err != nil {
		return nil, fmt.Errorf("the SMTP URL: %w", err)
	}
	return s, nil
}

// introduction is how the client names itself and logs in.
func introduction(address *url.URL, from string) ([]gomail.Option, error) {
	query, err := url.ParseQuery(address.RawQuery)
	// Servers want a full domain name, which a machine's own name seldom is.
	name := cmp.Or(query.Get("ehlo"), from[strings.LastIndex(from, "@")+1:])
	chosen := strings.ToLower(query.Get("auth"))
	query.Del("ehlo")
	query.Del("auth")
	if err != nil || len(query) > 0 || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' }) {
		return nil, errors.New("the SMTP URL takes only the parameters auth=MECHANISM and ehlo=NAME")
	}
	mechanism, known := mechanisms[cmp.Or(chosen, "auto")]
	password, logsIn := address.User.Password()
	switch {
	case !known:
		return nil, fmt.Errorf("the SMTP URL's auth must be one of %s", strings.Join(slices.Sorted(maps.Keys(mechanisms)), ", "))
	case !logsIn && chosen != "":
		return nil, errors.New("the SMTP URL has auth, but no USER:PASSWORD@")
	case !logsIn:
		return []gomail.Option{gomail.WithHELO(name)}, nil
	}
	return []gomail.Option{
		gomail.WithHELO(name), gomail.WithSMTPAuth(mechanism), gomail.WithUsername(address.User.Username()), gomail.WithPassword(password),
	}, nil
}
