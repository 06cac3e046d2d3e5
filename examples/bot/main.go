// Command bot is a small Damiera bot: it accepts every challenge and plays
// random legal moves. It needs an API token with the scope "play":
//
//	DAMIERA_TOKEN=dmr_... go run ./examples/bot http://127.0.0.1:8080
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func main() {
	if len(os.Args) != 2 || os.Getenv("DAMIERA_TOKEN") == "" {
		log.Fatal("usage: DAMIERA_TOKEN=TOKEN bot URL")
	}
	for {
		// Subscribing again after a lost connection brings the present state, so nothing is missed.
		// Nothing is remembered from the last one, since the server's database may have been restored.
		log.Print(play(context.Background(), os.Args[1], os.Getenv("DAMIERA_TOKEN")))
		time.Sleep(2 * time.Second)
	}
}

type bot struct {
	api    string
	header http.Header
	conn   *websocket.Conn
	// colours has the bot's colour in each game that it follows.
	colours map[string]string
}

// play plays until the connection fails.
func play(ctx context.Context, site, token string) error {
	b := &bot{api: site + "/api/v1", header: http.Header{"Authorization": {"Bearer " + token}}, colours: map[string]string{}}
	var err error
	//nolint:bodyclose // The library owns the body.
	if b.conn, _, err = websocket.Dial(ctx, b.api+"/live", &websocket.DialOptions{HTTPHeader: b.header}); err != nil {
		return err
	}
	defer func() { _ = b.conn.CloseNow() }()
	b.conn.SetReadLimit(4 << 20)
	for err = b.send(ctx, "subscribe", map[string]any{"topic": "me"}); err == nil; {
		var message struct {
			Type, Topic string
			Data        json.RawMessage
			Error       struct {
				Status int
				Detail string
			}
		}
		switch err = wsjson.Read(ctx, b.conn, &message); {
		case err != nil:
		case message.Error.Status >= http.StatusInternalServerError:
			err = fmt.Errorf("the server failed: %s", message.Error.Detail)
		case message.Type == "error":
			log.Print(message.Error.Detail)
		case message.Topic == "me":
			err = b.onAgenda(ctx, message.Data)
		case message.Type == "snapshot":
			err = b.onGame(ctx, message.Data)
		}
	}
	return err
}

func (b *bot) onAgenda(ctx context.Context, data []byte) error {
	var agenda struct {
		Incoming []struct{ ID string }
		Games    []struct{ ID, Colour string }
	}
	if err := json.Unmarshal(data, &agenda); err != nil {
		return err
	}
	for _, challenge := range agenda.Incoming {
		if err := b.post(ctx, "/challenges/"+challenge.ID+"/accept"); err != nil {
			return err
		}
	}
	for _, game := range agenda.Games {
		if b.colours[game.ID] != "" {
			continue
		}
		b.colours[game.ID] = game.Colour
		if err := b.post(ctx, "/games/"+game.ID+"/ready"); err != nil {
			return err
		}
		if err := b.send(ctx, "subscribe", map[string]any{"topic": "game:" + game.ID}); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) onGame(ctx context.Context, data []byte) error {
	var game struct {
		ID, Status, Turn string
		Ply              int
		LegalMoves       []string `json:"legal_moves"`
	}
	if err := json.Unmarshal(data, &game); err != nil {
		return err
	}
	switch {
	case game.Status == "finished" || game.Status == "cancelled":
		delete(b.colours, game.ID)
		return b.send(ctx, "unsubscribe", map[string]any{"topic": "game:" + game.ID})
	case game.Turn != b.colours[game.ID] || len(game.LegalMoves) == 0:
		return nil
	}
	move := game.LegalMoves[rand.IntN(len(game.LegalMoves))]
	return b.send(ctx, "move", map[string]any{"game": game.ID, "ply": game.Ply, "move": move})
}

func (b *bot) send(ctx context.Context, kind string, message map[string]any) error {
	message["type"] = kind
	return wsjson.Write(ctx, b.conn, message)
}

// post ignores a refusal: a challenge may be withdrawn, or a game end, at any moment.
// An outage is an error, so that the bot starts again and repeats what is still due.
func (b *bot) post(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.api+path, nil)
	if err != nil {
		return err
	}
	request.Header = b.header.Clone()
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode >= http.StatusInternalServerError {
		return fmt.Errorf("the server failed: %s", answer.Status)
	}
	return nil
}
