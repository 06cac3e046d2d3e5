package live

import (
	"context"
	"maps"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
)

// ScreenAfter sends away at once, when tx has committed, those from whom it hides a
// tournament. In other processes, and for other changes, Poll does so.
func (h *Hub) ScreenAfter(tx *storage.Tx, tournamentID string) {
	tx.AfterCommit(func() {
		ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
		defer cancel()
		topics := slices.DeleteFunc(h.allTopics(), func(t *topic) bool { return t.tournamentID != tournamentID })
		_ = h.screen(ctx, topics...) // Poll tries again.
	})
}

// screen ends the subscriptions to what has been deleted, or is now hidden from its subscriber.
func (h *Hub) screen(ctx context.Context, topics ...*topic) error {
	held := map[string][]*topic{}
	for _, t := range topics {
		if t.tournamentID != "" {
			held[t.tournamentID] = append(held[t.tournamentID], t)
		}
	}
	r := h.db.Read(ctx)
	visibilities, err := r.Visibilities(slices.Collect(maps.Keys(held)))
	if err != nil {
		return err
	}
	for tournamentID, its := range held {
		visibility, exists := visibilities[tournamentID]
		if exists && visibility != storage.Private {
			continue
		}
		subscribers := map[*topic][]*Client{}
		var actors []auth.Actor
		for _, t := range its {
			subscribers[t] = t.subscribers()
			for _, client := range subscribers[t] {
				actors = append(actors, client.Actor)
			}
		}
		inside, err := r.InsidersAmong(tournamentID, actors)
		if err != nil {
			return err
		}
		for t, clients := range subscribers {
			t.dismiss(slices.DeleteFunc(clients, func(client *Client) bool { return exists && inside(client.Actor) }))
		}
	}
	return nil
}

func (t *topic) subscribers() []*Client {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Keys(t.sent))
}

func (t *topic) dismiss(clients []*Client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, client := range clients {
		if _, subscribed := t.sent[client]; subscribed {
			delete(t.sent, client)
			client.Refuse("", t.name, t.source.Subject.Missing())
		}
	}
}
