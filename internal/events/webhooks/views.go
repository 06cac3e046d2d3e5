package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

// Webhook is one as its tournament's organisers see it.
type Webhook struct {
	ID          string       `json:"id"`
	URL         string       `json:"url" doc:"Whole for its owner. Others see its scheme and host, since the rest may be a secret."`
	Owner       players.Card `json:"owner"`
	Stopped     string       `json:"stopped,omitempty" enum:"gone,failing,not_organiser" doc:"Why it gets no news. A test that succeeds starts it again."`
	CanSend     bool         `json:"can_send" doc:"Whether its owner is still an organiser."`
	DeliveredAt *time.Time   `json:"delivered_at" doc:"Its latest success."`
	CreatedAt   time.Time    `json:"created_at"`
}

// NewWebhook is one that has just been made.
type NewWebhook struct {
	Webhook
	Secret string `json:"secret" doc:"Signs its messages. It is never shown again."`
}

// WebhookDelivery is a message, with how its latest attempt went.
type WebhookDelivery struct {
	ID         string     `json:"id" doc:"The webhook-id header of every attempt."`
	Type       string     `json:"type" doc:"Such as result.recorded."`
	Round      int        `json:"round,omitempty"`
	Board      int        `json:"board,omitempty"`
	MatchID    string     `json:"match_id,omitempty"`
	Status     string     `json:"status" enum:"waiting,delivered,failed"`
	Attempts   int        `json:"attempts"`
	HTTPStatus int        `json:"http_status,omitempty"`
	Problem    string     `json:"problem,omitempty" enum:"status,redirect,timeout,connection,certificate,unknown_host,refused_address,stopped"`
	CreatedAt  time.Time  `json:"created_at"`
	TriedAt    *time.Time `json:"tried_at"`
	NextAt     *time.Time `json:"next_at" doc:"When it will be tried, if it waits."`
}

// MayAdd reports whether a tournament with these webhooks has room for another.
func MayAdd(hooks []Webhook) bool { return len(hooks) < maxPerTournament }

// List lists a tournament's webhooks, for its organisers.
func (s *Service) List(ctx context.Context, actor auth.Actor, id string) ([]Webhook, error) {
	r := s.DB.Read(ctx)
	if err := state.RequireOrganiser(r, actor, id); err != nil {
		return nil, err
	}
	hooks, err := webhookdb.Of(r, id)
	views := make([]Webhook, len(hooks))
	for i := 0; err == nil && i < len(hooks); i++ {
		views[i], err = viewOf(r, actor, hooks[i])
	}
	return views, err
}

// Get returns one of them.
func (s *Service) Get(ctx context.Context, actor auth.Actor, id, webhookID string) (Webhook, error) {
	hooks, err := s.List(ctx, actor, id)
	at := slices.IndexFunc(hooks, func(hook Webhook) bool { return hook.ID == webhookID })
	if err != nil || at < 0 {
		return Webhook{}, cmp.Or(err, error(fault.NotFound("webhook")))
	}
	return hooks[at], nil
}

// Deliveries lists a page of its log, newest first.
func (s *Service) Deliveries(
	ctx context.Context, actor auth.Actor, id, webhookID string, page paging.Request,
) (paging.List[WebhookDelivery], error) {
	if _, err := s.Get(ctx, actor, id, webhookID); err != nil {
		return paging.List[WebhookDelivery]{}, err
	}
	return paging.ByKey(page, func(d WebhookDelivery) string { return d.ID }, func(w paging.Window) ([]WebhookDelivery, error) {
		rows, err := webhookdb.Deliveries(s.DB.Read(ctx), webhookID, w)
		views := make([]WebhookDelivery, len(rows))
		for i, row := range rows {
			views[i] = deliveryView(row)
		}
		return views, err
	})
}

func viewOf(r storage.Reader, actor auth.Actor, hook *webhookdb.Webhook) (Webhook, error) {
	cards, err := players.Cards(r, hook.OwnerID)
	if err != nil {
		return Webhook{}, err
	}
	view := Webhook{
		ID: hook.ID, URL: hook.URL, Owner: cards[hook.OwnerID], Stopped: hook.Stopped,
		DeliveredAt: hook.DeliveredAt.Optional(), CreatedAt: hook.CreatedAt.Time(),
	}
	if actor.PlayerID != hook.OwnerID {
		u, _ := url.Parse(hook.URL) // It was checked when it was stored.
		view.URL = u.Scheme + "://" + u.Host
	}
	if view.CanSend, err = ownerOrganises(r, hook); !view.CanSend {
		view.Stopped = stoppedOrphan
	}
	return view, err
}

func deliveryView(d *webhookdb.Delivery) WebhookDelivery {
	var f facts
	_ = json.Unmarshal([]byte(d.Facts), &f) // Written by deliveryTo alone.
	view := WebhookDelivery{
		ID: d.ID, Type: d.Type, Round: f.Round, Board: f.Board, MatchID: f.MatchID, Status: "delivered", Attempts: d.Attempts,
		HTTPStatus: d.HTTPStatus, Problem: d.Problem, CreatedAt: d.CreatedAt.Time(), TriedAt: d.TriedAt.Optional(), NextAt: d.DueAt.Optional(),
	}
	if d.DueAt != 0 {
		view.Status = "waiting"
	} else if d.Problem != "" {
		view.Status = "failed"
	}
	return view
}
