// Package mailtest is an SMTP server on loopback, which keeps what it is sent.
package mailtest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	netmail "net/mail"
	"net/textproto"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/mail"
)

// Password is what the server wants of any user who logs in.
const Password = "test-smtp-password"

// Server is a running mail server.
type Server struct {
	// Config sends to it.
	Config mail.Config

	scheme string
	tls    *tls.Config

	mu        sync.Mutex
	received  []mail.Message
	rejection string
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
	t.Cleanup(func() { listener.Close() })
	s := &Server{scheme: scheme, tls: &tls.Config{Certificates: certified.TLS.Certificates}}
	login := "test:" + Password + "@"
	if scheme == "smtp+plain" {
		login = ""
	}
	s.Config = mail.Config{
		URL: scheme + "://" + login + listener.Addr().String(), From: "Test <site@example.org>", Roots: x509.NewCertPool(),
	}
	s.Config.Roots.AddCert(certified.Certificate())
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go s.converse(conn)
		}
	}()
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

// Reject answers every recipient with a reply such as "451 later", until it is called with "".
func (s *Server) Reject(reply string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rejection = reply
}

func (s *Server) converse(conn net.Conn) {
	defer conn.Close()
	text, encrypted, admitted, recipient := textproto.NewConn(conn), s.scheme == "smtps", s.scheme == "smtp+plain", ""
	if encrypted {
		text = textproto.NewConn(tls.Server(conn, s.tls))
	}
	for reply := "220 ready"; reply == "" || text.PrintfLine("%s", reply) == nil; {
		line, err := text.ReadLine()
		verb, argument, _ := strings.Cut(line, " ")
		switch reply = "250 ok"; {
		case err != nil:
			return
		case verb == "EHLO" && encrypted:
			reply = "250-hello\r\n250 AUTH PLAIN"
		case verb == "EHLO" && s.scheme == "smtp":
			reply = "250-hello\r\n250 STARTTLS"
		case verb == "STARTTLS":
			_ = text.PrintfLine("220 go ahead") // The next read fails too.
			text, encrypted, reply = textproto.NewConn(tls.Server(conn, s.tls)), true, ""
		case verb == "AUTH":
			given, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(argument, "PLAIN "))
			if admitted, reply = strings.HasSuffix(string(given), "\x00"+Password), "235 welcome"; !admitted {
				reply = "535 wrong password"
			}
		case verb == "MAIL" && !admitted:
			reply = "530 log in first"
		case verb == "RCPT":
			recipient, reply = strings.Trim(strings.TrimPrefix(argument, "TO:"), "<>"), s.answerRecipient()
		case verb == "DATA":
			_ = text.PrintfLine("354 go ahead")
			if s.receive(recipient, text.DotReader()) != nil {
				reply = "554 unreadable"
			}
		case verb == "QUIT":
			reply = "221 goodbye"
		}
	}
}

func (s *Server) answerRecipient() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rejection != "" {
		return s.rejection
	}
	return "250 ok"
}

func (s *Server) receive(recipient string, data io.Reader) error {
	letter, err := netmail.ReadMessage(data)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(letter.Header.Get("Subject"))
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(letter.Body))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, mail.Message{To: recipient, Subject: subject, Text: string(body)})
	return err
}
