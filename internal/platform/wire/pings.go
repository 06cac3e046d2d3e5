package wire

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"github.com/damiera/damiera/internal/platform/workers"
)

const (
	pingEvery   = 20 * time.Second
	pingTimeout = 30 * time.Second
)

// pings find a dead line, and measure a live one.
type pings struct {
	// timer is set for the next ping or, while one is unanswered, for giving up.
	timer *time.Timer

	mu sync.Mutex
	// unanswered is the payload of the ping that is under way, or nil.
	unanswered []byte
	sent       time.Time
	roundTrip  time.Duration
}

func (w *Wire) preparePings() {
	ping := w.ping // Bound once, so that the timer's goroutine allocates nothing.
	w.pings.timer = time.AfterFunc(time.Hour, func() { workers.Go(ping) })
	w.pings.timer.Stop()
}

func (w *Wire) ping() {
	if w.closing.Load() {
		return
	}
	if payload := w.pings.begin(); payload == nil {
		w.cut()
	} else {
		_ = w.send(ws.OpPing, payload) // A failure ends the next read.
	}
}

// begin returns the next ping's payload, or nil if the last was never answered.
func (p *pings) begin() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unanswered != nil {
		return nil
	}
	p.sent = time.Now()
	p.unanswered = strconv.AppendInt(nil, p.sent.UnixMilli(), 36)
	p.timer.Reset(pingTimeout)
	return p.unanswered
}

// answered ignores a pong that nobody asked for, which the protocol allows.
func (p *pings) answered(payload []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unanswered != nil && bytes.Equal(payload, p.unanswered) {
		p.unanswered, p.roundTrip = nil, time.Since(p.sent)
		p.timer.Reset(pingEvery/2 + rand.N(pingEvery))
	}
}

// RoundTrip is how long the last ping took to be answered.
func (w *Wire) RoundTrip() time.Duration {
	w.pings.mu.Lock()
	defer w.pings.mu.Unlock()
	return w.pings.roundTrip
}
