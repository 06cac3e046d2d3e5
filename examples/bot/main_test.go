package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAnActLostToAnOutageEndsTheConnection(t *testing.T) {
	for status, ends := range map[int]bool{http.StatusConflict: false, http.StatusServiceUnavailable: true} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		b := &bot{api: server.URL, header: http.Header{}}
		if err := b.onAgenda(t.Context(), []byte(`{"incoming": [{"id": "test"}]}`)); (err != nil) != ends {
			t.Errorf("after %d: %v", status, err)
		}
		server.Close()
	}
}

func TestTwoBotsFinishAMatch(t *testing.T) {
	for variant, wins := range map[string]int{"italian": 2, "international": 1} {
		t.Run(variant, func(t *testing.T) { finishAMatch(t, variant, wins) })
	}
}

func finishAMatch(t *testing.T, variant string, wins int) {
	site := apptest.New(t)
	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	bots := site.RegisterAll("test-bot-one", "test-bot-two")
	for _, owner := range bots {
		token := owner.Post("/me/tokens", apptest.JSON{"name": "bot", "scopes": []string{"play"}}).String("token")
		playing.Go(func() {
			if err := play(ctx, site.URL, token); ctx.Err() == nil {
				t.Error(err)
			}
		})
	}
	challenger := bots["test-bot-one"]
	challenger.Post("/challenges", apptest.JSON{
		"opponent": "test-bot-two", "rules": apptest.JSON{"variant": variant, "wins": wins, "clock": apptest.JSON{"initial_seconds": 600}},
	}).Want(http.StatusCreated)
	var matches *apptest.Response
	site.Eventually("the match is over", func() bool {
		matches = challenger.Get("/players/test-bot-one/matches")
		return matches.String("items.0.status") == "finished"
	})
	if winner := matches.String("items.0.winner"); matches.Int("items.0.wins."+winner) != wins {
		t.Errorf("match %s", matches.Body)
	}
}
