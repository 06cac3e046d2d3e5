package notifypages

import (
	"slices"

	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/web/ui"
)

type settingsPage struct {
	*notifications.NotificationChoices
	Kinds   []kindRow
	Devices []notifications.PushSubscription
	// OnHere says that this login has a subscription.
	OnHere bool
	Email  *recovery.Email
}

type kindRow struct {
	Kind       string
	Push, Mail bool
}

func showSettings(v *ui.Visit) (err error) {
	var page settingsPage
	if page.NotificationChoices, err = v.App.Notifications.Choices(v.Ctx, v.Viewer, v.Lang); err != nil {
		return err
	}
	if page.Devices, err = v.App.Notifications.Subscriptions(v.Ctx, v.Viewer); err != nil {
		return err
	}
	if page.Email, err = v.App.Recovery.Email(v.Ctx, v.Viewer); err != nil {
		return err
	}
	page.OnHere = slices.ContainsFunc(page.Devices, func(device notifications.PushSubscription) bool { return device.Current })
	for _, kind := range notifications.Kinds() {
		page.Kinds = append(page.Kinds, kindRow{kind, slices.Contains(page.Push, kind), slices.Contains(page.Mail, kind)})
	}
	return v.Render("notifications", page)
}

func choose(v *ui.Visit) error {
	change := notifications.NotificationChange{
		Push: new(v.Form.List("push")), Language: v.Lang.Tag(), Version: int64(v.Form.Number("version", 0)),
	}
	if v.App.Recovery.SendsMail() {
		change.Mail = new(v.Form.List("mail"))
	}
	err := v.Form.Err
	if err == nil {
		_, err = v.App.Notifications.Choose(v.Ctx, v.Viewer, change, v.Lang)
	}
	return answer(v, err, "notify.saved")
}

func subscribe(v *ui.Visit) error {
	_, err := v.App.Notifications.Subscribe(v.Ctx, v.Viewer, notifications.PushSubscriptionInput{
		Endpoint: v.Form.Text("endpoint"), Keys: notifications.PushKeys{P256DH: v.Form.Text("p256dh"), Auth: v.Form.Text("auth")},
	}, v.Lang)
	if err == nil {
		err = v.App.Notifications.FollowLanguage(v.Ctx, v.Viewer, v.Lang)
	}
	return answer(v, err, "notify.device_added")
}

func sendTest(v *ui.Visit) error {
	return answer(v, v.App.Notifications.SendTest(v.Ctx, v.Viewer, v.Param("id")), "notify.test_sent")
}

func unsubscribe(v *ui.Visit) error {
	return answer(v, v.App.Notifications.Unsubscribe(v.Ctx, v.Viewer, v.Param("id")), "notify.device_removed")
}

func answer(v *ui.Visit, err error, done string) error {
	if err != nil {
		return v.Refuse(err, showSettings)
	}
	return v.Done(notifications.SettingsPath, done)
}

type stopMailPage struct {
	Username string
	Stopped  bool
}

func showStopMail(v *ui.Visit) error {
	player, err := v.App.Notifications.MailedPlayer(v.Ctx, v.QueryParam("token"))
	if err != nil {
		return err
	}
	return v.Render("unsubscribe", stopMailPage{Username: player.Handle})
}

// stopMail answers the page's button and a mail program's one click alike. RFC 8058 allows no redirect.
func stopMail(v *ui.Visit) error {
	player, err := v.App.Notifications.StopMail(v.Ctx, v.QueryParam("token"))
	if err != nil {
		return err
	}
	return v.Render("unsubscribe", stopMailPage{Username: player.Handle, Stopped: true})
}
