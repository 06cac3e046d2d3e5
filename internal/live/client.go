package live

import (
	"encoding/json"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/i18n"
)

const (
	maxSubscriptions = 200
	maxTopicLength   = 100
	// queueLength leaves room for a snapshot of every subscription at once.
	queueLength = maxSubscriptions + 56
)

// Client is one subscriber. Its subscriptions are changed by one goroutine only.
type Client struct {
	Actor    auth.Actor
	Language i18n.Language
	queue    chan *[]byte
	drop     func()
	topics   map[string]*topic
}

// NewClient returns a client. If it falls too far behind, drop is called, and must not block.
func NewClient(actor auth.Actor, lang i18n.Language, drop func()) *Client {
	return &Client{
		Actor: actor, Language: lang, drop: drop,
		queue: make(chan *[]byte, queueLength), topics: map[string]*topic{},
	}
}

// Frames are the JSON messages to write to the client. Their bytes are shared.
func (c *Client) Frames() <-chan *[]byte { return c.queue }

// Message is what the server sends.
type Message struct {
	Type    string         `json:"type"`
	ID      string         `json:"id,omitempty"`
	Topic   string         `json:"topic,omitempty"`
	Version int64          `json:"version,omitempty"`
	Data    any            `json:"data,omitempty"`
	Error   *fault.Problem `json:"error,omitempty"`
}

// Send queues a message.
func (c *Client) Send(message Message) {
	frame, err := json.Marshal(message)
	if err != nil {
		c.drop()
		return
	}
	c.enqueue(&frame)
}

// Refuse queues an error about a request's id or topic.
func (c *Client) Refuse(id, topic string, err error) {
	c.Send(Message{Type: "error", ID: id, Topic: topic, Error: fault.From(err).Problem(c.Language)})
}

func (c *Client) enqueue(frame *[]byte) {
	select {
	case c.queue <- frame:
	default:
		c.drop()
	}
}
