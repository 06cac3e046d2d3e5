// Package search chooses moves: iterative deepening over a principal-variation
// search, with a transposition table, capture quiescence, history ordering,
// late-move reductions and forward pruning.
package search

import (
	"time"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/network"
)

const (
	maxPly   = 128
	maxDepth = 80
	maxLine  = 24
	// widePlies is how many more captures the 10×10 board has pieces for.
	widePlies = 16
	// pollInterval is the nodes between looks at the clock: about 0.1 ms.
	pollInterval = 512
	// FullNaivety evaluates material alone.
	FullNaivety = 16
)

// Game is a position with what the draw rules need to know.
type Game struct {
	Board bitboard.Board
	// Earlier lists the positions since the last irreversible move, without Board.
	Earlier []bitboard.Board
	// Repetitions is the occurrence of a position that draws; below 2, none does.
	Repetitions int
	Counting    bitboard.Counting
	// Count is the counter of the 40-move rule.
	Count int
	// Countdown is that of an ending against a lone king, on the 10×10 board.
	Countdown board10.Countdown
}

// Play makes a legal move.
func (g *Game) Play(m bitboard.Move) {
	if g.Wide() {
		g.playWide(m)
		return
	}
	if g.Count++; !g.Counting.Counts(g.Board, m) {
		g.Count = 0
	}
	if g.Earlier = append(g.Earlier, g.Board); !g.Board.Reversible(m) {
		g.Earlier = g.Earlier[:0]
	}
	g.Board = g.Board.Play(m)
}

// Limits bounds a search. A zero field sets no limit.
type Limits struct {
	Depth int
	// Nodes ends the search at the first poll past it.
	Nodes int
	// Time is never exceeded by more than a poll, as measured by Elapsed.
	Time    time.Duration
	Elapsed func() time.Duration
	// Stop is called at every poll, and ends the search by returning true.
	Stop func() bool

	Tables *endgame.Tables
	// Score asks for a full search even when there is only one move.
	Score bool
	// Only restricts the search to one move at the root.
	Only bitboard.Move

	// Plain looks exactly Depth plies ahead, then plays out the captures.
	Plain bool
	// Hasty does not play out the captures.
	Hasty bool
	// Naivety is the share of the network, out of FullNaivety, that is ignored.
	Naivety int
	// Variety is the most points by which Seed favours one move over another.
	Variety int
	Seed    uint64
}

// Result is what a search found. Line is empty only if there is no legal move.
type Result struct {
	// Line starts with the best move. The next search overwrites it.
	Line         []bitboard.Move
	Score        int
	Depth, Nodes int
}

// frame is one ply of the line being searched.
type frame struct {
	key uint64
	// reversible is the plies since the last irreversible move, and count the
	// counter of the 40-move rule.
	reversible, count int
	countdown         board10.Countdown
	arrival           uint8 // the kind of the move that led here
	lineLength        int
	moves             [64]bitboard.Move
	ranks             [64]int32
	line              [maxLine]bitboard.Move
}

// Searcher holds the memory of a search, and what it learnt from earlier ones.
// It is for one goroutine at a time.
type Searcher struct {
	evaluator     *network.Evaluator
	wideEvaluator *network.WideEvaluator
	table         table
	history       history
	path          [maxPly + 1 + widePlies]frame

	game   Game
	seen   []uint64
	limits Limits
	root   []rootMove
	line   []bitboard.Move

	nodes, nextPoll int
	countLimit      int
	stopped, wide   bool
}

// New returns a searcher with a transposition table of the given size.
func New(weights network.Trained, tableKilobytes int) *Searcher {
	s := &Searcher{table: newTable(tableKilobytes)}
	s.use(weights)
	return s
}

// Reset forgets every earlier search and changes the weights, which must be
// those of the board that is searched next.
func (s *Searcher) Reset(weights network.Trained) {
	s.use(weights)
	s.history, s.table.age = history{}, 0
	clear(s.table.buckets)
}

func (s *Searcher) use(weights network.Trained) {
	switch w := weights.(type) {
	case *network.Weights:
		s.evaluator, s.wide, s.countLimit = network.NewEvaluator(w), false, bitboard.CountLimit
	case *network.Wide:
		s.wideEvaluator, s.wide, s.countLimit = network.NewWideEvaluator(w), true, board10.CountLimit
	}
}

// poll reports whether a limit has been reached.
func (s *Searcher) poll() bool {
	l := &s.limits
	s.stopped = s.stopped ||
		l.Nodes > 0 && s.nodes >= l.Nodes ||
		l.Time > 0 && l.Elapsed() >= l.Time ||
		l.Stop != nil && l.Stop()
	if !s.stopped {
		s.nextPoll = s.nodes + pollInterval
	}
	return s.stopped
}
