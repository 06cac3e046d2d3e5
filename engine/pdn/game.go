// Package pdn reads and writes games of the engine's variants in Portable
// Draughts Notation 3.0.
//
// A [Reader] streams games and replays every move. It takes UTF-8, UTF-16 and
// Windows-1252, Italian tag names and scores, any separator within a move,
// squares named by letter where the variant is given, and games without a
// GameType whose squares and moves tell their variant. What lies outside
// the standard's reading grammar but has one clear meaning, such as a stray
// quote or a comment inside a comment, gives a [Warning], or an [Error] when the
// reader is strict. A bad game never spoils the next. Draw rules are not applied.
//
// A [Writer] follows the standard's stricter writing grammar.
package pdn

import (
	"time"

	"github.com/damiera/damiera/engine"
)

// A Game is one record: its tags, where it began, its moves and its result.
type Game struct {
	// Tags are in the order read, under their standard names. GameType, FEN, SetUp,
	// Result and ResultFormat are not among them: Start and Result hold what they say.
	Tags   []Tag
	Start  engine.Position
	Main   Line
	Result Result
}

// A Tag is one line of a game's header.
type Tag struct {
	Name, Value string
}

// A Line is the game as played, or a variation.
type Line struct {
	Comment string // before the first node
	Nodes   []Node
}

// A Node is a move, or a position set up in the middle of a line.
type Node struct {
	Move     engine.Move     // the zero Move when SetUp is true
	SetUp    bool            // the pieces were placed rather than moved
	Position engine.Position // the position that follows
	Strength string          // "!", "?", "!?" and so on
	Glyphs   []int           // numeric annotation glyphs, $1 and so on
	Comment  string
	Clock    *time.Duration // what the mover had left, in whole seconds
	// Variations are lines that could have been played instead of this node.
	Variations []Line
}

// Result is the outcome by colour, whichever side the score names first.
type Result string

// The outcomes of a game.
const (
	NoResult      Result = ""
	WhiteWins     Result = "white"
	BlackWins     Result = "black"
	Draw          Result = "draw"
	DoubleForfeit Result = "double_forfeit"
)

// Tag returns the value of the named tag, or "" if the game has none.
func (g *Game) Tag(name string) string {
	for _, tag := range g.Tags {
		if tag.Name == name {
			return tag.Value
		}
	}
	return ""
}

// Play adds a legal move to the main line and returns its node, which is valid
// until the next call.
func (g *Game) Play(move engine.Move) *Node {
	g.Main.Nodes = append(g.Main.Nodes, Node{Move: move, Position: g.Final().Play(move)})
	return &g.Main.Nodes[len(g.Main.Nodes)-1]
}

// Final returns the position at the end of the main line.
func (g *Game) Final() engine.Position {
	if n := len(g.Main.Nodes); n > 0 {
		return g.Main.Nodes[n-1].Position
	}
	return g.Start
}

// Plies counts the moves of the main line.
func (g *Game) Plies() int {
	plies := 0
	for i := range g.Main.Nodes {
		if !g.Main.Nodes[i].SetUp {
			plies++
		}
	}
	return plies
}
