package archive

import (
	"cmp"
	"context"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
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
	term := positionTerm(position)
	games, err := newCursor(r, filter, append(index.All{index.Prefix(term)}, narrowing...), true)
	if err != nil {
		return nil, err
	}
	counter := newCounter(position, term, narrowing)
	if len(narrowing) == 0 && len(games.uncounted) == 0 {
		err = counter.countAll(r)
	} else {
		err = counter.countMatching(games)
	}
	if err != nil {
		return nil, err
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

// A counter adds up a position's entries, segment by segment.
type counter struct {
	position  engine.Position
	term      index.Term
	narrowing index.All
	legal     []engine.Move
	byMove    []Tally
	total     Tally
}

func newCounter(position engine.Position, term index.Term, narrowing index.All) *counter {
	legal := position.LegalMoves()
	return &counter{position: position, term: term, narrowing: narrowing, legal: legal, byMove: make([]Tally, len(legal))}
}

// countAll needs no lists of games, so a position that every game reaches costs no more than a rare one.
func (c *counter) countAll(r storage.Reader) error {
	blocks, err := archivedb.ArchiveCounts(r, c.term.Shard)
	for _, block := range blocks {
		c.count(map[string]index.Block{block.Shard: block.Data}, nil)
	}
	return err
}

func (c *counter) countMatching(games *cursor) error {
	games.nextRead = segmentsPerRead
	for segment := (games.end - 1) / index.SegmentSize; segment >= 0; segment-- {
		blocks, err := games.blocksOf(segment)
		if err != nil {
			return err
		}
		c.count(blocks, games.uncounted[segment])
	}
	return nil
}

func (c *counter) count(blocks map[string]index.Block, uncounted *index.Set) {
	var wanted *index.Set
	for entry := range blocks[c.term.Shard].Between(c.term.Key, c.term.Key) {
		move, result, games := int(entry.Key[positionKeyBytes]), resultCodes[entry.Key[positionKeyBytes+1]], entry.Count
		if len(c.narrowing) > 0 || uncounted != nil {
			if wanted == nil {
				wanted = c.narrowing.Match(blocks).Without(uncounted)
			}
			games = entry.CountIn(wanted)
		}
		if c.total.add(result, games); move < min(len(c.byMove), noMove) {
			c.byMove[move].add(result, games)
		}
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
