// Package webhooks tells an organiser's own programs of a tournament's rounds, results
// and end, as Standard Webhooks specifies.
//
// A message is stored with the change that it tells of, and sent outside any
// transaction. Each webhook has one job, which makes one attempt and goes to the back
// of the queue, so a slow receiver holds one worker at most.
package webhooks

import (
	"context"
	"net/http"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

const (
	// deliverJob has a webhook as its subject.
	deliverJob = "webhook.deliver"
	logKeptFor = 30 * 24 * time.Hour
)

// Service keeps webhooks and delivers their messages.
type Service struct {
	*core.Core
	guard  outbound.Guard
	client *http.Client
}

// New returns the service, which hears of every change to a tournament.
func New(runner *running.Runner, guard outbound.Guard) *Service {
	s := &Service{Core: runner.Core, guard: guard, client: guard.Client()}
	runner.Saved.Add(s.announce)
	s.Jobs.Handle(deliverJob, s.deliverNext)
	s.EventDeleted.Add(s.removing(webhookdb.LockOf))
	s.OnErase(s.removing(webhookdb.LockOwnedBy))
	s.Every("tidy deliveries", core.TidyEvery, func(ctx context.Context) error {
		return webhookdb.DropBefore(ctx, s.DB, s.DB.Estimate().Wall.Add(-logKeptFor))
	})
	return s
}

// removing returns a listener that removes the webhooks that lock finds.
func (s *Service) removing(lock func(*storage.Tx, string) ([]*webhookdb.Webhook, error)) func(*storage.Tx, string) error {
	return func(tx *storage.Tx, id string) error {
		hooks, err := lock(tx, id)
		for _, hook := range hooks {
			if err := s.remove(tx, hook); err != nil {
				return err
			}
		}
		return err
	}
}

func (s *Service) remove(tx *storage.Tx, hook *webhookdb.Webhook) error {
	if err := s.Jobs.Drop(tx, hook.ID); err != nil {
		return err
	}
	return webhookdb.Delete(tx, hook)
}

// ownerOrganises reports whether a webhook's maker may still run its tournament.
func ownerOrganises(r storage.Reader, hook *webhookdb.Webhook) (bool, error) {
	found, err := r.Players(hook.OwnerID)
	owner := found[hook.OwnerID]
	if err != nil || owner == nil || owner.Suspended {
		return false, err
	}
	organisers, err := r.Organisers(hook.TournamentID)
	return state.MayOrganise(auth.Actor{PlayerID: owner.ID, Admin: owner.Admin, Scopes: auth.AllScopes()}, organisers), err
}
