// Package mailtest is an SMTP server on loopback, which keeps what it is sent.
package mailtest

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/notify/mail"
)

// Password is what the server wants of any user who logs in.
const Password = "test-smtp-password"

// Step is a point of the dialogue at which the server can fail.
type Step int

// The steps, in order. A message that fails AfterKeeping has been received.
const (
	AtGreeting Step = iota
	AtLogin
	AtSender
	AtRecipient
	AtMessage
	AfterKeeping
)

// Server is a running mail server.
type Server struct {
	// Config sends to it.
	Config mail.Config

	needsLogin bool

	mu       sync.Mutex
	received []mail.Message
	visits   []Visit
	failures map[Step]func(*smtp.Conn) error
}

// Visit is what a client showed of itself before it named a sender.
type Visit struct {
	Hello, Mechanism string
	Encrypted        bool
}

// Start starts a server for a URL scheme of mail.Config. Over TLS it takes mail only after a login.
func Start(t testing.TB, scheme string) *Server {
	t.Helper()
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{needsLogin: scheme != "smtp+plain"}
	server := smtp.NewServer(smtp.BackendFunc(s.greet))
	server.Domain, server.ErrorLog = "mail.example.org", log.New(io.Discard, "", 0)
	login := ""
	if s.needsLogin {
		login, server.TLSConfig = "test:"+Password+"@", &tls.Config{Certificates: certified.TLS.Certificates}
	}
	if scheme == "smtps" {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	s.Config = mail.Config{
		URL: scheme + "://" + login + listener.Addr().String(), From: "Test <site@example.org>", Roots: x509.NewCertPool(),
	}
	s.Config.Roots.AddCert(certified.Certificate())
	go server.Serve(listener) //nolint:errcheck // It ends with the test.
	t.Cleanup(func() { server.Close() })
	return s
}

// Take returns the messages received since the last call.
func (s *Server) Take() []mail.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.received
	s.received = nil
	return taken
}

// Visits lists every client that came as far as naming a sender.
func (s *Server) Visits() []Visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.visits
}

// Reject answers a step with a reply such as 550, 5.1.1, "No such user", until Mend.
func (s *Server) Reject(step Step, code int, status smtp.EnhancedCode, text string) {
	s.Fail(step, func(*smtp.Conn) error { return &smtp.SMTPError{Code: code, EnhancedCode: status, Message: text} })
}

// HangUp drops the connection at a step, until Mend.
func (s *Server) HangUp(step Step) {
	s.Fail(step, func(c *smtp.Conn) error { return c.Conn().Close() })
}

// Fail lets a function answer a step, until Mend.
func (s *Server) Fail(step Step, answer func(*smtp.Conn) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = map[Step]func(*smtp.Conn) error{step: answer}
}

// Mend ends a failure.
func (s *Server) Mend() { s.Fail(AtGreeting, nil) }

func (s *Server) answer(step Step, conn *smtp.Conn) error {
	s.mu.Lock()
	fail := s.failures[step]
	s.mu.Unlock()
	if fail == nil {
		return nil
	}
	return fail(conn)
}
