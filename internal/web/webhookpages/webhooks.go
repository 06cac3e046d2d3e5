// Package webhookpages is the pages on which organisers keep a tournament's webhooks and read their logs.
package webhookpages

import (
	"github.com/damiera/damiera/internal/events/webhooks"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const logPageSize = 30

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	const all = "/tournaments/:id/desk/webhooks"
	r.Get(all, showList)
	r.Post(all, ui.SignedIn(eventpages.InEvent("settings", create)))
	r.Get(all+"/:webhook", showLog)
	r.Post(all+"/:webhook/test", sending(func(v *ui.Visit) (webhooks.WebhookDelivery, error) {
		return v.App.Events.Webhooks.SendTest(v.Ctx, v.Viewer, v.Param("id"), v.Param("webhook"))
	}))
	r.Post(all+"/:webhook/deliveries/:delivery/resend", sending(func(v *ui.Visit) (webhooks.WebhookDelivery, error) {
		return v.App.Events.Webhooks.Resend(v.Ctx, v.Viewer, v.Param("id"), v.Param("webhook"), v.Param("delivery"))
	}))
	r.Post(all+"/:webhook/delete", ui.SignedIn(remove))
}

type listPage struct {
	eventpages.EventPage
	Webhooks []webhooks.Webhook
	MayAdd   bool
}

var showList = ui.SignedIn(eventpages.InEvent("settings", func(v *ui.Visit, e eventpages.EventPage) error {
	hooks, err := v.App.Events.Webhooks.List(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	return v.Render("webhooks", listPage{e, hooks, webhooks.MayAdd(hooks)})
}))

type logPage struct {
	eventpages.EventPage
	Webhook webhooks.Webhook
	// Secret is set only as the webhook is made.
	Secret     string
	Deliveries paging.List[webhooks.WebhookDelivery]
}

var showLog = ui.SignedIn(eventpages.InEvent("settings", func(v *ui.Visit, e eventpages.EventPage) (err error) {
	page, service := logPage{EventPage: e}, v.App.Events.Webhooks
	if page.Webhook, err = service.Get(v.Ctx, v.Viewer, e.ID, v.Param("webhook")); err != nil {
		return err
	}
	if page.Deliveries, err = service.Deliveries(v.Ctx, v.Viewer, e.ID, page.Webhook.ID, v.Paging(logPageSize)); err != nil {
		return err
	}
	return v.Render("webhook", page)
}))

func create(v *ui.Visit, e eventpages.EventPage) error {
	made, err := v.App.Events.Webhooks.Create(v.Ctx, v.Viewer, e.ID, webhooks.WebhookInput{URL: v.Form.Text("url")})
	if err != nil {
		return v.Refuse(err, showList)
	}
	// No redirect: the secret would have to travel in a cookie or an address.
	return v.Render("webhook", logPage{EventPage: e, Webhook: made.Webhook, Secret: made.Secret})
}

func sending(send func(*ui.Visit) (webhooks.WebhookDelivery, error)) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		sent, err := send(v)
		if err != nil {
			return v.Refuse(err, showLog)
		}
		log := webhooks.Path(v.Param("id")) + "/" + v.Param("webhook")
		if sent.Problem != "" {
			return v.Redirect(log + "#deliveries")
		}
		return v.Done(log, "webhook.done.delivered")
	})
}

func remove(v *ui.Visit) error {
	if err := v.App.Events.Webhooks.Delete(v.Ctx, v.Viewer, v.Param("id"), v.Param("webhook")); err != nil {
		return v.Refuse(err, showList)
	}
	return v.Done(webhooks.Path(v.Param("id")), "webhook.done.deleted")
}
