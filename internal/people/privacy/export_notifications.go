package privacy

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

// exportedNotifications leaves out the addresses and keys of devices, and the token that stops mail.
type exportedNotifications struct {
	Push          []string                         `json:"push"`
	Mail          []string                         `json:"mail"`
	Language      string                           `json:"language"`
	Subscriptions []notifications.PushSubscription `json:"subscriptions"`
}

func notificationsOf(r storage.Reader, actor auth.Actor) (*exportedNotifications, error) {
	chosen, err := notifydb.RecipientOf(r, actor.PlayerID)
	if chosen == nil {
		return nil, err
	}
	subscriptions, err := notifications.SubscriptionsOf(r, actor)
	return &exportedNotifications{chosen.Push, chosen.Mail, chosen.Language, subscriptions}, err
}
