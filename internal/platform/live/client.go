package live

import (
	"slices"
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
	// Send writes JSON messages, whose bytes it must neither change nor keep. It is called by one goroutine at a time.
	Send(messages ...[]byte) error
	// Drop gives up a subscriber who has fallen too far behind. It must not block.
	Drop()
}

// Client is one subscriber. Its subscriptions are changed by one goroutine only.
type Client struct {
	Actor    auth.Actor
	Language i18n.Language
	line     Line
	topics   []subscription

	mu    sync.Mutex
	queue []*frame
	// unsent counts the queue and the frames being written.
	unsent int
}

// subscription has a topic's name as its client wrote it.
type subscription struct {
	name  string
	topic *topic
}

// NewClient returns a client without subscriptions.
func NewClient(actor auth.Actor, lang i18n.Language, line Line) *Client {
	return &Client{Actor: actor, Language: lang, line: line}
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
	f, err := newFrame(message)
	if err != nil {
		c.line.Drop()
		return
	}
	c.enqueue(f)
	f.release()
}

// Refuse queues an error about a request's id or topic.
func (c *Client) Refuse(id, topic string, err error) {
	c.Send(Message{Type: "error", ID: id, Topic: topic, Error: fault.From(err).Problem(c.Language)})
}

func (c *Client) enqueue(f *frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unsent >= queueLength {
		c.line.Drop()
		return
	}
	f.hold()
	c.queue = append(c.queue, f)
	if c.unsent++; c.unsent == 1 {
		workers.Go(c.writeQueued)
	}
}

// writeQueued runs only while there is something to write, since the collector
// scans the stack of every idle goroutine. After a failure no other is started.
func (c *Client) writeQueued() {
	for queued := c.dequeue(0); len(queued) > 0; queued = c.dequeue(len(queued)) {
		messages := make([][]byte, len(queued))
		for i, f := range queued {
			messages[i] = f.bytes()
		}
		if c.line.Send(messages...) != nil {
			return
		}
		for _, f := range queued {
			f.release()
		}
	}
}

func (c *Client) dequeue(written int) (queued []*frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unsent -= written
	queued, c.queue = c.queue, nil
	return queued
}

// drop takes a topic off the client's list, and returns nil if it was not there.
func (c *Client) drop(name string) *topic {
	at := slices.IndexFunc(c.topics, func(s subscription) bool { return s.name == name })
	if at < 0 {
		return nil
	}
	t := c.topics[at].topic
	c.topics = slices.Delete(c.topics, at, at+1)
	return t
}
