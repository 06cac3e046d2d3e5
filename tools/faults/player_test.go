package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
)

type object = map[string]any

// player learns of its games only from the socket, so a lost update would leave it to lose on time.
type player struct {
	t               *testing.T
	api             string
	username, token string
	book            *ledger
}

var impatient = &http.Client{Timeout: 20 * time.Second}

// try makes one request. The status is 0 if no answer came.
func (p *player) try(ctx context.Context, method, path string, body, answer any) (int, http.Header) {
	payload, isFile := body.([]byte)
	if body != nil && !isFile {
		payload, _ = json.Marshal(body)
	}
	request, _ := http.NewRequestWithContext(ctx, method, p.api+path, bytes.NewReader(payload))
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := impatient.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	switch status := response.StatusCode; {
	case err != nil:
		return 0, nil
	case status == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
	case status >= http.StatusInternalServerError:
		p.t.Errorf("%s %s: %d %s", method, path, status, content)
	case status < http.StatusMultipleChoices && answer != nil:
		if err := json.Unmarshal(content, answer); err != nil {
			p.t.Errorf("%s %s: %v", method, path, err)
		}
	}
	return response.StatusCode, response.Header
}

// call repeats a request until the service answers it.
func (p *player) call(ctx context.Context, method, path string, body, answer any) (status int) {
	for ctx.Err() == nil {
		if status, _ = p.try(ctx, method, path, body, answer); status != 0 && status != http.StatusServiceUnavailable {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return status
}

func (c *cluster) register(username string, book *ledger) *player {
	p := &player{t: c.t, api: "http://" + c.balancer.address + "/api/v1", username: username, book: book}
	credentials := object{"username": username, "password": "test-password"}
	var made struct {
		AccessToken string `json:"access_token"`
		Token       string
	}
	p.call(c.t.Context(), http.MethodPost, "/players", credentials, nil)
	p.call(c.t.Context(), http.MethodPost, "/sessions", credentials, &made)
	p.token = made.AccessToken
	p.call(c.t.Context(), http.MethodPost, "/me/tokens", object{"name": "test", "scopes": []string{"play", "organise"}}, &made)
	if p.token = made.Token; p.token == "" {
		c.t.Fatal("could not register ", username)
	}
	return p
}

func (p *player) play(ctx context.Context) {
	var moving sync.WaitGroup
	defer moving.Wait()
	for ctx.Err() == nil {
		_ = p.follow(ctx, &moving) // Losing the connection is the point.
		time.Sleep(50 * time.Millisecond)
	}
}

func (p *player) follow(ctx context.Context, moving *sync.WaitGroup) error {
	opened := p.book.turn()
	//nolint:bodyclose // The library owns the body.
	conn, _, err := websocket.Dial(ctx, p.api+"/live", &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + p.token}}})
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	versions := map[string]int64{}
	for err = wsjson.Write(ctx, conn, object{"type": "subscribe", "topic": "me"}); err == nil; {
		var message struct {
			Type, Topic string
			Version     int64
			Data        json.RawMessage
		}
		if err := wsjson.Read(ctx, conn, &message); err != nil || message.Type != "snapshot" {
			return err
		}
		if message.Topic == "me" {
			var agenda lobby.Agenda
			err = json.Unmarshal(message.Data, &agenda)
			for _, game := range agenda.Games {
				if _, followed := versions["game:"+game.ID]; !followed && err == nil {
					versions["game:"+game.ID] = 0
					err = wsjson.Write(ctx, conn, object{"type": "subscribe", "topic": "game:" + game.ID})
				}
			}
			continue
		}
		if message.Version <= versions[message.Topic] {
			p.t.Errorf("%s: version %d came after %d", message.Topic, message.Version, versions[message.Topic])
		}
		versions[message.Topic] = message.Version
		var game play.Game
		if err = json.Unmarshal(message.Data, &game); game.Status.Over() {
			err = wsjson.Write(ctx, conn, object{"type": "unsubscribe", "topic": message.Topic})
		} else if len(game.LegalMoves) > 0 && (game.Turn == "white") == (game.White == p.username) {
			moving.Go(func() { p.move(ctx, &game, opened) })
		}
	}
	return err
}

// move answers a position that came on a socket opened at the given turn.
func (p *player) move(ctx context.Context, game *play.Game, opened turn) {
	time.Sleep(15 * time.Millisecond)
	move := game.LegalMoves[rand.IntN(len(game.LegalMoves))]
	sent := p.book.turn()
	// A conflict is another try of this player's, from before a reconnection.
	switch status := p.call(ctx, http.MethodPost, "/games/"+game.ID+"/moves", object{"ply": game.Ply, "move": move}, nil); {
	case status == http.StatusOK:
		p.book.addMove(acknowledgedMove{gameID: game.ID, ply: game.Ply, move: move}, sent)
	case !p.book.noRewindSince(opened) && (status == http.StatusNotFound || status == http.StatusUnprocessableEntity):
		// The position has been undone.
	case status != http.StatusConflict && ctx.Err() == nil:
		p.t.Errorf("the legal move %s in %s was answered %d", move, game.FEN, status)
	}
}

// at returns the player as a client of one server.
func (p *player) at(server string) *player {
	direct := *p
	direct.api = server + "/api/v1"
	return &direct
}
