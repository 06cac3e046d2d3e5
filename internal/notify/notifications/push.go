package notifications

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

const (
	// recordSize holds the longest push, and is less than any push service allows.
	recordSize     = 2800
	maxAnswerBytes = 4 << 10
	// A failure is tried again after firstRetry, and then after four times as long each time.
	firstRetry  = 30 * time.Second
	maxAttempts = 6
	// maxRetryAfter bounds the wait that a push service may ask for.
	maxRetryAfter = time.Hour
	// deadAfter is how long a subscription may do nothing but fail.
	deadAfter = 7 * 24 * time.Hour
)

// payload is what the service worker gets.
type payload struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	// URL is a path of the site. A notification replaces an earlier one with the same.
	URL      string `json:"url"`
	Kind     string `json:"kind"`
	Language string `json:"lang"`
}

// answer is how an attempt went. Its status is 0 if the push service gave none.
type answer struct {
	status     int
	retryAfter time.Duration
	err        error
}

func (a answer) taken() bool { return a.status/100 == 2 }

func (a answer) gone() bool { return a.status == http.StatusNotFound || a.status == http.StatusGone }

func (a answer) passing() bool {
	return a.status == 0 && !errors.Is(a.err, outbound.ErrRefused) || a.status == http.StatusTooManyRequests || a.status >= 500
}

// sendPushes sends what is due to a subscription, one at a time, so a slow one holds a single worker.
func (s *Service) sendPushes(ctx context.Context, subscriptionID string) error {
	for {
		var taken []*notifydb.Notification
		err := s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
			taken, err = notifydb.TakeNext(tx, subscriptionID)
			return err
		})
		if err != nil || len(taken) == 0 {
			return err
		}
		if err := s.sendPush(ctx, taken[0]); err != nil {
			return errors.Join(err, s.putBack(ctx, taken))
		}
	}
}

// putBack returns to the queue what was taken and not tried. The job that failed is run again.
func (s *Service) putBack(ctx context.Context, taken []*notifydb.Notification) error {
	return s.DB.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error { return tx.Insert(taken) })
}

// sendPush returns an error only if nothing was sent.
func (s *Service) sendPush(ctx context.Context, n *notifydb.Notification) error {
	r := s.DB.Read(ctx)
	to, err := notifydb.SubscriptionByID(r, n.Target)
	if to == nil {
		return err
	}
	w, err := s.writerFor(r, n.PlayerID)
	if w == nil {
		return err
	}
	worded, err := w.word(n, w.Push)
	if worded == nil {
		return err
	}
	site, err := identity.Read(r)
	if err != nil {
		return err
	}
	keys, err := s.keys(ctx)
	if err != nil {
		return err
	}
	got := s.post(ctx, to, keys, worded.life, payload{site.Name, worded.text, worded.link, cmp.Or(kinds[n.Code], n.Code), w.lang.Tag()})
	if got.taken() && to.FailingSince == 0 {
		return nil
	}
	if !got.taken() && !got.gone() && ctx.Err() == nil {
		s.Log.Warn("a push was not delivered", "service", hostOf(to), "status", got.status, "error", got.err)
	}
	s.Report("push", s.DB.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error { return s.record(tx, to, *n, got) }))
	return nil
}

func (s *Service) post(ctx context.Context, to *notifydb.Subscription, keys *notifydb.Keys, life time.Duration, says payload) answer {
	message, _ := json.Marshal(says) // Strings always encode.
	// The push service keeps only the latest of a topic. It can read this one, so it is told no address.
	topic := sha256.Sum256([]byte(to.Secret + says.URL))
	response, err := webpush.SendNotificationWithContext(ctx, message,
		&webpush.Subscription{Endpoint: to.Endpoint, Keys: webpush.Keys{P256dh: to.PublicKey, Auth: to.Secret}},
		&webpush.Options{
			HTTPClient: s.client, Subscriber: s.contact(), VAPIDPublicKey: keys.PublicKey, VAPIDPrivateKey: keys.PrivateKey,
			RecordSize: recordSize, TTL: int(min(life, longestLife).Seconds()), Topic: hex.EncodeToString(topic[:16]),
			Urgency: urgencyOf(says.Kind),
		})
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // The whole would put the address in the log.
	}
	if err != nil {
		return answer{err: err}
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, io.LimitReader(response.Body, maxAnswerBytes)) // Only so that the connection is used again.
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))            // Anything else leaves the usual wait.
	return answer{status: response.StatusCode, retryAfter: time.Duration(min(seconds, int(maxRetryAfter.Seconds()))) * time.Second}
}

// urgencyOf wakes a sleeping phone only where a clock may be running.
func urgencyOf(kind string) webpush.Urgency {
	if kind == Turn || kind == League {
		return webpush.UrgencyNormal
	}
	return webpush.UrgencyHigh
}

// contact tells a push service who sends. The library takes anything but an https URL for an e-mail address.
func (s *Service) contact() string {
	if strings.HasPrefix(s.publicURL, "https://") {
		return s.publicURL
	}
	return "unknown@damiera.invalid"
}

// record notes how an attempt went, and has a passing failure tried again with all that waits behind it.
func (s *Service) record(tx *storage.Tx, to *notifydb.Subscription, n notifydb.Notification, got answer) error {
	since := cmp.Or(to.FailingSince, tx.Now.Wall)
	switch {
	case got.taken():
		return notifydb.SetFailingSince(tx, to.ID, 0)
	case got.gone() || tx.Now.Wall.Sub(since) >= deadAfter:
		return tx.Delete(to)
	}
	if err := notifydb.SetFailingSince(tx, to.ID, since); err != nil || !got.passing() {
		return err
	}
	wait := max(firstRetry<<(2*n.Attempts), got.retryAfter)
	if n.Attempts++; n.Attempts == maxAttempts {
		return nil
	}
	n.DueAt = tx.Now.Wall.Add(wait)
	if err := notifydb.PostponeDue(tx, to.ID, n.DueAt); err != nil {
		return err
	}
	return s.store(tx, []*notifydb.Notification{&n})
}
