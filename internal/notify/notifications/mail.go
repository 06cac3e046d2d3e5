package notifications

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

// UnsubscribePath is where a mail's link leads, and where its one click is posted.
const UnsubscribePath = "/unsubscribe"

const maxMailLines = 20

// sendMail sends all that waits for a player in one mail, once any of it is due.
func (s *Service) sendMail(ctx context.Context, playerID string) error {
	var taken []*notifydb.Notification
	err := s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		taken, err = notifydb.TakeAll(tx, playerID)
		return err
	})
	if err != nil || len(taken) == 0 {
		return err
	}
	slices.SortFunc(taken, func(a, b *notifydb.Notification) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), strings.Compare(a.ID, b.ID))
	})
	message, err := s.letter(s.DB.Read(ctx), playerID, taken)
	if err != nil {
		return errors.Join(err, s.putBack(ctx, taken))
	}
	if message == nil {
		return nil
	}
	failure := s.sender.Send(ctx, *message)
	if errors.Is(failure, mail.ErrRefused) {
		s.Log.Error("a mail was given up; check --smtp-url and --mail-from", "error", failure)
	} else if failure != nil && ctx.Err() == nil {
		s.Log.Warn("a mail of notifications may not have arrived", "error", failure)
	}
	return s.DB.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error {
		switch {
		case errors.Is(failure, mail.ErrTemporary):
			return s.retryMail(tx, taken)
		case errors.Is(failure, mail.ErrRecipient):
			if err := notifydb.StopMail(tx, playerID); err != nil {
				return err
			}
			return s.Notify(tx, storage.Notice{Code: "notification_mail_stopped", Args: map[string]string{}, Link: SettingsPath}, playerID)
		}
		return notifydb.NoteMailed(tx, playerID)
	})
}

func (s *Service) retryMail(tx *storage.Tx, taken []*notifydb.Notification) error {
	var again []*notifydb.Notification
	for _, n := range taken {
		if next := *n; n.Attempts+1 < maxAttempts {
			next.Attempts, next.DueAt = n.Attempts+1, tx.Now.Wall.Add(firstRetry<<(2*n.Attempts))
			again = append(again, &next)
		}
	}
	return s.store(tx, again)
}

// letter returns nil if there is nothing left to say, or nobody to say it to.
func (s *Service) letter(r storage.Reader, playerID string, taken []*notifydb.Notification) (*mail.Message, error) {
	w, err := s.writerFor(r, playerID)
	if w == nil {
		return nil, err
	}
	email, err := r.Email(playerID)
	if email == nil || !email.Verified {
		return nil, err
	}
	lines, err := w.mailLines(taken)
	if len(lines) == 0 || err != nil {
		return nil, err
	}
	site, err := identity.Read(r)
	if err != nil {
		return nil, err
	}
	message := &mail.Message{
		To: email.Address, Subject: site.Name + ": " + lines[0].text,
		Unsubscribe: s.publicURL + UnsubscribePath + "?token=" + w.UnsubscribeToken,
	}
	if len(lines) > 1 {
		message.Subject = w.lang.T("notify.mail.subject", "SiteName", site.Name, "Count", len(lines))
	}
	if extra := len(lines) - maxMailLines; extra > 0 {
		lines = append(lines[:maxMailLines], line{text: w.lang.T("notify.mail.more", "Count", extra), link: agendaPage})
	}
	var text strings.Builder
	for _, one := range lines {
		text.WriteString(one.text + "\n" + s.publicURL + one.link + "\n\n")
	}
	text.WriteString(w.lang.T("notify.mail.footer", "Settings", s.publicURL+SettingsPath, "Unsubscribe", message.Unsubscribe))
	message.Text = text.String() + "\n\n" + strings.TrimSpace(site.Name+"\n"+site.Contact) + "\n"
	return message, nil
}

// mailLines words each thing once, with what is pressing first.
func (w *writer) mailLines(taken []*notifydb.Notification) ([]line, error) {
	var first, rest []line
	said := map[string]bool{}
	for _, n := range taken {
		worded, err := w.word(n, w.Mail)
		switch {
		case err != nil:
			return nil, err
		case worded == nil || said[worded.link+worded.text]:
			continue
		case pressing(n.Code):
			first = append(first, *worded)
		default:
			rest = append(rest, *worded)
		}
		said[worded.link+worded.text] = true
	}
	return append(first, rest...), nil
}
