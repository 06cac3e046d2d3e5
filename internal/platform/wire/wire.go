// Package wire is the server's end of a WebSocket. It is made for thousands of
// idle connections: each keeps one small buffer and one goroutine with the least
// of stacks, and borrows a worker and a buffer for each message.
package wire

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/labstack/echo/v4"
)

const (
	// A move fits in the buffer that an idle connection keeps.
	readBufferBytes = 256
	// maxGathered bounds a write that is made of several frames, and the buffers that are used again.
	maxGathered  = 32 << 10
	writeTimeout = 10 * time.Second
	closeTimeout = time.Second
)

// Status says why a connection is closed.
type Status = ws.StatusCode

// The statuses with which a server ends a sound connection.
const (
	TooManyMessages Status = ws.StatusPolicyViolation
	ServiceRestart  Status = 1012
	TryAgainLater   Status = 1013
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func giveBack(buffer *bytes.Buffer) {
	buffer.Reset()
	buffers.Put(buffer)
}

// Wire is one connection.
type Wire struct {
	conn     net.Conn
	incoming *bufio.Reader
	pings    pings
	sending  sync.Mutex
	closing  atomic.Bool
	goodbye  sync.Once
}

// Accept answers a handshake. It returns nil if that was a refusal.
func Accept(c echo.Context) *Wire {
	response := c.Response()
	if !c.IsWebSocket() {
		response.Header().Set("Connection", "Upgrade")
		response.Header().Set("Upgrade", "websocket")
		http.Error(response, "This address is a WebSocket.", http.StatusUpgradeRequired)
		return nil
	}
	conn, buffered, _, err := ws.HTTPUpgrader{Header: response.Header(), Timeout: writeTimeout}.Upgrade(c.Request(), response)
	// The library has answered behind the response's back.
	response.Status, response.Committed = http.StatusSwitchingProtocols, true
	if err != nil {
		if response.Status = http.StatusBadRequest; conn != nil {
			_ = conn.Close()
		}
		return nil
	}
	// The HTTP server's 8 kB of buffers are let go, unless a client that did not wait for the answer has frames in them.
	if buffered.Reader.Buffered() > 0 {
		return newWire(conn, buffered.Reader)
	}
	return newWire(conn, bufio.NewReaderSize(conn, readBufferBytes))
}

func newWire(conn net.Conn, incoming *bufio.Reader) *Wire {
	w := &Wire{conn: conn, incoming: incoming}
	w.preparePings()
	return w
}

// Send writes text messages, in one system call if they are short. A failure ends the connection.
func (w *Wire) Send(messages ...[]byte) error { return w.send(ws.OpText, messages...) }

func (w *Wire) send(kind ws.OpCode, payloads ...[]byte) error {
	w.sending.Lock()
	defer w.sending.Unlock()
	if kind != ws.OpClose && w.closing.Load() {
		return net.ErrClosed
	}
	gathered := buffers.Get().(*bytes.Buffer)
	defer giveBack(gathered)
	for _, payload := range payloads {
		_ = ws.WriteHeader(gathered, ws.Header{Fin: true, OpCode: kind, Length: int64(len(payload))}) // A buffer does not fail.
		if gathered.Len()+len(payload) <= maxGathered {
			gathered.Write(payload)
			continue
		}
		if err := w.write(gathered.Bytes(), payload); err != nil {
			return err
		}
		gathered.Reset()
	}
	return w.write(gathered.Bytes())
}

func (w *Wire) write(parts ...[]byte) error {
	_ = w.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // The write says what is wrong.
	for _, part := range parts {
		if len(part) == 0 {
			continue
		}
		if _, err := w.conn.Write(part); err != nil {
			w.cut()
			return err
		}
	}
	return nil
}

// Close ends the connection without waiting. The client has a second in which to agree.
func (w *Wire) Close(status Status, reason string) {
	if w.closing.CompareAndSwap(false, true) {
		go w.sayGoodbye(ws.NewCloseFrameBody(status, reason))
	}
}

// sayGoodbye returns once a closing frame has been written, or cannot be.
func (w *Wire) sayGoodbye(body []byte) {
	w.goodbye.Do(func() {
		w.closing.Store(true)
		time.AfterFunc(closeTimeout, w.cut)
		_ = w.send(ws.OpClose, body) // The client has gone.
	})
}

// cut ends the connection at once, whatever the client does.
func (w *Wire) cut() { _ = w.conn.Close() }
