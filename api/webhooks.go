package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/feed"
	"github.com/damiera/damiera/internal/events/webhooks"
	"github.com/damiera/damiera/internal/platform/paging"
)

const newsTag = "Results and webhooks"

type (
	byWebhook struct {
		ID        string `path:"id"`
		WebhookID string `path:"webhook"`
	}
	pageOfWebhook struct {
		ID        string `path:"id"`
		WebhookID string `path:"webhook"`
		paging.Request
	}
	byDelivery struct {
		ID         string `path:"id"`
		WebhookID  string `path:"webhook"`
		DeliveryID string `path:"delivery"`
	}
)

func feedRoutes(s *server) {
	handle(s, route{
		at: "GET /results", id: "listResults", tag: newsTag, summary: "Follow the results of public matches, oldest first",
		description: "Corrections and results taken back are items too. Ask again with next, and you get each item once.",
	}, func(c *call, in *feed.FeedQuery) (feed.FeedPage, error) { return s.Events.Feed.Read(c, *in) })
}

func webhookRoutes(s *server) {
	hooks := s.Events.Webhooks
	at := func(method, below, id, summary string) route {
		return route{at: method + " /tournaments/{id}/webhooks" + below, id: id, tag: newsTag, summary: summary, scope: auth.ScopeOrganise}
	}
	handle(s, at("GET", "", "listWebhooks", "List a tournament's webhooks"),
		func(c *call, in *pageOfID) (paging.List[webhooks.Webhook], error) {
			return pageOf[webhooks.Webhook](in.Request)(hooks.List(c, c.actor, in.ID))
		})
	handle(s, creating(at("POST", "", "createWebhook", "Add one, and get its secret")),
		func(c *call, in *idWithBody[webhooks.WebhookInput]) (webhooks.NewWebhook, error) {
			return hooks.Create(c, c.actor, in.ID, in.Body)
		})
	handleEmpty(s, at("DELETE", "/{webhook}", "deleteWebhook", "Delete it, with its log"),
		func(c *call, in *byWebhook) error { return hooks.Delete(c, c.actor, in.ID, in.WebhookID) })
	handle(s, at("POST", "/{webhook}/test", "testWebhook", "Send it a test message, and wait for its answer"),
		func(c *call, in *byWebhook) (webhooks.WebhookDelivery, error) {
			return hooks.SendTest(c, c.actor, in.ID, in.WebhookID)
		})
	handle(s, at("GET", "/{webhook}/deliveries", "listWebhookDeliveries", "List its messages, newest first"),
		func(c *call, in *pageOfWebhook) (paging.List[webhooks.WebhookDelivery], error) {
			return hooks.Deliveries(c, c.actor, in.ID, in.WebhookID, in.Request)
		})
	handle(s, at("POST", "/{webhook}/deliveries/{delivery}/resend", "resendWebhookDelivery", "Send one again, and wait for the answer"),
		func(c *call, in *byDelivery) (webhooks.WebhookDelivery, error) {
			return hooks.Resend(c, c.actor, in.ID, in.WebhookID, in.DeliveryID)
		})
}
