package faults

import (
	"net/http"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/damiera/damiera/internal/play"
)

// breakStorage stops PostgreSQL, or leaves SQLite no room to write. It returns how to mend that.
func (c *cluster) breakStorage() (mend func()) {
	if c.postgres != nil {
		c.must(c.postgres.Crash())
		return func() { c.must(c.postgres.Start()) }
	}
	limitFiles := func(bytes uint64) {
		c.must(unix.Prlimit(c.servers[0].PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limitFiles(0)
	return func() { limitFiles(unix.RLIM_INFINITY) }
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
		white, moves, move := players[game.White], "/games/"+game.ID+"/moves", object{"ply": 0, "move": "22-18"}

		mend := c.breakStorage()
		for path, body := range map[string]object{
			moves: move, "/challenges": {}, "/games/" + game.ID + "/resign": nil,
			"/players": {"username": "test-three", "password": "test-password"},
		} {
			if status, header := white.try(ctx, http.MethodPost, path, body, nil); status != 503 || header.Get("Retry-After") == "" {
				t.Errorf("POST %s: %d %v", path, status, header)
			}
		}
		mend()
		if status := white.call(ctx, http.MethodPost, moves, move, &game); status != 200 || game.Ply != 1 || game.Status != "active" {
			t.Errorf("after the outage: %d %+v", status, game)
		}
	})
}
