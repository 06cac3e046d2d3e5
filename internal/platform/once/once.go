// Package once lets a request that is sent several times act once, and gives
// every copy the first one's answer. The pages' forms and the API's
// Idempotency-Key both use it.
//
// The first copy claims a receipt in the database, acts, and stores its answer
// there; the others, at any server, wait for that answer. A refusal changes
// nothing, so it gives the receipt up. After a crash or a failure of the server
// nobody knows whether the act was committed: the receipt stays without an
// answer, and later copies are told so and never act.
package once

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// Lifetime is how long a request is remembered.
	Lifetime = 24 * time.Hour
	// MaxAnswerBytes bounds the body of a stored answer. Of a larger one only the success is remembered.
	MaxAnswerBytes = 1 << 20

	// lease is the silence after which a request that was acting counts as interrupted.
	lease = 10 * time.Second
	// grace is how long an act may go on after its request has been dropped.
	grace = 30 * time.Second

	firstPause, longestPause = 10 * time.Millisecond, 250 * time.Millisecond
)

// Request says how to know the copies of a request.
type Request struct {
	// Key is the same in every copy. It must hold something that only the sender knows.
	Key []string
	// Content, if set, sums up what Key leaves out. A request with the same key and another
	// content is refused. It is called at most once, and never before the act.
	Content func() []byte
	// Caller is kept with the answer.
	Caller string
	// Patience is how long a copy waits while the first is acting.
	Patience time.Duration
}

// Store keeps the receipts.
type Store struct{ core *core.Core }

// In returns the store in a site's database.
func In(c *core.Core) Store { return Store{c} }

// Do runs act, which answers through c, unless a copy of the request has done so. It returns
// the answer without having sent it, or else act's error or the reason why there is no answer.
func (s Store) Do(c echo.Context, request Request, act func(context.Context) error) (*Answer, error) {
	ctx, id, began := c.Request().Context(), request.id(), time.Now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		now, err := s.core.DB.Now(ctx)
		if err != nil {
			return nil, err
		}
		receipt, err := s.core.DB.Read(ctx).Receipt(id)
		switch {
		case err != nil:
			return nil, err
		case receipt == nil || receipt.ExpiresAt <= now.Wall:
			if claimed, err := s.claim(ctx, id); err != nil {
				return nil, err
			} else if claimed {
				return s.perform(c, request, act)
			}
		case len(receipt.Answer) > 0:
			return request.open(receipt.Answer)
		case receipt.BusyUntil <= now.Play:
			return nil, fault.Conflict("request_interrupted")
		case time.Since(began) >= request.Patience:
			return nil, &fault.Error{Kind: fault.KindConflict, Code: "request_in_progress", RetryAfter: time.Second}
		}
		time.Sleep(pause)
	}
}

func (s Store) claim(ctx context.Context, id string) (claimed bool, err error) {
	err = s.core.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		claimed, err = tx.ClaimReceipt(id, tx.Now.Play.Add(lease), tx.Now.Wall.Add(Lifetime))
		return err
	})
	return claimed, err
}

// perform acts for the request that holds the receipt, and records how that ended.
func (s Store) perform(c echo.Context, request Request, act func(context.Context) error) (*Answer, error) {
	// At a second click the browser drops the first request, whose act must not stop halfway.
	ctx, cancel := context.WithCancel(context.WithoutCancel(c.Request().Context()))
	defer cancel()
	defer context.AfterFunc(c.Request().Context(), func() { time.AfterFunc(grace, cancel) })()
	id := request.id()
	go s.prolong(ctx, id)

	answer, err := record(c, func() error { return act(ctx) })
	answer.Caller = request.Caller
	if err != nil {
		answer.Status = fault.From(err).Status()
	}
	// If a write here fails, this request still gets its answer and its copies are told of an interruption.
	switch {
	case answer.Status < http.StatusBadRequest:
		sealed := request.seal(answer)
		s.write(ctx, func(tx *storage.Tx) error { return tx.AnswerReceipt(id, sealed) })
	case answer.Status < http.StatusInternalServerError:
		s.write(ctx, func(tx *storage.Tx) error { return tx.Delete(&storage.Receipt{ID: id}) })
	}
	return answer, err
}

// prolong renews the lease until ctx ends.
func (s Store) prolong(ctx context.Context, id string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lease / 4):
			s.write(ctx, func(tx *storage.Tx) error { return tx.ProlongReceipt(id, tx.Now.Play.Add(lease)) })
		}
	}
}

func (s Store) write(ctx context.Context, change func(*storage.Tx) error) {
	s.core.Report("keep a receipt", s.core.DB.Write(ctx, change))
}

// Tidy deletes the receipts that have expired.
func (s Store) Tidy(ctx context.Context) error {
	return s.core.DB.DropExpiredReceipts(ctx)
}
