package api

import (
	"context"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/play"
)

// clientMessage is anything a client sends.
type clientMessage struct {
	Type string `json:"type"`
	// ID is echoed in the answer.
	ID    string `json:"id"`
	Topic string `json:"topic"`
	Game  string `json:"game"`
	Ply   int    `json:"ply"`
	Move  string `json:"move"`
	// Takebacks is nil from a client that knows nothing of them.
	Takebacks *int   `json:"takebacks"`
	Page      string `json:"page"`
}

type playedPly struct {
	game string
	ply  int
}

// follows reports whether m is a later move than the last, or one in another game.
func (m clientMessage) follows(last playedPly) bool { return m.Game != last.game || m.Ply > last.ply }

func (sock *socket) answer(ctx context.Context, message clientMessage) (*live.Message, error) {
	switch message.Type {
	case "ping":
		return &live.Message{Type: "pong", ID: message.ID}, nil
	case "subscribe":
		return nil, sock.app.Hub.Subscribe(ctx, sock.client, message.Topic)
	case "unsubscribe":
		sock.app.Hub.Unsubscribe(sock.client, message.Topic)
		return nil, nil
	case "look":
		return nil, sock.viewport.Show(message.Page)
	case "move":
		request := play.MoveRequest{Ply: message.Ply, Takebacks: message.Takebacks, Move: message.Move, Lag: sock.RoundTrip()}
		game, err := sock.app.Play.Move(ctx, sock.client.Actor, message.Game, request)
		if err != nil {
			return nil, err
		}
		return message.ack(game.Version), nil
	}
	game, err := sock.act(ctx, message)
	if err != nil {
		return nil, err
	}
	return message.ack(game.Version), nil
}

func (m clientMessage) seen() play.GameSeen {
	seen := play.GameSeen{Ply: m.Ply}
	if m.Takebacks != nil {
		seen.Takebacks = *m.Takebacks
	}
	return seen
}

func (m clientMessage) ack(version int64) *live.Message {
	return &live.Message{Type: "ack", ID: m.ID, Version: version}
}

func (sock *socket) act(ctx context.Context, message clientMessage) (*play.Game, error) {
	games, actor := sock.app.Play, sock.client.Actor
	switch message.Type {
	case "ready":
		return games.Ready(ctx, actor, message.Game)
	case "resign":
		return games.Resign(ctx, actor, message.Game)
	case "claim":
		return games.Claim(ctx, actor, message.Game)
	case "offer_draw":
		return games.OfferDraw(ctx, actor, message.Game)
	case "accept_draw", "decline_draw":
		return games.AnswerDraw(ctx, actor, message.Game, message.Type == "accept_draw")
	case "offer_takeback":
		return games.OfferTakeback(ctx, actor, message.Game, message.seen())
	case "accept_takeback", "decline_takeback":
		return games.AnswerTakeback(ctx, actor, message.Game, message.seen(), message.Type == "accept_takeback")
	}
	return nil, fault.Malformed("bad_message")
}
