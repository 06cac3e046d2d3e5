package archive

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive/index"
)

const exampleGames = 8

// An Exploration is what the archive knows of a position.
type Exploration struct {
	Variant  string         `json:"variant"`
	FEN      string         `json:"fen"`
	Total    Tally          `json:"total" doc:"Every game that reached the position, those that stopped there included."`
	Moves    []ExploredMove `json:"moves" nullable:"false" doc:"The moves played, the commonest first."`
	Examples []Summary      `json:"examples" nullable:"false" doc:"The games that joined the archive last."`
}

// An ExploredMove is a move and how its games ended.
type ExploredMove struct {
	Move string `json:"move"`
	FEN  string `json:"fen" doc:"The position that follows."`
	Tally
}

// A Tally counts games by result. Its shares are of the games that have one.
type Tally struct {
	Games      int     `json:"games" doc:"Includes games with no result."`
	WhiteWins  int     `json:"white_wins"`
	Draws      int     `json:"draws"`
	BlackWins  int     `json:"black_wins"`
	WhiteShare float64 `json:"white_share"`
	DrawShare  float64 `json:"draw_share"`
	BlackShare float64 `json:"black_share"`
}

func (t *Tally) add(result pdn.Result, games int) {
	t.Games += games
	switch result {
	case pdn.WhiteWins:
		t.WhiteWins += games
	case pdn.Draw:
		t.Draws += games
	case pdn.BlackWins:
		t.BlackWins += games
	}
}

func (t *Tally) share() {
	if decided := float64(t.WhiteWins + t.Draws + t.BlackWins); decided > 0 {
		t.WhiteShare, t.DrawShare = float64(t.WhiteWins)/decided, float64(t.Draws)/decided
		t.BlackShare = float64(t.BlackWins) / decided
	}
}

// Explore sums up the games that reached the filter's position, or else the
// starting one. The rest of the filter narrows the games counted.
func (s *Service) Explore(ctx context.Context, filter Filter) (*Exploration, error) {
	position, err := parsePosition(filter.Variant, filter.FEN)
	if err != nil {
		return nil, err
	}
	r := s.db.Read(ctx)
	filter.Variant, filter.FEN = "", "" // the position says both
	narrowing, err := filter.query(r)
	if err != nil {
		return nil, err
	}
	reached := index.Prefix(positionTerm(position))
	games, err := s.newCursor(r, filter, append(index.All{reached}, narrowing...), true)
	if err != nil {
		return nil, err
	}
	counter := newCounter(position, reached, narrowing)
	games.ranges, games.nextRead = append(games.ranges, counter.byKey), spansPerRead
	for at, in := range slices.Backward(games.spans) {
		found, err := games.foundIn(at)
		if err != nil {
			return nil, err
		}
		if games.query.MayMatch(found) {
			counter.count(found, games.uncounted[in.volume()])
		}
	}
	exploration := counter.exploration()
	if exploration.Total.Games == 0 {
		return exploration, nil
	}
	rows, err := games.next(exampleGames, false)
	if err != nil {
		return nil, err
	}
	exploration.Examples, err = summarise(r, rows)
	return exploration, err
}

// A counter adds up a position's games, span by span.
type counter struct {
	position  engine.Position
	reached   index.Range
	narrowing index.All
	// byKey finds the games grouped by move and result.
	byKey  index.Range
	legal  []engine.Move
	byMove []Tally
	total  Tally
}

func newCounter(position engine.Position, reached index.Range, narrowing index.All) *counter {
	c := &counter{position: position, reached: reached, narrowing: narrowing, byKey: reached, legal: position.LegalMoves()}
	c.byKey.ByKey, c.byMove = true, make([]Tally, len(c.legal))
	return c
}

func (c *counter) count(found index.Found, uncounted *index.Set) {
	var wanted index.Set
	if len(c.narrowing) > 0 {
		wanted.Add(c.narrowing, found)
	} else {
		wanted.Add(c.reached, found)
	}
	if wanted.IsEmpty() {
		return
	}
	wanted.Remove(uncounted)
	for _, group := range found[c.byKey] {
		c.add(group.Key, group.CountIn(&wanted))
	}
}

func (c *counter) add(key string, games int) {
	move, result := int(key[positionKeyBytes]), resultCodes[key[positionKeyBytes+1]]
	if c.total.add(result, games); move < min(len(c.byMove), noMove) {
		c.byMove[move].add(result, games)
	}
}

func (c *counter) exploration() *Exploration {
	c.total.share()
	e := &Exploration{
		Variant: c.position.Variant().String(), FEN: c.position.FEN(), Total: c.total,
		Moves: []ExploredMove{}, Examples: []Summary{},
	}
	for i, tally := range c.byMove {
		if tally.share(); tally.Games > 0 {
			e.Moves = append(e.Moves, ExploredMove{c.legal[i].String(), c.position.Play(c.legal[i]).FEN(), tally})
		}
	}
	slices.SortStableFunc(e.Moves, func(a, b ExploredMove) int { return cmp.Compare(b.Games, a.Games) })
	return e
}
