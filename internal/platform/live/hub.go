// Package live tells subscribers when something changes.
//
// A topic is "KIND:KEY", and a subscriber always gets its whole present state,
// a snapshot. So there is no log to replay: catching up is subscribing again.
// News of a change is only a hint; the database is polled for what was missed.
package live

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const concurrentLoads = 4

// Snapshot is the state of a topic.
type Snapshot struct {
	// Version rises with every change. It is 0 for a topic without versions.
	Version int64
	Data    any
}

// Source supplies the topics of one kind.
type Source struct {
	// Authorise, if set, checks a subscriber and returns the key of what they
	// get. Otherwise the topic is public, and its key is as asked.
	Authorise func(ctx context.Context, actor auth.Actor, asked string) (key string, err error)
	// Subject, if set, is what the key names. A topic that a private tournament hides is for its insiders alone.
	Subject storage.Subject
	Load    func(ctx context.Context, key string) (Snapshot, error)
	// Table, if set, has the topics' versions. It is polled to find the changes whose hint was lost.
	Table storage.VersionedTable
	// Pace is the least time from one load of a topic to the next.
	Pace time.Duration

	// convert is set in a view.
	convert func(data any) any
}

type address struct{ kind, key string }

// Hub is one process's topics and subscribers.
type Hub struct {
	db    *storage.DB
	log   *slog.Logger
	loads chan struct{}
	relay *relay

	// These three are filled before the hub is used.
	sources  map[string]*Source
	watchers map[string][]func(key string)
	views    map[string][]string

	mu     sync.RWMutex
	topics map[address]*topic
	// era is the one to which the topics' versions belong.
	era storage.Era
}

// NewHub returns a hub without sources.
func NewHub(db *storage.DB, log *slog.Logger) *Hub {
	hub := &Hub{
		db: db, log: log, loads: make(chan struct{}, concurrentLoads),
		sources: map[string]*Source{}, watchers: map[string][]func(string){}, views: map[string][]string{},
		topics: map[address]*topic{},
	}
	hub.relay, hub.era = newRelay(hub), db.Era()
	db.OnRewind(hub.forgetTopics)
	return hub
}

// forgetTopics lets versions start afresh. Whoever holds the clients' lines closes them, so that they subscribe again.
func (h *Hub) forgetTopics() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.topics, h.era = map[address]*topic{}, h.db.Era()
}

// Serve makes source supply the topics of a kind.
func (h *Hub) Serve(kind string, source Source) { h.sources[kind] = &source }

// ServeView offers the topics of a kind that is served as another kind too, with their data
// converted. A view changes with its original, and costs nothing while nobody subscribes to it.
func (h *Hub) ServeView(view, kind string, convert func(data any) any) {
	source := *h.sources[kind]
	source.convert = convert
	h.sources[view], h.views[kind] = &source, append(h.views[kind], view)
}

// Kinds lists the kinds of topic that are served.
func (h *Hub) Kinds() []string { return slices.Sorted(maps.Keys(h.sources)) }

// Watch calls changed, which must not block, for each hint of a kind from any process.
func (h *Hub) Watch(kind string, changed func(key string)) {
	h.watchers[kind] = append(h.watchers[kind], changed)
}

// Changed tells all processes that a topic has changed.
func (h *Hub) Changed(kind, key string) {
	h.hint(address{kind, key}, 0)
	h.relay.send(address{kind, key}, 0)
}

// ChangedBy is Changed once tx has committed.
func (h *Hub) ChangedBy(tx *storage.Tx, kind, key string) {
	tx.AfterCommit(func() { h.Changed(kind, key) })
}

// Publish is Changed for a caller who has the new version at hand. Its data is asked for only if someone watches.
func (h *Hub) Publish(kind, key string, era storage.Era, version int64, data func() any) {
	at := address{kind, key}
	for _, t := range h.topicAndViews(at) {
		if t.era == era {
			t.deliver(Snapshot{Version: version, Data: data()})
		}
	}
	h.hint(at, version)
	h.relay.send(at, version)
}

