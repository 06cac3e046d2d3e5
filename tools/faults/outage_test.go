package faults

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
)

type request struct {
	method, path string
	body         any
}

func TestWithoutStorageRequestsAreAskedToWait(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		ctx := t.Context()
		players := map[string]*player{"test-one": c.register("test-one", nil), "test-two": c.register("test-two", nil)}
		var challenge struct {
			ID      string
			MatchID string `json:"match_id"`
		}
		var m play.Match
		var game play.Game
		players["test-one"].call(ctx, http.MethodPost, "/challenges", object{}, &challenge)
		players["test-two"].call(ctx, http.MethodPost, "/challenges/"+challenge.ID+"/accept", nil, &challenge)
		players["test-two"].call(ctx, http.MethodGet, "/matches/"+challenge.MatchID, nil, &m)
		players["test-two"].call(ctx, http.MethodGet, "/games/"+m.Games[0], nil, &game)

		// outage expects 503 for writes, and for any reads given, and then a move to be taken. No request is let wait for the mend.
		outage := func(name string, begin func() (mend func()), reads ...request) {
			mover := players[[]string{game.White, game.Black}[game.Ply%2]].at(c.servers[0].URL())
			mover.call(ctx, http.MethodGet, "/games/"+game.ID, nil, &game)
			ply := game.Ply
			move := request{http.MethodPost, "/games/" + game.ID + "/moves", object{"ply": ply, "move": game.LegalMoves[0]}}
			mend, began := begin(), time.Now()
			var asking sync.WaitGroup
			for _, r := range append(reads, move, request{http.MethodPost, "/challenges", object{}},
				request{http.MethodPost, "/games/" + game.ID + "/resign", nil},
				request{http.MethodPost, "/players", object{"username": "test-three", "password": "test-password"}},
			) {
				asking.Go(func() {
					if status, header := mover.try(ctx, r.method, r.path, r.body, nil); status != 503 || header.Get("Retry-After") == "" {
						t.Errorf("%s, %s %s: %d %v", name, r.method, r.path, status, header)
					}
				})
			}
			asking.Wait()
			t.Logf("%s: every request had its answer after %v", name, time.Since(began).Round(10*time.Millisecond))
			if c.postgres != nil {
				wantNotReady(t, c.servers[0].URL())
			}
			mend()
			if status := mover.call(ctx, move.method, move.path, move.body, &game); status != 200 || game.Ply != ply+1 || game.Status != "active" {
				t.Fatalf("%s, afterwards: %d %+v", name, status, game)
			}
		}
		if c.postgres == nil {
			outage("a full disk", c.fillDisk)
			return
		}
		reads := []request{{http.MethodGet, "/tournaments", nil}, {http.MethodGet, "/games/" + game.ID, nil}}
		outage("PostgreSQL frozen", c.freezeDatabase, reads...)
		outage("PostgreSQL stopped", func() func() {
			c.must(c.postgres.Crash())
			return func() { c.must(c.postgres.Start()) }
		}, reads...)
	})
}

// wantNotReady waits out the last beat, for which a server still counts as ready.
func wantNotReady(t *testing.T, server string) {
	for range 100 {
		answer, err := impatient.Get(server + "/readyz")
		if err != nil {
			t.Fatal(err)
		}
		if answer.Body.Close(); answer.StatusCode == http.StatusServiceUnavailable {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Error("the server says that it is ready")
}
