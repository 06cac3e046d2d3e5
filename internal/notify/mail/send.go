package mail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"regexp"
	"strings"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"
)

// Every error of Send wraps one of these, and has the server's own words.
var (
	// ErrTemporary is the only failure after which to send the message again.
	ErrTemporary = errors.New("the mail could not be sent for now")
	// ErrRecipient is a server's final word on the address.
	ErrRecipient = errors.New("the mail server refuses the recipient")
	// ErrRefused is final too, and for the operator to mend: the login, the sender, the certificate.
	ErrRefused = errors.New("the mail server and this site's settings do not agree")
	// ErrUnconfirmed is a message that was handed over whole without an answer. It has probably arrived.
	ErrUnconfirmed = errors.New("the mail server did not confirm the message")
)

// In RFC 3463, X.1 is an address (but for the sender's, 7 and 8) and X.2 a mailbox.
var (
	enhancedStatus  = regexp.MustCompile(`^5\.\d+\.\d+`)
	recipientStatus = regexp.MustCompile(`^5\.(1\.([0-6]|10)|2\.\d+)$`)
)

// Send returns once the server has taken the message.
func (s *Sender) Send(ctx context.Context, message Message) error {
	kind, err := s.deliver(ctx, message)
	if err == nil {
		return nil
	}
	// The error goes to the log, which is no place for a player's address.
	address := regexp.MustCompile("(?i)" + regexp.QuoteMeta(message.To))
	return fmt.Errorf("%w: %s: %s", kind, s.host, address.ReplaceAllString(err.Error(), "the recipient"))
}

func (s *Sender) deliver(ctx context.Context, message Message) (kind, err error) {
	letter := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := letter.From(s.from); err != nil {
		return ErrRefused, err
	}
	if err := letter.To(message.To); err != nil {
		return ErrRecipient, err
	}
	letter.Subject(message.Subject)
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	if message.Unsubscribe != "" {
		letter.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+message.Unsubscribe+">")
		letter.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	letter.SetBodyString(gomail.TypeTextPlain, message.Text)

	dialler, err := gomail.NewClient(s.host, append([]gomail.Option{gomail.WithTimeout(s.stepTimeout)}, s.options...)...)
	if err != nil {
		return ErrRefused, err
	}
	client, err := dialler.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return kindOf(err), err
	}
	defer client.Close()
	defer context.AfterFunc(ctx, func() { client.Text.Close() })()
	return s.hand(client, letter)
}

// hand does what the library's own Send does, which has one timeout for all steps.
func (s *Sender) hand(client *smtp.Client, letter *gomail.Msg) (kind, err error) {
	from, noSender := letter.GetSender(false)
	to, noRecipient := letter.GetRecipients()
	if err := errors.Join(noSender, noRecipient, client.UpdateDeadline(s.stepTimeout)); err != nil {
		return kindOf(err), err
	}
	if err := client.Mail(from); err != nil {
		return kindOf(err), fmt.Errorf("MAIL FROM: %w", err)
	}
	if err := client.Rcpt(to[0]); blamesRecipient(err) {
		return ErrRecipient, err
	} else if err != nil {
		return kindOf(err), fmt.Errorf("RCPT TO: %w", err)
	}
	body, err := client.Data()
	if err == nil {
		_, err = letter.WriteTo(body)
	}
	if err == nil {
		err = client.UpdateDeadline(acceptTimeout)
	}
	if err != nil {
		return kindOf(err), fmt.Errorf("DATA: %w", err)
	}
	err = body.Close()
	if _, answered := errors.AsType[*textproto.Error](err); answered {
		return kindOf(err), fmt.Errorf("DATA: %w", err)
	} else if err != nil {
		return ErrUnconfirmed, err
	}
	if client.UpdateDeadline(s.stepTimeout) == nil {
		_ = client.Quit() // The message has been taken.
	}
	return nil, nil
}

// kindOf takes a 4xx reply or a broken line as passing, and all else as lasting.
func kindOf(err error) error {
	if reply, answered := errors.AsType[*textproto.Error](err); answered {
		if reply.Code >= 500 {
			return ErrRefused
		}
		return ErrTemporary
	}
	_, line := errors.AsType[net.Error](err)
	if line || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled) {
		return ErrTemporary
	}
	return ErrRefused
}

// blamesRecipient tells a wrong address from the site's own faults, which
// servers also report at RCPT: no leave to relay, a missing login, a refused sender.
func blamesRecipient(err error) bool {
	reply, answered := errors.AsType[*textproto.Error](err)
	if !answered {
		return false
	}
	if status := enhancedStatus.FindString(reply.Msg); status != "" {
		return recipientStatus.MatchString(status)
	}
	text := strings.ToLower(reply.Msg)
	return reply.Code >= 550 && reply.Code <= 553 && !strings.Contains(text, "relay") && !strings.Contains(text, "sender")
}
