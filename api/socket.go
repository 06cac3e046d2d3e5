package api

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/platform/wire"
)

const (
	// messageTimeout bounds the work for one message.
	messageTimeout = 10 * time.Second
	// A client may subscribe to all it can at once. Moves that are stored do not count.
	messageBurst      = 300
	messagesPerSecond = 20
)

// socket is one connection. docs/live.md describes the protocol.
type socket struct {
	*wire.Wire
	app      *app.App
	client   *live.Client
	viewport *notifications.Viewport
	flood    *rate.Limiter
	// lastMove keeps a move that is sent over and over from passing for play.
	lastMove playedPly
}

func newSocket(a *app.App, line *wire.Wire, actor auth.Actor, lang i18n.Language) *socket {
	sock := &socket{Wire: line, app: a, flood: rate.NewLimiter(messagesPerSecond, messageBurst)}
	sock.client, sock.viewport = live.NewClient(actor, lang, sock), a.Notifications.Looks.Open(actor)
	return sock
}

// Drop is part of live.Line.
func (sock *socket) Drop() { sock.Close(wire.TryAgainLater, "too slow") }

// listen returns at once, and calls ended when the client has gone.
func (sock *socket) listen(ended func()) {
	disconnect := func() {}
	if actor := sock.client.Actor; actor.Known() {
		disconnect = sock.app.Presence.Connect(actor.PlayerID)
	}
	sock.Listen(func(frame []byte) {
		sock.app.Report("socket", jobs.Safely(func() error { return sock.receive(frame) }))
	}, func() {
		sock.viewport.Close()
		sock.app.Hub.Leave(sock.client)
		disconnect()
		ended()
	})
}

// receive answers one message. It returns only errors worth logging.
func (sock *socket) receive(frame []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), messageTimeout)
	defer cancel()
	var message clientMessage
	var reply *live.Message
	err := unmarshal(frame, &message)
	if err == nil {
		reply, err = sock.answer(ctx, message)
	} else {
		err = fault.Malformed("bad_message")
	}
	if err == nil && message.Type == "move" && message.follows(sock.lastMove) {
		sock.lastMove = playedPly{message.Game, message.Ply}
	} else if !sock.flood.Allow() {
		sock.Close(wire.TooManyMessages, "too many messages")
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
