package notifications

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

// The kinds of notification, among which a player chooses.
const (
	Turn      = "turn"
	Time      = "time"
	Challenge = "challenge"
	Round     = "round"
	League    = "league"
)

const maxTokenLength = 100

// Kinds lists them in the order in which they are shown.
func Kinds() []string { return []string{Turn, Time, Challenge, Round, League} }

// NotificationChoices say what a player is told, and how.
type NotificationChoices struct {
	Push      []string `json:"push" enum:"turn,time,challenge,round,league" doc:"The kinds sent to each push subscription."`
	Mail      []string `json:"mail" enum:"turn,time,challenge,round,league" doc:"The kinds sent to the verified address."`
	Language  string   `json:"language" enum:"en,it"`
	Version   int64    `json:"version"`
	SendsMail bool     `json:"sends_mail" doc:"Whether this site has a mail server."`
	PushKey   string   `json:"push_key" doc:"The applicationServerKey with which to subscribe, in base64url."`
}

// NotificationChange sets the choices that it names.
type NotificationChange struct {
	Push     *[]string `json:"push,omitempty" enum:"turn,time,challenge,round,league" maxItems:"20"`
	Mail     *[]string `json:"mail,omitempty" enum:"turn,time,challenge,round,league" maxItems:"20"`
	Language string    `json:"language,omitempty" enum:"en,it"`
	Version  int64     `json:"version,omitempty" doc:"If given, the change is refused unless this is the present version."`
}

// firstChoices send no mail, which an address given for the password must not get unasked.
func firstChoices(playerID string, lang i18n.Language) *notifydb.Recipient {
	return &notifydb.Recipient{
		PlayerID: playerID, Push: Kinds(), Mail: []string{}, Language: lang.Tag(), UnsubscribeToken: rand.Text(), Version: 1,
	}
}

func lockRecipient(tx *storage.Tx, playerID string, lang i18n.Language) (*notifydb.Recipient, error) {
	if _, err := players.LockAccount(tx, playerID); err != nil {
		return nil, err
	}
	return notifydb.LockRecipient(tx, firstChoices(playerID, lang))
}

// Choices returns the actor's. The language is that of the request, for a player who has chosen none.
func (s *Service) Choices(ctx context.Context, actor auth.Actor, lang i18n.Language) (*NotificationChoices, error) {
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return nil, err
	}
	keys, err := s.keys(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := notifydb.RecipientOf(s.DB.Read(ctx), actor.PlayerID)
	stored = cmp.Or(stored, firstChoices(actor.PlayerID, lang))
	return &NotificationChoices{
		Push: stored.Push, Mail: stored.Mail, Language: stored.Language, Version: stored.Version,
		SendsMail: s.sender != nil, PushKey: keys.PublicKey,
	}, err
}

// Choose changes the actor's choices.
func (s *Service) Choose(ctx context.Context, actor auth.Actor, change NotificationChange, lang i18n.Language) (*NotificationChoices, error) {
	if err := cmp.Or(
		actor.RequireIndependent(auth.ScopeAccount), checkKinds("push", change.Push), checkKinds("mail", change.Mail),
		fault.CheckChoice("language", cmp.Or(change.Language, lang.Tag()), "en", "it"),
	); err != nil {
		return nil, err
	}
	if change.Mail != nil && len(*change.Mail) > 0 && s.sender == nil {
		return nil, fault.Conflict("mail_off")
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		stored, err := lockRecipient(tx, actor.PlayerID, lang)
		if err != nil {
			return err
		}
		if change.Version != 0 && change.Version != stored.Version {
			return fault.Conflict("notifications_changed")
		}
		stored.Push, stored.Mail = chosen(change.Push, stored.Push), chosen(change.Mail, stored.Mail)
		stored.Language = cmp.Or(change.Language, stored.Language)
		stored.Version++
		return tx.Update(stored)
	})
	if err != nil {
		return nil, err
	}
	return s.Choices(ctx, actor, lang)
}

func checkKinds(field string, kinds *[]string) error {
	if kinds == nil {
		return nil
	}
	for _, kind := range *kinds {
		if err := fault.CheckChoice(field, kind, Kinds()...); err != nil {
			return err
		}
	}
	return nil
}

// chosen lists the given kinds once each and in order, or else the old ones.
func chosen(given *[]string, old []string) []string {
	if given == nil {
		return old
	}
	return slices.DeleteFunc(Kinds(), func(kind string) bool { return !slices.Contains(*given, kind) })
}

// FollowLanguage has notifications follow the language that the actor has chosen for the pages.
func (s *Service) FollowLanguage(ctx context.Context, actor auth.Actor, lang i18n.Language) error {
	if !actor.SignedIn() {
		return nil
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error { return notifydb.SetLanguage(tx, actor.PlayerID, lang.Tag()) })
}

// MailedPlayer returns the player to whom an unsubscribe token was mailed, and changes nothing: mail filters open links too.
func (s *Service) MailedPlayer(ctx context.Context, token string) (*storage.Player, error) {
	refusal := fault.Invalid("token", "bad_unsubscribe_link")
	if fault.CheckLine("token", token, 1, maxTokenLength) != nil {
		return nil, refusal
	}
	r := s.DB.Read(ctx)
	recipient, err := notifydb.RecipientWith(r, token)
	if recipient == nil {
		return nil, cmp.Or[error](err, refusal)
	}
	return r.Player(recipient.PlayerID)
}

// StopMail turns off all mailed notifications of the token's player, and returns that player.
func (s *Service) StopMail(ctx context.Context, token string) (*storage.Player, error) {
	player, err := s.MailedPlayer(ctx, token)
	if err != nil {
		return nil, err
	}
	return player, s.DB.Write(ctx, func(tx *storage.Tx) error { return notifydb.StopMail(tx, player.ID) })
}
