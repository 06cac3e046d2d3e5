package webhooks

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

// Why a webhook has stopped.
const (
	stoppedGone    = "gone"
	stoppedFailing = "failing"
	stoppedOrphan  = "not_organiser"
)

const (
	// lease is when an attempt whose process has died is made again.
	lease      = 2 * outbound.Timeout
	maxDelay   = 24 * time.Hour
	maxWaiting = 5000
)

// retryDelays follow each failed attempt but the last.
var retryDelays = []time.Duration{
	5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, maxDelay,
}

// attempt is a delivery that one process has taken in hand.
type attempt struct {
	hook     *webhookdb.Webhook
	delivery *webhookdb.Delivery
	body     []byte
	// last keeps a failure from being tried again.
	last bool
}

// plan leaves a locked webhook one job, for its next delivery, or none.
func (s *Service) plan(tx *storage.Tx, hook *webhookdb.Webhook) error {
	if err := s.Jobs.Drop(tx, hook.ID); err != nil {
		return err
	}
	next, err := webhookdb.Next(tx, hook.ID)
	if err != nil || next == nil {
		return err
	}
	return s.Jobs.Schedule(tx, deliverJob, hook.ID, max(next.DueAt, tx.Now.Wall))
}

func (s *Service) deliverNext(ctx context.Context, webhookID string) error {
	var a *attempt
	err := s.DB.WriteLarge(ctx, func(tx *storage.Tx) (err error) {
		a, err = s.takeNext(tx, webhookID)
		return err
	})
	if err != nil || a == nil {
		return err
	}
	return s.try(ctx, a)
}

// takeNext returns nil if there is nothing to send now.
func (s *Service) takeNext(tx *storage.Tx, webhookID string) (*attempt, error) {
	hook, err := webhookdb.Lock(tx, webhookID)
	if err != nil || hook == nil {
		return nil, err
	}
	if organises, err := ownerOrganises(tx.Reader, hook); err != nil {
		return nil, err
	} else if !organises {
		return nil, stop(tx, hook, stoppedOrphan)
	}
	next, err := webhookdb.Next(tx, hook.ID)
	if err != nil {
		return nil, err
	}
	if next == nil || next.DueAt > tx.Now.Wall {
		return nil, s.plan(tx, hook)
	}
	return s.take(tx, hook, next)
}

// take counts an attempt before it is made, and keeps other processes from making it too.
func (s *Service) take(tx *storage.Tx, hook *webhookdb.Webhook, d *webhookdb.Delivery) (*attempt, error) {
	a := &attempt{hook: hook, delivery: d, last: d.DueAt == 0 || d.Type == testMessage || d.Attempts >= len(retryDelays)}
	d.Attempts, d.TriedAt, d.DueAt = d.Attempts+1, tx.Now.Wall, tx.Now.Wall.Add(lease)
	err := tx.Update(d)
	if err != nil {
		return nil, err
	}
	if a.body, err = bodyOf(tx.Reader, hook, d); err != nil {
		return nil, err
	}
	if err := s.Jobs.Drop(tx, hook.ID); err != nil {
		return nil, err
	}
	return a, s.Jobs.Schedule(tx, deliverJob, hook.ID, d.DueAt)
}

// try sends a message, and notes how it went in a.delivery and in the log.
func (s *Service) try(ctx context.Context, a *attempt) error {
	got, err := s.post(ctx, a)
	if err != nil {
		return err
	}
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		hook, err := webhookdb.Lock(tx, a.hook.ID)
		if err != nil || hook == nil {
			return err
		}
		d, err := webhookdb.DeliveryOf(tx, hook.ID, a.delivery.ID)
		if fault.Is(err, "not_found") || err == nil && d.Attempts != a.delivery.Attempts {
			return s.plan(tx, hook) // Another attempt has overtaken this one.
		} else if err != nil {
			return err
		}
		a.delivery = d
		d.HTTPStatus, d.Problem, d.DueAt = got.status, got.problem, 0
		if got.problem != "" && !a.last && hook.Stopped == "" && got.status != http.StatusGone {
			delay := retryDelays[d.Attempts-1]
			d.DueAt = tx.Now.Wall.Add(max(delay+rand.N(delay/10), min(got.retryAfter, maxDelay)))
		}
		if err := tx.Update(d); err != nil {
			return err
		}
		// One that is stopped now has nothing left to plan.
		was := hook.Stopped
		if err := s.judge(tx, hook, d); err != nil || was == "" && hook.Stopped != "" {
			return cmp.Or(err, s.Jobs.Drop(tx, hook.ID))
		}
		return s.plan(tx, hook)
	})
}

// judge starts a webhook again after a success, and stops one that is past hope.
func (s *Service) judge(tx *storage.Tx, hook *webhookdb.Webhook, d *webhookdb.Delivery) error {
	if d.Problem == "" {
		hook.Stopped, hook.DeliveredAt = "", tx.Now.Wall
		return tx.Update(hook)
	}
	waiting, err := webhookdb.CountWaiting(tx.Unaffected(), hook.ID) // One more or less is no matter.
	why := stoppedFailing
	switch {
	case err != nil || hook.Stopped != "":
		return err
	case d.HTTPStatus == http.StatusGone:
		why = stoppedGone
	case waiting < maxWaiting && (d.Attempts <= len(retryDelays) || hook.DeliveredAt >= d.CreatedAt):
		return nil
	}
	if err := stop(tx, hook, why); err != nil {
		return err
	}
	row, err := tx.Tournament(hook.TournamentID)
	if err != nil {
		return err
	}
	return s.Notify(tx, storage.Notice{Code: "webhook_stopped", Args: map[string]string{"Name": row.Name}, Link: Path(row.ID)}, hook.OwnerID)
}

func stop(tx *storage.Tx, hook *webhookdb.Webhook, why string) error {
	hook.Stopped = why
	if err := webhookdb.GiveUpWaiting(tx, hook.ID, "stopped"); err != nil {
		return err
	}
	return tx.Update(hook)
}

// Path is the address of the page of a tournament's webhooks.
func Path(tournamentID string) string { return events.DeskPath(tournamentID) + "/webhooks" }
