package play

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
)

func TestTheCacheKeepsTheLatestStateOfAGameInPlay(t *testing.T) {
	cache := newGameCache()
	for _, step := range []struct {
		era     storage.Era
		version int64
		status  storage.Status
		kept    bool
	}{
		{0, 5, storage.Active, true},
		{0, 4, storage.Active, false},
		{0, 6, storage.Active, true},
		{1, 2, storage.Active, true},
		{0, 7, storage.Active, false},
		{1, 3, storage.Finished, false},
	} {
		st := &state{game: &storage.Game{ID: "game", Version: step.version, Status: step.status}, era: step.era}
		cache.put(st)
		if held := cache.get("game"); (held == st) != step.kept || (held == nil) != step.status.Over() {
			t.Errorf("after %+v it holds %+v", step, held)
		}
	}
}

func TestTheCacheDropsOldGamesAndThoseOfARenamedPlayer(t *testing.T) {
	s, renamed, now := &Service{cache: newGameCache()}, players.Card{ID: "renamed"}, time.Now()
	games := map[string]*state{
		"as white": {white: renamed, loadedAt: now},
		"as black": {black: renamed, loadedAt: now},
		"old":      {loadedAt: now.Add(-2 * cacheFor)},
		"kept":     {loadedAt: now},
	}
	for id, st := range games {
		st.game = &storage.Game{ID: id, Status: storage.Active}
		s.cache.put(st)
	}
	s.ForgetNames(renamed.ID)
	s.cache.dropOld()
	for id := range games {
		if held := s.cache.get(id) != nil; held != (id == "kept") {
			t.Errorf("the game %q is held: %v", id, held)
		}
	}
}
