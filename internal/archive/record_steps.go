package archive

import (
	"iter"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/play"
)

// A Line is the game as played, or a variation.
type Line struct {
	Comment string `json:"comment,omitempty" doc:"What is said before the first step."`
	Steps   []Step `json:"steps" nullable:"false"`
}

// A Step is a move, or a position that was set up.
type Step struct {
	ID         int    `json:"id" doc:"The main line's steps come first, from 1."`
	Parent     int    `json:"parent" doc:"The id of the step before."`
	Number     int    `json:"number,omitempty" doc:"The move number."`
	Second     bool   `json:"second,omitempty" doc:"Whether the variant's second mover made it."`
	Move       string `json:"move,omitempty" doc:"The full path; absent for a set-up."`
	Marks      string `json:"marks,omitempty" doc:"Its strength and glyphs, such as !?"`
	FEN        string `json:"fen"`
	Comment    string `json:"comment,omitempty"`
	WhiteClock *int   `json:"white_seconds,omitempty" doc:"The last known time left."`
	BlackClock *int   `json:"black_seconds,omitempty"`
	Variations []Line `json:"variations,omitempty" doc:"Alternatives to this step."`
	// Effect is for the pages' board.
	Effect play.Effect `json:"-"`
}

// All yields every step, each before its variations.
func (l Line) All() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { l.walk(yield) }
}

func (l Line) walk(yield func(*Step) bool) bool {
	for i := range l.Steps {
		if !yield(&l.Steps[i]) {
			return false
		}
		for _, variation := range l.Steps[i].Variations {
			if !variation.walk(yield) {
				return false
			}
		}
	}
	return true
}

func stepsOf(game *pdn.Game) (start Step, main Line) {
	start = Step{FEN: game.Start.FEN()}
	initial, _, _ := strings.Cut(game.Tag("TimeControl"), "+")
	if seconds, err := strconv.Atoi(initial); err == nil && len(game.Main.Nodes) > 0 && game.Main.Nodes[0].Clock != nil {
		start.WhiteClock, start.BlackClock = &seconds, &seconds
	}
	var lastID int
	return start, lineOf(game.Main, start, game.Start, 1, &lastID)
}

func lineOf(written pdn.Line, before Step, position engine.Position, number int, lastID *int) Line {
	line := Line{Comment: written.Comment, Steps: make([]Step, len(written.Nodes))}
	firstID := *lastID + 1
	*lastID += len(written.Nodes)
	for i, node := range written.Nodes {
		step := Step{
			ID: firstID + i, Parent: before.ID, Number: number, Second: position.Turn() != position.Variant().FirstMover(),
			Move: node.Move.String(), Marks: marksOf(node), FEN: node.Position.FEN(), Comment: node.Comment,
			WhiteClock: before.WhiteClock, BlackClock: before.BlackClock,
		}
		if !node.SetUp {
			step.Effect = play.EffectOf(position, node.Move)
		}
		if node.Clock != nil && position.Turn() == engine.White {
			step.WhiteClock = new(int(node.Clock.Seconds()))
		} else if node.Clock != nil {
			step.BlackClock = new(int(node.Clock.Seconds()))
		}
		for _, variation := range node.Variations {
			step.Variations = append(step.Variations, lineOf(variation, before, position, number, lastID))
		}
		if step.Second && !node.SetUp {
			number++
		}
		line.Steps[i], before, position = step, step, node.Position
	}
	return line
}

var glyphs = map[int]string{
	1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "*", 10: " =", 13: " ∞",
	14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+",
}

func marksOf(node pdn.Node) string {
	var marks strings.Builder
	marks.WriteString(node.Strength)
	for _, glyph := range node.Glyphs {
		if symbol, known := glyphs[glyph]; known {
			marks.WriteString(symbol)
		} else {
			marks.WriteString(" $" + strconv.Itoa(glyph))
		}
	}
	return marks.String()
}
