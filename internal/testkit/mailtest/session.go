package mailtest

import (
	"io"
	"mime"
	"mime/quotedprintable"
	netmail "net/mail"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/notify/mail"
)

// session is one client's dialogue.
type session struct {
	*Server
	conn                 *smtp.Conn
	mechanism, recipient string
}

func (s *Server) greet(conn *smtp.Conn) (smtp.Session, error) {
	return &session{Server: s, conn: conn}, s.answer(AtGreeting, conn)
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain, sasl.Login} }

func (s *session) Auth(mechanism string) (sasl.Server, error) {
	check := func(password string) error {
		if password != Password {
			return smtp.ErrAuthFailed
		}
		s.mechanism = mechanism
		return s.answer(AtLogin, s.conn)
	}
	if mechanism == sasl.Login {
		return &loginDialogue{prompts: []string{"Username:", "Password:"}, check: check}, nil
	}
	return sasl.NewPlainServer(func(_, _, password string) error { return check(password) }), nil
}

// loginDialogue is the server's side of AUTH LOGIN, which the library leaves out.
type loginDialogue struct {
	prompts []string
	check   func(password string) error
}

func (d *loginDialogue) Next(response []byte) (challenge []byte, done bool, err error) {
	if len(d.prompts) == 0 {
		return nil, true, d.check(string(response))
	}
	challenge, d.prompts = []byte(d.prompts[0]), d.prompts[1:]
	return challenge, false, nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	_, encrypted := s.conn.TLSConnectionState()
	s.mu.Lock()
	s.visits = append(s.visits, Visit{Hello: s.conn.Hostname(), Mechanism: s.mechanism, Encrypted: encrypted})
	s.mu.Unlock()
	if s.needsLogin && s.mechanism == "" {
		return smtp.ErrAuthRequired
	}
	return s.answer(AtSender, s.conn)
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.recipient = to
	return s.answer(AtRecipient, s.conn)
}

func (s *session) Data(data io.Reader) error {
	letter, err := netmail.ReadMessage(data)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(letter.Header.Get("Subject"))
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(letter.Body))
	if err != nil {
		return err
	}
	if err := s.answer(AtMessage, s.conn); err != nil {
		return err
	}
	message := mail.Message{To: s.recipient, Subject: subject, Text: strings.ReplaceAll(string(body), "\r\n", "\n")}
	address := letter.Header.Get("List-Unsubscribe")
	if letter.Header.Get("List-Unsubscribe-Post") == "List-Unsubscribe=One-Click" && strings.HasPrefix(address, "<") {
		message.Unsubscribe = strings.Trim(address, "<>")
	}
	s.mu.Lock()
	s.received = append(s.received, message)
	s.mu.Unlock()
	return s.answer(AfterKeeping, s.conn)
}

func (*session) Reset() {}

func (*session) Logout() error { return nil }
