package api

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/platform/workers"
)

const (
	maxFrameBytes = 4096
	pingEvery     = 20 * time.Second
	pingTimeout   = 30 * time.Second
	// socketTimeout bounds a write, and the work for one message.
	socketTimeout = 10 * time.Second
	closeTimeout  = time.Second
	// A client may subscribe to all it can at once. Moves that are stored do not count.
	messageBurst      = 300
	messagesPerSecond = 20
)

// socket is one connection. docs/live.md describes the protocol.
type socket struct {
	app      *app.App
	conn     *websocket.Conn
	wire     *wire
	nextPing *time.Timer
	client   *live.Client
	viewport *notifications.Viewport
	flood    *rate.Limiter
	// lastMove keeps a move that is sent over and over from passing for play.
	lastMove clientMessage
	// lag is the last round trip, in nanoseconds.
	lag     atomic.Int64
	closing atomic.Bool
}

func newSocket(a *app.App, conn *websocket.Conn, wire *wire, actor auth.Actor, lang i18n.Language) *socket {
	conn.SetReadLimit(maxFrameBytes)
	sock := &socket{app: a, conn: conn, wire: wire, flood: rate.NewLimiter(messagesPerSecond, messageBurst)}
	sock.client, sock.viewport = live.NewClient(actor, lang, sock), a.Notifications.Looks.Open(actor)
	ping := sock.ping // Bound once, so that the timer's goroutine allocates nothing.
	sock.nextPing = time.AfterFunc(time.Hour, func() { workers.Go(ping) })
	sock.nextPing.Stop()
	return sock
}

// close ends the connection without waiting for the client.
func (sock *socket) close(status websocket.StatusCode, reason string) {
	if sock.closing.CompareAndSwap(false, true) {
		go func() {
			defer time.AfterFunc(closeTimeout, sock.wire.cut).Stop()
			_ = sock.conn.Close(status, reason)
		}()
	}
}

// Drop is part of live.Line.
func (sock *socket) Drop() { sock.close(websocket.StatusTryAgainLater, "too slow") }

// Write is part of live.Line.
func (sock *socket) Write(frames [][]byte) (err error) {
	sock.wire.gather()
	for _, frame := range frames {
		if sock.closing.Load() {
			err = net.ErrClosed
		} else {
			err = sock.conn.Write(context.Background(), websocket.MessageText, frame)
		}
		if err != nil {
			break
		}
	}
	err = errors.Join(err, sock.wire.flush())
	if err != nil && !sock.closing.Load() {
		sock.wire.cut()
	}
	return err
}

func (sock *socket) run() {
	if actor := sock.client.Actor; actor.Known() {
		defer sock.app.Presence.Connect(actor.PlayerID)()
	}
	defer sock.app.Hub.Leave(sock.client)
	defer sock.viewport.Close()
	defer sock.close(websocket.StatusNormalClosure, "")
	sock.nextPing.Reset(0)
	defer sock.nextPing.Stop()
	sock.readMessages()
}

// readMessages only waits, and hands each message in turn to a worker. So this
// goroutine, of which there are thousands, seldom allocates and keeps a small stack.
func (sock *socket) readMessages() {
	var message io.Reader
	handled := make(chan error)
	handle := func() { handled <- sock.read(message) }
	for {
		var err error
		if _, message, err = sock.conn.Reader(context.Background()); err != nil {
			return
		}
		if workers.Go(handle); <-handled != nil {
			return
		}
	}
}

// read takes in one message. An error ends the connection.
func (sock *socket) read(message io.Reader) error {
	frame, err := io.ReadAll(message)
	if err == nil && !sock.closing.Load() {
		sock.app.Report("socket", jobs.Safely(func() error { return sock.receive(frame) }))
	}
	return err
}

// ping finds dead lines, and measures the lag that a move is forgiven.
func (sock *socket) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	sent := time.Now()
	if sock.conn.Ping(ctx) == nil {
		sock.lag.Store(int64(time.Since(sent)))
		sock.nextPing.Reset(pingEvery/2 + rand.N(pingEvery))
	} else if !sock.closing.Load() {
		sock.wire.cut()
	}
}

// receive answers one message. It returns only errors worth logging.
func (sock *socket) receive(frame []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), socketTimeout)
	defer cancel()
	var message clientMessage
	var reply *live.Message
	err := unmarshal(frame, &message)
	if err == nil {
		reply, err = sock.answer(ctx, message)
	} else {
		err = fault.Malformed("bad_message")
	}
	if err == nil && message.Type == "move" && !message.sameMove(sock.lastMove) {
		sock.lastMove = message
	} else if !sock.flood.Allow() {
		sock.close(websocket.StatusPolicyViolation, "too many messages")
		return nil
	}
	switch {
	case err != nil:
		sock.client.Refuse(message.ID, message.Topic, err)
	case reply != nil:
		sock.client.Send(*reply)
	}
	if err != nil && fault.From(err).Kind == fault.KindInternal {
		return err
	}
	return nil
}
