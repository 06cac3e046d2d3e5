package computer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/search"
)

// Options bounds a search. Full strength needs Time or Nodes; the first limit
// reached ends it.
type Options struct {
	// Time is the most to spend on a position, as measured by Clock.
	Time time.Duration
	// Clock returns the time since any fixed moment: wall or CPU time.
	Clock func() time.Duration
	// Nodes is about the most positions to visit. Unlike Time it gives the same
	// result on every machine.
	Nodes int
	// Endgames, if they are of the game's variant, are used at full strength.
	Endgames *Endgames
	// Seed, unless it is 0, varies the choice among moves that look alike.
	Seed uint64
	// Pause, unless it is nil, is called about every tenth of a millisecond, so
	// that the caller can let other work in.
	Pause func()
}

// Thought is what a search found.
type Thought struct {
	// Line is the best play for both sides. It is empty only in a finished game.
	Line  []engine.Move
	Score Score
	// Depth is that of the last finished iteration, in plies.
	Depth int
	Nodes int
}

// Player holds the memory of a search, about 9 MB once it has played at full
// strength. The zero value is ready, for one goroutine at a time.
type Player struct {
	strong, weak *search.Searcher
	// variant and rules are those for which strong's memory holds.
	variant engine.Variant
	rules   engine.DrawRules
}

const (
	strongTableKilobytes = 8 << 10
	weakTableKilobytes   = 128
	maxLine              = 24
	// For variedPlies, a seed may cost full strength up to openingVariety points.
	variedPlies    = 6
	openingVariety = 12
)

// Forget makes a player think as a new one would, and keeps its memory for that.
func (p *Player) Forget() {
	if p.strong != nil {
		p.strong.Reset(weightsOf[p.variant]())
	}
}

// Choose returns the move that a level plays, first in the line. It does not
// think about a forced move. It fails with [engine.ErrGameOver] in a finished
// game, and with the context's error when that ends first.
func (p *Player) Choose(ctx context.Context, game *engine.Game, level Level, options Options) (Thought, error) {
	if !level.Valid() {
		return Thought{}, fmt.Errorf("no level %d: they go from %d to %d", level, Weakest, Strongest)
	}
	if game.Outcome().Over() {
		return Thought{}, engine.ErrGameOver
	}
	limits := handicaps[level]
	if level == Strongest && options.Seed != 0 && game.Ply() < variedPlies {
		limits.Variety = openingVariety
	}
	return p.think(ctx, game, level, limits, options)
}

// Evaluate scores a game's current position at full strength.
func (p *Player) Evaluate(ctx context.Context, game *engine.Game, options Options) (Thought, error) {
	if game.Outcome().Over() {
		return Thought{Score: finalScore(game.Outcome())}, nil
	}
	return p.think(ctx, game, Strongest, search.Limits{Score: true}, options)
}

func (p *Player) think(
	ctx context.Context, game *engine.Game, level Level, limits search.Limits, options Options,
) (Thought, error) {
	if err := options.apply(ctx, &limits); err != nil {
		return Thought{}, err
	}
	position := game.Position()
	if !Plays(position.Variant()) {
		return Thought{}, ErrUnknownVariant
	}
	if level == Strongest {
		limits.Tables = options.Endgames.tablesFor(position.Variant())
	}
	searcher := p.searcher(position.Variant(), game.DrawRules(), level)
	searched := searchGameOf(game.Start(), game.DrawRules(), game.Moves())
	found := searcher.Search(searched, limits)
	if limits.Score && limits.Tables != nil && searched.Board.Count() <= endgame.MaxPieces {
		found.Line = lineThroughTables(searcher, searched, limits)
	}
	if err := ctx.Err(); err != nil {
		return Thought{}, err
	}
	return Thought{lineOf(position, found.Line), scoreFor(position.Turn(), found.Score), found.Depth, found.Nodes}, nil
}

func (o Options) apply(ctx context.Context, limits *search.Limits) error {
	if o.Nodes > 0 && (limits.Nodes == 0 || o.Nodes < limits.Nodes) {
		limits.Nodes = o.Nodes
	}
	switch {
	case o.Time > 0 && o.Clock == nil:
		return errors.New("a time limit needs a clock")
	case o.Time > 0:
		began := o.Clock()
		limits.Time, limits.Elapsed = o.Time, func() time.Duration { return o.Clock() - began }
	case limits.Nodes == 0 && limits.Depth == 0:
		return errors.New("full strength needs a limit of time or nodes")
	}
	limits.Seed = o.Seed
	limits.Stop = func() bool {
		if o.Pause != nil {
			o.Pause()
		}
		return ctx.Err() != nil
	}
	return nil
}

// searcher gives the weaker levels a blank memory, or they would see as far as
// whoever searched last.
func (p *Player) searcher(v engine.Variant, rules engine.DrawRules, level Level) *search.Searcher {
	weights := weightsOf[v]()
	if level < Strongest {
		if p.weak == nil {
			p.weak = search.New(weights, weakTableKilobytes)
		}
		p.weak.Reset(weights)
		return p.weak
	}
	if p.strong == nil {
		p.strong = search.New(weights, strongTableKilobytes)
	} else if v != p.variant || rules != p.rules {
		p.strong.Reset(weights)
	}
	p.variant, p.rules = v, rules
	return p.strong
}