// hint reloads a topic, unless it is known to be at the given version already.
func (h *Hub) hint(at address, version int64) {
	for _, changed := range h.watchers[at.kind] {
		changed(at.key)
	}
	for _, t := range h.topicAndViews(at) {
		t.refresh(version)
	}
}

func (h *Hub) topicAndViews(at address) (watched []*topic) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if t := h.topics[at]; t != nil {
		watched = append(watched, t)
	}
	for _, view := range h.views[at.kind] {
		if t := h.topics[address{view, at.key}]; t != nil {
			watched = append(watched, t)
		}
	}
	return watched
}

func (h *Hub) topic(at address) *topic {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.topics[at]
}

func (h *Hub) allTopics() []*topic {
	h.mu.RLock()
	defer h.mu.RUnlock()
	topics := make([]*topic, 0, len(h.topics))
	for _, t := range h.topics {
		topics = append(topics, t)
	}
	return topics
}

// Poll compares the versions of the watched topics with the database's, and their subscribers with those who may see them.
func (h *Hub) Poll(ctx context.Context) error {
	topics := h.allTopics()
	if err := h.screen(ctx, topics...); err != nil {
		return err
	}
	known := map[string]map[string]int64{}
	for _, t := range topics {
		if t.source.Table == "" {
			continue
		}
		if known[t.kind] == nil {
			known[t.kind] = map[string]int64{}
		}
		known[t.kind][t.key] = t.version()
	}
	for kind, versions := range known {
		newer, err := h.db.Read(ctx).NewerThan(h.sources[kind].Table, versions)
		if err != nil {
			return err
		}
		for _, row := range newer {
			if t := h.topic(address{kind, row.ID}); t != nil {
				t.refresh(row.Version)
			}
		}
	}
	return nil
}

// HintsLost makes every process reload the topics that Poll cannot check.
func (h *Hub) HintsLost() {
	h.reloadUnversioned()
	h.relay.send(everything, 0)
}

func (h *Hub) reloadUnversioned() {
	for _, t := range h.allTopics() {
		if t.source.Table == "" {
			t.refresh(0)
		}
	}
}

// Subscribe sends the client a topic's snapshot, now and after each change.
func (h *Hub) Subscribe(ctx context.Context, client *Client, name string) error {
	kind, key, _ := strings.Cut(name, ":")
	source, known := h.sources[kind]
	if !known || fault.CheckLine("topic", name, 1, maxTopicLength) != nil {
		return fault.NotFound("topic")
	}
	if source.Authorise != nil {
		var err error
		if key, err = source.Authorise(ctx, client.Actor, key); err != nil {
			return err
		}
	}
	var sight storage.Sight
	if source.Subject != "" {
		var err error
		if sight, err = h.db.Read(ctx).See(client.Actor, source.Subject, key); err != nil {
			return err
		}
	}
	h.Unsubscribe(client, name)
	if len(client.topics) >= maxSubscriptions {
		return fault.Conflict("too_many_subscriptions", "Max", maxSubscriptions)
	}
	at := address{kind, key}
	h.mu.Lock()
	t := h.topics[at]
	if t == nil {
		t = &topic{address: at, name: name, hub: h, era: h.era, source: source, tournamentID: sight.TournamentID, sent: map[*Client]int64{}}
		h.topics[at] = t
	}
	t.add(client)
	h.mu.Unlock()
	client.topics = append(client.topics, subscription{name, t})
	t.refresh(0)
	return nil
}

// Unsubscribe ends a subscription, if there is one.
func (h *Hub) Unsubscribe(client *Client, name string) {
	t := client.drop(name)
	if t == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if t.remove(client) == 0 && h.topics[t.address] == t {
		delete(h.topics, t.address)
	}
}

// Leave ends all of a client's subscriptions.
func (h *Hub) Leave(client *Client) {
	for len(client.topics) > 0 {
		h.Unsubscribe(client, client.topics[0].name)
	}
}
