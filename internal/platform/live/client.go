package live

import (
	"encoding/json"
	"sync"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/workers"
)

const (
	maxSubscriptions = 200
	maxTopicLength   = 100
	// queueLength leaves room for a snapshot of every subscription at once.
	queueLength = maxSubscriptions + 56
)

// Line is the way to a subscriber.
type Line interface {
	// Write sends JSON messages, whose bytes are shared. It is called by one goroutine at a time.
	Write(frames [][]byte) error
	// Drop gives up a subscriber who has fallen too far behind. It must not block.
	Drop()
}

// Client is one subscriber. Its subscriptions are changed by one goroutine only.
type Client struct {
	Actor    auth.Actor
	Language i18n.Language
	line     Line
	topics   map[string]*topic

	mu    sync.Mutex
	queue [][]byte
	// unsent counts the queue and the frames being written.
	unsent int
}

// NewClient returns a client without subscriptions.
func NewClient(actor auth.Actor, lang i18n.Language, line Line) *Client {
	return &Client{Actor: actor, Language: lang, line: line, topics: map[string]*topic{}}
}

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
		c.line.Drop()
		return
	}
	c.enqueue(frame)
}

// Refuse queues an error about a request's id or topic.
func (c *Client) Refuse(id, topic string, err error) {
	c.Send(Message{Type: "error", ID: id, Topic: topic, Error: fault.From(err).Problem(c.Language)})
}

func (c *Client) enqueue(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unsent >= queueLength {
		c.line.Drop()
		return
	}
	c.queue = append(c.queue, frame)
	if c.unsent++; c.unsent == 1 {
		workers.Go(c.writeQueued)
	}
}

// writeQueued runs only while there is something to write, since the collector
// scans the stack of every idle goroutine. After a failure no other is started.
func (c *Client) writeQueued() {
	for frames := c.dequeue(0); len(frames) > 0; frames = c.dequeue(len(frames)) {
		if c.line.Write(frames) != nil {
			return
		}
	}
}

func (c *Client) dequeue(written int) (frames [][]byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unsent -= written
	frames, c.queue = c.queue, nil
	return frames
}
