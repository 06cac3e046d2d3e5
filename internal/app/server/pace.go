package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/fault"
)

const (
	requestTimeout = 30 * time.Second
	// bytesPerSecond is the slowest transfer that may go on without end.
	bytesPerSecond = 4 << 10
	// refusalGrace is the time in which a request that has run out can still be told so.
	refusalGrace = 5 * time.Second
	writeChunk   = 32 << 10
)

// pacer gives a request one deadline for reading, working and writing. Each
// byte that moves puts it off, to at most one timeout from now, so a large
// upload or export takes the time it needs and a stalled one does not.
// A socket has left its request behind, and keeps its own time.
type pacer struct {
	http.ResponseWriter
	body   io.ReadCloser
	parent context.Context

	mu sync.Mutex
	// earned is the deadline so far, and armed the one that the timers know.
	earned, armed time.Time
	// timed is the parent under that deadline. It is made when somebody first waits on it, which a move never does.
	timed   context.Context
	cancel  context.CancelFunc
	timer   *time.Timer
	stopped bool

	// These belong to whoever reads the body.
	bodyBegun, bodyRead bool
}

func pace(parent context.Context, c echo.Context) *pacer {
	deadline := time.Now().Add(requestTimeout)
	p := &pacer{ResponseWriter: c.Response().Writer, body: c.Request().Body, parent: parent, earned: deadline, armed: deadline}
	request := c.Request().WithContext((*pacedContext)(p))
	if request.Body != http.NoBody {
		request.Body = (*pacedBody)(p)
	}
	c.SetRequest(request)
	c.Response().Writer = p
	return p
}

func (p *pacer) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped = true; p.timed != nil {
		p.timer.Stop()
		p.cancel()
	}
}

func (p *pacer) moved(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	left := min(p.earned.Sub(now)+time.Duration(bytes)*time.Second/bytesPerSecond, requestTimeout)
	p.earned = now.Add(left)
	// Most requests end before moving the timers is worth its cost.
	if p.earned.Sub(p.armed) < time.Second {
		return
	}
	p.armed = p.earned
	if p.timer != nil {
		p.timer.Reset(left)
	}
	// If the connection has gone, the next write says so.
	_ = http.NewResponseController(p.ResponseWriter).SetWriteDeadline(p.armed.Add(refusalGrace))
}

func (p *pacer) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, writeChunk) {
		n, err := p.ResponseWriter.Write(chunk)
		if written += n; err != nil {
			return written, err
		}
		p.moved(n)
	}
	return written, nil
}

// Unwrap lets a handler flush, and a socket take the connection.
func (p *pacer) Unwrap() http.ResponseWriter { return p.ResponseWriter }

// pacedContext is the pacer as the request's context.
type pacedContext pacer

func (c *pacedContext) Deadline() (time.Time, bool) { return c.parent.Deadline() }
func (c *pacedContext) Done() <-chan struct{}       { return c.withTimer().Done() }
func (c *pacedContext) Err() error                  { return c.withTimer().Err() }

func (c *pacedContext) Value(key any) any {
	c.mu.Lock()
	defer c.mu.Unlock()
	return cmp.Or(c.timed, c.parent).Value(key)
}

func (c *pacedContext) withTimer() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timed == nil {
		c.timed, c.cancel = context.WithCancel(c.parent)
		left := time.Until(c.armed)
		if c.timer = time.AfterFunc(left, c.cancel); c.stopped || left <= 0 {
			c.timer.Stop()
			c.cancel()
		}
	}
	return c.timed
}

// pacedBody is the pacer as the request's body.
type pacedBody pacer

func (b *pacedBody) Read(buffer []byte) (int, error) {
	// After the body, a read deadline would end the request's context.
	if b.bodyRead {
		return 0, io.EOF
	}
	// The first read, which is a move's only one, has the server's own deadline.
	if b.bodyBegun {
		b.mu.Lock()
		deadline := b.earned
		b.mu.Unlock()
		_ = http.NewResponseController(b.ResponseWriter).SetReadDeadline(deadline) // The read says what is wrong.
	}
	b.bodyBegun = true
	n, err := b.body.Read(buffer)
	(*pacer)(b).moved(n)
	if b.bodyRead = errors.Is(err, io.EOF); err != nil && !b.bodyRead {
		return n, fault.Malformed("incomplete_body")
	}
	return n, err
}

func (b *pacedBody) Close() error { return b.body.Close() }
