package apptest

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

// Socket is a live connection.
type Socket struct {
	site *Site
	Conn *websocket.Conn
}

// Dial opens the live socket and subscribes to the topics.
func (c *Client) Dial(topics ...string) *Socket {
	t := c.Site.T
	t.Helper()
	header := http.Header{}
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	//nolint:bodyclose // The library owns the body.
	conn, _, err := websocket.Dial(t.Context(), c.Site.URL+"/api/v1/live", &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	socket := &Socket{site: c.Site, Conn: conn}
	for _, topic := range topics {
		socket.Send(JSON{"type": "subscribe", "topic": topic})
	}
	return socket
}

// Send writes a message.
func (s *Socket) Send(message JSON) {
	t := s.site.T
	t.Helper()
	if err := s.Conn.Write(t.Context(), websocket.MessageText, must[[]byte](t)(json.Marshal(message))); err != nil {
		t.Fatal(err)
	}
}

func (s *Socket) read() ([]byte, error) {
	ctx, cancel := context.WithTimeout(s.site.T.Context(), time.Minute)
	defer cancel()
	_, frame, err := s.Conn.Read(ctx)
	return frame, err
}

// Next returns the next message.
func (s *Socket) Next() *Response {
	t := s.site.T
	t.Helper()
	return &Response{t: t, call: "socket", Body: must[[]byte](t)(s.read())}
}

// Until returns the first message that is wanted, and skips those before it.
func (s *Socket) Until(wanted func(*Response) bool) *Response {
	s.site.T.Helper()
	for {
		if message := s.Next(); wanted(message) {
			return message
		}
	}
}

// Closed skips messages until the server closes the socket, and returns its status.
func (s *Socket) Closed() websocket.StatusCode {
	for {
		if _, err := s.read(); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}
