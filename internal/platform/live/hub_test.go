package live

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// testLine's writes wait until they are received.
type testLine struct {
	frames  chan []byte
	dropped atomic.Bool
}

func (l *testLine) Send(frames ...[]byte) error {
	for _, frame := range frames {
		l.frames <- slices.Clone(frame)
	}
	return nil
}

func (l *testLine) Drop() { l.dropped.Store(true) }

func (l *testLine) nextVersion(t *testing.T) int64 {
	var message Message
	if err := json.Unmarshal(<-l.frames, &message); err != nil {
		t.Fatal(err)
	}
	return message.Version
}

func TestASlowClientIsDroppedAndHoldsNobodyUp(t *testing.T) {
	db, err := storage.Open(t.Context(), storage.Options{Location: dbtest.SQLite(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	hub := NewHub(db, slog.Default())
	hub.Serve("count", Source{Load: func(context.Context, string) (Snapshot, error) { return Snapshot{Version: 1}, nil }})
	slowLine, quickLine := &testLine{frames: make(chan []byte)}, &testLine{frames: make(chan []byte)}
	slow, quick := NewClient(auth.Actor{}, i18n.English, slowLine), NewClient(auth.Actor{}, i18n.English, quickLine)
	for _, client := range []*Client{slow, quick} {
		if err := hub.Subscribe(t.Context(), client, "count:a"); err != nil {
			t.Fatal(err)
		}
	}
	quickLine.nextVersion(t)
	for version := int64(2); version < 2*queueLength; version++ {
		hub.Publish("count", "a", db.Era(), version, func() any { return nil })
		hub.Publish("count", "a", db.Era(), version-1, func() any { return nil })
		if got := quickLine.nextVersion(t); got != version {
			t.Fatalf("version %d came in place of %d", got, version)
		}
	}
	if !slowLine.dropped.Load() || quickLine.dropped.Load() {
		t.Errorf("dropped: the slow client %v, the quick one %v", slowLine.dropped.Load(), quickLine.dropped.Load())
	}
	hub.Leave(slow)
	if hub.Leave(quick); len(hub.allTopics()) != 0 {
		t.Error("a topic outlived its subscribers")
	}
}

// Each frame is kept by a slow client while the quick one's are released and used again.
func TestAFrameStaysAsItIsUntilItsLastRecipientHasIt(t *testing.T) {
	slowLine, quickLine := &testLine{frames: make(chan []byte)}, &testLine{frames: make(chan []byte)}
	shared := &topic{source: &Source{}, sent: map[*Client]int64{}}
	shared.add(NewClient(auth.Actor{}, i18n.English, slowLine))
	shared.add(NewClient(auth.Actor{}, i18n.English, quickLine))
	for version := int64(1); version < queueLength; version++ {
		shared.deliver(Snapshot{Version: version})
		quickLine.nextVersion(t)
	}
	for version := int64(1); version < queueLength; version++ {
		if got := slowLine.nextVersion(t); got != version {
			t.Fatalf("version %d came in place of %d", got, version)
		}
	}
}
