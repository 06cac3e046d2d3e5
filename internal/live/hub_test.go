package live

import (
	"context"
	"log/slog"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/dbtest"
	"github.com/damiera/damiera/internal/i18n"
	"github.com/damiera/damiera/internal/storage"
)

func TestASlowClientIsDroppedAndHoldsNobodyUp(t *testing.T) {
	db, err := storage.Open(t.Context(), storage.Options{Location: dbtest.SQLite(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	hub := NewHub(db, slog.Default())
	hub.Serve("count", Source{Load: func(context.Context, string) (Snapshot, error) { return Snapshot{Version: 1}, nil }})
	dropped := make(chan bool, 2*queueLength)
	slow := NewClient(auth.Actor{}, i18n.English, func() { dropped <- true })
	quick := NewClient(auth.Actor{}, i18n.English, func() { t.Error("the quick client was dropped") })
	for _, client := range []*Client{slow, quick} {
		if err := hub.Subscribe(t.Context(), client, "count:a"); err != nil {
			t.Fatal(err)
		}
	}
	<-quick.Frames()
	for version := int64(2); version < 2*queueLength; version++ {
		hub.Publish("count", "a", version, func() any { return nil })
		hub.Publish("count", "a", version-1, func() any { return nil })
		if <-quick.Frames(); len(quick.Frames()) != 0 {
			t.Fatal("an old version was sent again")
		}
	}
	if len(dropped) == 0 {
		t.Error("the slow client was kept")
	}
	hub.Leave(slow)
	if hub.Leave(quick); len(hub.allTopics()) != 0 {
		t.Error("a topic outlived its subscribers")
	}
}
