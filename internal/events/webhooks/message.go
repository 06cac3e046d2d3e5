package webhooks

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

const maxAnswerBytes = 4 << 10

type message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      struct {
		TournamentID   string `json:"tournament_id"`
		TournamentName string `json:"tournament_name"`
		facts
		First    *players.Card `json:"first,omitempty"`
		Second   *players.Card `json:"second,omitempty"`
		Champion *players.Card `json:"champion,omitempty"`
	} `json:"data"`
}

// bodyOf adds today's names to what a delivery stores.
func bodyOf(r storage.Reader, hook *webhookdb.Webhook, d *webhookdb.Delivery) ([]byte, error) {
	row, err := r.Tournament(hook.TournamentID)
	if err != nil {
		return nil, err
	}
	m := message{Type: d.Type, Timestamp: d.CreatedAt.Time()}
	m.Data.TournamentID, m.Data.TournamentName = row.ID, row.Name
	if err := json.Unmarshal([]byte(d.Facts), &m.Data.facts); err != nil {
		return nil, err
	}
	var cards map[string]players.Card
	if m.Data.MatchID != "" {
		var played *storage.Match
		if played, err = r.Match(m.Data.MatchID); err == nil {
			cards, err = players.Cards(r, played.FirstID, played.SecondID)
			m.Data.First, m.Data.Second = new(cards[played.FirstID]), new(cards[played.SecondID])
		}
	} else if d.Type == "tournament."+string(storage.Finished) && row.ChampionID != "" {
		cards, err = players.Cards(r, row.ChampionID)
		m.Data.Champion = new(cards[row.ChampionID])
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(m)
}

// answer is how an attempt went. Its problem is empty for a success.
type answer struct {
	status     int
	problem    string
	retryAfter time.Duration
}

// post makes an attempt. An error is ours, and never the receiver's.
func (s *Service) post(ctx context.Context, a *attempt) (answer, error) {
	signer, err := standard.NewWebhook(a.hook.Secret)
	if err != nil {
		return answer{}, err
	}
	now := a.delivery.TriedAt.Time()
	signature, err := signer.Sign(a.delivery.ID, now, a.body)
	if err != nil {
		return answer{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.hook.URL, bytes.NewReader(a.body))
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Damiera")
	request.Header.Set(standard.HeaderWebhookID, a.delivery.ID)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	response, err := s.client.Do(request)
	if err != nil {
		return answer{problem: problemOf(err)}, ctx.Err()
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // Read only so that the connection can serve again.
	got := answer{status: response.StatusCode, retryAfter: retryAfter(response.Header.Get("Retry-After"), now)}
	if class := got.status / 100; class == 3 {
		got.problem = "redirect"
	} else if class != 2 {
		got.problem = "status"
	}
	return got, nil
}

// problemOf names a kind of failure, since the error's own text could describe the server's network.
func problemOf(err error) string {
	if errors.Is(err, outbound.ErrRefused) {
		return "refused_address"
	}
	if _, is := errors.AsType[*net.DNSError](err); is {
		return "unknown_host"
	}
	if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return "certificate"
	}
	if failure, is := errors.AsType[net.Error](err); is && failure.Timeout() {
		return "timeout"
	}
	return "connection"
}

// retryAfter reads seconds or a date, and gives 0 for anything else.
func retryAfter(header string, now time.Time) time.Duration {
	if at, err := http.ParseTime(header); err == nil {
		return at.Sub(now)
	}
	seconds, _ := strconv.ParseUint(header, 10, 32)
	return time.Duration(seconds) * time.Second
}
