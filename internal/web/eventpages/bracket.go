package eventpages

import (
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// A stage whose first round has more boxes than wholeBoxes is cut, like a tennis
// draw, into sections that each fit a phone's height, and its last rounds. The
// lower bracket has twice the rounds, and so half the boxes.
const (
	wholeBoxes   = 16
	sectionBoxes = 8
)

// BracketLayout is a bracket as trees that are drawn one under another.
type BracketLayout struct {
	// Trees are the whole stages, or the last rounds of those that are cut.
	Trees    []bracketTree
	Sections []bracketTree
	// Begun says that it holds a match, which after groups takes a while.
	Begun bool
}

type bracketTree struct {
	ID, Title string
	Columns   []bracketColumn
	// Crowned says that the tree ends with the champion's place.
	Crowned  bool
	Champion *players.Card
	// Handles are those of the entrants in it.
	Handles []string
}

type bracketColumn struct {
	Title, Length string
	// Joins says that each two boxes lead to one in the next column.
	Joins bool
	Boxes []bracketBox
}

// feeds reports whether a box of the column leads to the given box of the next.
func (c bracketColumn) feeds(next int) bool {
	drawn := func(i int) bool { return i < len(c.Boxes) && c.Boxes[i].State != "void" }
	if c.Joins {
		return drawn(2*next) || drawn(2*next+1)
	}
	return drawn(next)
}

func eventBracket(v *ui.Visit, e EventPage) error {
	layout := ReadBracket(v, e)
	return v.Render("event_bracket", struct {
		EventPage
		Bracket BracketLayout
	}{e, layout})
}

// ReadBracket lays out the event's bracket, which is empty if it has none.
func ReadBracket(v *ui.Visit, e EventPage) BracketLayout {
	stages := e.Snapshot.Bracket()
	builder := bracketBuilder{Visit: v, event: e, sectionOf: map[tournament.Slot]int{}}
	for _, stage := range stages {
		builder.addStage(stage)
	}
	return builder.layout
}

// bracketBuilder lays out the stages of one bracket, in the order of play.
type bracketBuilder struct {
	*ui.Visit
	event  EventPage
	layout BracketLayout
	// sectionOf numbers the last box of each section.
	sectionOf map[tournament.Slot]int
}

func (a *bracketBuilder) addStage(stage events.BracketSection) {
	if stage.Stage == tournament.StageFinal {
		// The finals carry on from the upper bracket, which is the first tree.
		upper := &a.layout.Trees[0]
		a.addColumns(upper, stage.Stage, stage.Rounds, 0, 1)
		upper.Crowned, upper.Champion = true, a.event.Champion
		return
	}
	tree := bracketTree{ID: string(stage.Stage)}
	if stage.Stage == tournament.StageUpper || stage.Stage == tournament.StageLower {
		tree.Title = a.T("bracket." + string(stage.Stage))
	}
	lastRounds := a.addSections(stage)
	a.addColumns(&tree, stage.Stage, lastRounds, 0, 1)
	if stage.Stage == tournament.StageKnockout {
		tree.Crowned, tree.Champion = true, a.event.Champion
	}
	a.layout.Trees = append(a.layout.Trees, tree)
}

// addSections cuts a large stage, and returns the rounds that are left over.
func (a *bracketBuilder) addSections(stage events.BracketSection) []events.BracketRound {
	whole, each := wholeBoxes, sectionBoxes
	if stage.Stage == tournament.StageLower {
		whole, each = whole/2, each/2
	}
	boxes := len(stage.Rounds[0].Nodes)
	if boxes <= whole || stage.Stage == tournament.StagePlayIn {
		return stage.Rounds
	}
	sections, cut := boxes/each, 0
	for len(stage.Rounds[cut].Nodes) >= sections {
		cut++
	}
	for i := range sections {
		tree := bracketTree{
			ID:    string(stage.Stage) + "-" + strconv.Itoa(i+1),
			Title: a.T("bracket.section."+string(stage.Stage), "Number", i+1),
		}
		a.addColumns(&tree, stage.Stage, stage.Rounds[:cut], i, sections)
		a.layout.Sections = append(a.layout.Sections, tree)
		a.sectionOf[stage.Rounds[cut-1].Nodes[i].Slot] = i + 1
	}
	return stage.Rounds[cut:]
}

// addColumns draws one of so many equal parts of each round.
func (a *bracketBuilder) addColumns(tree *bracketTree, stage tournament.Stage, rounds []events.BracketRound, part, parts int) {
	for i, round := range rounds {
		rules := a.event.Rules
		rules.Wins, rules.MaxGames = round.Wins, round.MaxGames
		column := bracketColumn{
			Title: roundName(a.Visit, stage, round.Number, round.ToFinal), Length: playpages.LengthText(a.Visit, rules),
			Joins: i+1 < len(rounds) && len(rounds[i+1].Nodes) < len(round.Nodes),
		}
		if a.event.HasTeams() {
			column.Length = a.T("team.boards", "Count", a.event.Plan.Boards)
		}
		size := len(round.Nodes) / parts
		for _, node := range round.Nodes[part*size : (part+1)*size] {
			box := a.box(node)
			box.Unfed = i > 0 && !tree.Columns[len(tree.Columns)-1].feeds(len(column.Boxes))
			for _, line := range box.Lines {
				if line.Handle != "" && !slices.Contains(tree.Handles, line.Handle) {
					tree.Handles = append(tree.Handles, line.Handle)
				}
			}
			a.layout.Begun = a.layout.Begun || node.MatchID != ""
			column.Boxes = append(column.Boxes, box)
		}
		tree.Columns = append(tree.Columns, column)
	}
}
