package play

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxCachedGames = 100_000
	// cacheFor bounds how long a renamed player keeps the old name in a game that goes on.
	cacheFor = 5 * time.Minute
)

// state is a game at one version, with all that is needed to judge a move and
// to show it. It is never changed: a move makes a new one.
type state struct {
	game         *storage.Game
	board        *engine.Game
	match        *Match
	white, black players.Card
	loadedAt     time.Time
	era          storage.Era
}

// StartOf returns the position in which a stored game began.
func StartOf(game *storage.Game) (engine.Position, error) {
	variant, err := engine.ParseVariant(game.Variant)
	if err != nil || game.StartFEN == "" {
		return variant.Start(), err
	}
	return engine.ParseFEN(variant, game.StartFEN)
}

// Replay plays a stored game's moves through the engine.
func Replay(game *storage.Game, rules engine.DrawRules) (*engine.Game, error) {
	start, err := StartOf(game)
	if err != nil {
		return nil, fmt.Errorf("stored game %s: %w", game.ID, err)
	}
	board := engine.NewGame(start, rules)
	for text := range strings.FieldsSeq(game.Moves) {
		move, err := board.Position().ParseMove(text)
		if err == nil {
			err = board.Play(move)
		}
		if err != nil {
			return nil, fmt.Errorf("stored game %s, ply %d: %w", game.ID, board.Ply()+1, err)
		}
	}
	return board, nil
}

func newState(m *storage.Match, game *storage.Game, cards map[string]players.Card) (*state, error) {
	rules := m.Rules.DrawRules()
	if m.Terms.OverTheBoard {
		rules = engine.DrawRules{} // It was not arbitrated here.
	}
	board, err := Replay(game, rules)
	if err != nil {
		return nil, err
	}
	return &state{
		game: game, board: board, match: MatchOf(m, cards),
		white: cards[game.WhiteID], black: cards[game.BlackID], loadedAt: time.Now(),
	}, nil
}

// current returns a game as it is stored now.
func (s *Service) current(ctx context.Context, id string) (*state, error) {
	r := s.DB.Read(ctx)
	game, err := r.Game(id)
	if err != nil {
		return nil, err
	}
	st, err := s.stateOf(r, game, func() (*storage.Match, error) { return r.Match(game.MatchID) })
	if err == nil {
		s.cache.put(st)
	}
	return st, err
}

// stateOf reads what goes with a game's row, unless that version is cached.
func (s *Service) stateOf(r storage.Reader, game *storage.Game, readMatch func() (*storage.Match, error)) (*state, error) {
	if cached := s.cache.get(game.ID); cached != nil && r.Trusts(cached.era) && cached.game.Version == game.Version {
		return cached, nil
	}
	m, err := readMatch()
	if err != nil {
		return nil, err
	}
	cards, err := players.Cards(r, game.WhiteID, game.BlackID)
	if err != nil {
		return nil, err
	}
	st, err := newState(m, game, cards)
	if err == nil {
		st.era = r.Era()
	}
	return st, err
}

// gameCache holds the games in play. Nothing in it is trusted: a move made on a
// stale state loses its swap, and no refusal is based on one.
type gameCache struct {
	// As an interface, the cache is not compiled again in each package that imports this one.
	states simplelru.LRUCache[string, *state]
	// putting keeps an older state from replacing a newer.
	putting sync.Mutex
}

func newGameCache() *gameCache {
	states, _ := lru.New[string, *state](maxCachedGames) // Only a size below 1 fails.
	return &gameCache{states: states}
}

// get only peeks, so that readers share the lock. A game's moves keep it recent.
func (c *gameCache) get(id string) *state {
	held, _ := c.states.Peek(id)
	return held
}

func (c *gameCache) put(next *state) {
	c.putting.Lock()
	defer c.putting.Unlock()
	if id := next.game.ID; next.game.Status.Over() {
		c.drop(id)
	} else if held := c.get(id); held == nil || next.follows(held) {
		c.states.Add(id, next)
	}
}

func (st *state) follows(other *state) bool {
	return st.era > other.era || st.era == other.era && st.game.Version > other.game.Version
}

func (c *gameCache) drop(id string) { c.states.Remove(id) }

func (c *gameCache) dropIf(stale func(*state) bool) {
	for _, held := range c.states.Values() {
		if stale(held) {
			c.drop(held.game.ID)
		}
	}
}

func (c *gameCache) dropOld() {
	c.dropIf(func(held *state) bool { return time.Since(held.loadedAt) > cacheFor })
}

func (st *state) cards() map[string]players.Card {
	return map[string]players.Card{st.white.ID: st.white, st.black.ID: st.black}
}
