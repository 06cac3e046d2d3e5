package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/platform/paging"
)

const notificationsTag = "Notifications"

type mailUnsubscription struct {
	Token string `json:"token" doc:"The token parameter of a mail's link."`
}

func notificationRoutes(s *server) {
	own := func(at, id, summary, description string) route {
		return route{at: at, id: id, tag: notificationsTag, summary: summary, description: description, scope: auth.ScopeAccount}
	}
	handle(s, own("GET /me/notifications", "getNotificationChoices", "Read what you are told by push and by e-mail", ""),
		func(c *call, _ *noInput) (*notifications.NotificationChoices, error) {
			return s.Notifications.Choices(c, c.actor, c.language())
		})
	handle(s, own("PATCH /me/notifications", "chooseNotifications", "Choose it",
		"Until you name a language, it is that of Accept-Language in your first change or subscription.",
	), func(c *call, in *withBody[notifications.NotificationChange]) (*notifications.NotificationChoices, error) {
		return s.Notifications.Choose(c, c.actor, in.Body, c.language())
	})
	handle(s, own("GET /me/push-subscriptions", "listPushSubscriptions", "List the devices that get your pushes", ""),
		func(c *call, page *paging.Request) (paging.List[notifications.PushSubscription], error) {
			return pageOf[notifications.PushSubscription](*page)(s.Notifications.Subscriptions(c, c.actor))
		})
	handle(s, creating(own("POST /me/push-subscriptions", "createPushSubscription", "Add one",
		"A session has one subscription, which this replaces, and which ends with the session.",
	)), func(c *call, in *withBody[notifications.PushSubscriptionInput]) (*notifications.PushSubscription, error) {
		return s.Notifications.Subscribe(c, c.actor, in.Body, c.language())
	})
	handleEmpty(s, own("DELETE /me/push-subscriptions/{id}", "deletePushSubscription", "Remove one", ""),
		func(c *call, in *byID) error { return s.Notifications.Unsubscribe(c, c.actor, in.ID) })
	test := own("POST /me/push-subscriptions/{id}/test", "testPushSubscription", "Send one a test", "")
	test.status = http.StatusAccepted
	handleEmpty(s, test, func(c *call, in *byID) error { return s.Notifications.SendTest(c, c.actor, in.ID) })
	handleEmpty(s, route{at: "POST /mail-unsubscriptions", id: "unsubscribeFromMail", tag: notificationsTag, summary: "Stop all notifications by e-mail"},
		func(c *call, in *withBody[mailUnsubscription]) error {
			_, err := s.Notifications.StopMail(c, in.Body.Token)
			return err
		})
}
