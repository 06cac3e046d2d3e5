package eventpages

import (
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// bracketBox is a match as it is drawn. Everything is worked out beforehand,
// because a template is slow to decide things a thousand times.
type bracketBox struct {
	// State is a status, or "bye", or "void" where nobody will ever come.
	State   string
	MatchID string
	// Code names an upper match, so that the lower bracket can refer to its loser.
	Code  string
	Lines [2]bracketLine
	// Draws counts in words the games that the marks leave out, or says what decided a level encounter.
	Draws string
	// Unfed says that no box of the column before leads here.
	Unfed bool
}

type bracketLine struct {
	// State is "won", "lost", "open" for a place still to be filled, or empty.
	State            string
	Seed, Name, Mark string
	// Spoken says in words what the state shows in type.
	Spoken string
	// Starts is the colour of whoever is to move first over the board.
	Starts string
	Handle string
}

func (a *bracketBuilder) box(node events.BracketNode) bracketBox {
	box := bracketBox{State: string(node.Status), MatchID: node.MatchID}
	first, second := node.Sides[0], node.Sides[1]
	bye := first.Vacant || second.Vacant
	switch {
	case first.Vacant && second.Vacant:
		return bracketBox{State: "void"}
	case bye:
		box.State, box.MatchID = "bye", ""
	case node.Stage == tournament.StageUpper:
		box.Code = bracketCode(node.Slot)
	}
	if a.event.HasTeams() {
		box.Draws = a.decision(node)
	} else if node.Draws > 0 {
		box.Draws = a.T("event.draws", "Count", node.Draws)
	}
	for i, side := range node.Sides {
		line := bracketLine{State: "open"}
		if side.Participant == nil {
			line.Name = a.placeholder(node, side)
			box.Lines[i] = line
			continue
		}
		line = bracketLine{Name: side.Participant.Name, Seed: strconv.Itoa(side.Seed), Handle: side.Participant.Username}
		if side.Group > 0 {
			line.Seed = letters(side.Group) + strconv.Itoa(side.Place)
		}
		if !bye {
			a.mark(&line, node, side)
		}
		box.Lines[i] = line
	}
	return box
}

// decision says what decided an encounter that was level.
func (a *bracketBuilder) decision(node events.BracketNode) string {
	if first, second := node.Sides[0].BoardPoints, node.Sides[1].BoardPoints; first == nil || *first != *second {
		return ""
	}
	snap := a.event.Snapshot
	return decisionText(a.Visit, snap.EncounterOf(snap.PairingView(snap.ByMatch()[node.MatchID])))
}

// mark gives a line its score, and says whether it won.
func (a *bracketBuilder) mark(line *bracketLine, node events.BracketNode, side events.BracketSide) {
	played := node.Sides[0].Games+node.Sides[1].Games+node.Draws > 0
	if side.BoardPoints != nil {
		line.Mark = a.Decimal(*side.BoardPoints)
	} else if played || node.Status == storage.Active && !a.event.OverTheBoard {
		line.Mark = strconv.Itoa(side.Games)
	}
	if side.Starts && !node.Status.Over() {
		line.Starts = a.event.Rules.Variant.FirstMover().String()
	}
	if node.Status != storage.Finished {
		return
	}
	line.State = "lost"
	if side.Won {
		line.State, line.Spoken = "won", a.T("bracket.won")
	}
	switch {
	case node.Forfeit && side.Won:
		line.Mark = "+"
	case node.Forfeit:
		line.Mark, line.Spoken = "−", a.T("event.forfeit")
	case !played && side.Won:
		line.Mark = "✓"
	}
}

// placeholder says who will fill a place, where no line of the layout shows it.
func (a *bracketBuilder) placeholder(node events.BracketNode, side events.BracketSide) string {
	switch {
	case side.Vacant:
		return a.T("event.bye")
	case side.Group > 0:
		return a.T("bracket.qualifier", "Place", side.Place, "Letter", letters(side.Group))
	case side.From == nil:
		return ""
	case node.Stage == tournament.StageThirdPlace:
		return a.T("bracket.semi_final_loser", "Number", side.From.Board)
	case side.Loser:
		return a.T("bracket.loser_of", "Code", bracketCode(*side.From))
	case side.From.Stage == tournament.StagePlayIn:
		return a.T("bracket.play_in_winner")
	case node.Stage == tournament.StageFinal && side.From.Stage == tournament.StageLower:
		return a.T("bracket.lower_winner")
	case a.sectionOf[*side.From] > 0:
		return a.T("bracket.section_winner", "Number", a.sectionOf[*side.From])
	}
	return ""
}

// bracketCode is "B3" for the third match of the second round.
func bracketCode(slot tournament.Slot) string { return letters(slot.Round) + strconv.Itoa(slot.Board) }
