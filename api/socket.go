package api

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/i18n"
	"github.com/damiera/damiera/internal/jobs"
	"github.com/damiera/damiera/internal/live"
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
	app    *app.App
	conn   *websocket.Conn
	client *live.Client
	flood  *rate.Limiter
	// lastMove keeps a move that is sent over and over from passing for play.
	lastMove clientMessage
	// lag is the last round trip, in nanoseconds.
	lag       atomic.Int64
	closing   chan struct{}
	closeOnce sync.Once
}

func newSocket(a *app.App, conn *websocket.Conn, actor auth.Actor, lang i18n.Language) *socket {
	conn.SetReadLimit(maxFrameBytes)
	sock := &socket{app: a, conn: conn, flood: rate.NewLimiter(messagesPerSecond, messageBurst), closing: make(chan struct{})}
	sock.client = live.NewClient(actor, lang, func() { sock.close(websocket.StatusTryAgainLater, "too slow") })
	return sock
}

// close ends the connection without waiting for the client.
func (sock *socket) close(status websocket.StatusCode, reason string) {
	sock.closeOnce.Do(func() {
		close(sock.closing)
		go func() { _ = sock.conn.Close(status, reason) }()
	})
}

func (sock *socket) run() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if actor := sock.client.Actor; actor.SignedIn() {
		defer sock.app.Presence.Connect(actor.PlayerID)()
	}
	defer sock.app.Hub.Leave(sock.client)
	defer sock.close(websocket.StatusNormalClosure, "")
	go sock.write(ctx, cancel)
	for {
		_, frame, err := sock.conn.Read(ctx)
		if err != nil {
			return
		}
		select {
		case <-sock.closing:
		default:
			sock.app.Report("socket", jobs.Safely(func() error { return sock.receive(frame) }))
		}
	}
}

func (sock *socket) write(ctx context.Context, cut context.CancelFunc) {
	// Cutting the context closes the connection at once, whatever the client does.
	watchdog := time.AfterFunc(socketTimeout, cut)
	watchdog.Stop()
	ping := time.NewTimer(0)
	for {
		select {
		case <-sock.closing:
			watchdog.Reset(closeTimeout)
			return
		case <-ping.C:
			go sock.ping(ctx, cut)
			ping.Reset(pingEvery/2 + rand.N(pingEvery))
		case frame := <-sock.client.Frames():
			watchdog.Reset(socketTimeout)
			if sock.conn.Write(context.Background(), websocket.MessageText, *frame) != nil {
				cut()
				return
			}
			watchdog.Stop()
		}
	}
}

// ping finds dead lines, and measures the lag that a move is forgiven.
func (sock *socket) ping(ctx context.Context, cut context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	sent := time.Now()
	if sock.conn.Ping(ctx) != nil {
		cut()
		return
	}
	sock.lag.Store(int64(time.Since(sent)))
}

// receive answers one message. It returns only errors worth logging.
func (sock *socket) receive(frame []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), socketTimeout)
	defer cancel()
	var message clientMessage
	var reply *live.Message
	err := error(fault.Malformed("bad_message"))
	if unmarshal(frame, &message) == nil {
		reply, err = sock.answer(ctx, message)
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
