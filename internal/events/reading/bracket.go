package reading

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

var stageOrder = []tournament.Stage{
	tournament.StageRounds, tournament.StageKnockout, tournament.StageThirdPlace,
	tournament.StageUpper, tournament.StageLower, tournament.StagePlayIn, tournament.StageFinal,
}

func compareSlots(a, b tournament.Slot) int {
	return cmp.Or(cmp.Compare(slices.Index(stageOrder, a.Stage), slices.Index(stageOrder, b.Stage)),
		cmp.Compare(a.Round, b.Round), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Board, b.Board))
}

// Bracket returns the event's bracket, stage by stage. It is empty before the
// draw, and for formats without one.
func (snap *Snapshot) Bracket() []events.BracketSection {
	nodes := snap.Event().Bracket()
	slices.SortFunc(nodes, func(a, b tournament.Node) int { return compareSlots(a.Slot, b.Slot) })
	sections := []events.BracketSection{}
	for i, node := range nodes {
		newStage := i == 0 || nodes[i-1].Stage != node.Stage
		if newStage {
			sections = append(sections, events.BracketSection{Stage: node.Stage})
		}
		section := &sections[len(sections)-1]
		if newStage || nodes[i-1].Round != node.Round {
			rules := snap.RulesFor(node.Stage, node.ToFinal)
			section.Rounds = append(section.Rounds,
				events.BracketRound{Number: node.Round, ToFinal: node.ToFinal, Wins: rules.Wins, MaxGames: rules.MaxGames})
		}
		round := &section.Rounds[len(section.Rounds)-1]
		round.Nodes = append(round.Nodes, snap.nodeView(node))
	}
	return sections
}

// KnockedOut reports whether a bracket has begun, and holds no match that an entrant is to play or wait for.
func (snap *Snapshot) KnockedOut(entrantID string) (out bool) {
	for _, node := range snap.Event().Bracket() {
		open := node.Pairing == nil || node.Pairing.Open()
		if open && entrantID != "" && (node.Sides[0].Entrant == entrantID || node.Sides[1].Entrant == entrantID) {
			return false
		}
		out = out || node.Pairing != nil
	}
	return out
}

func (snap *Snapshot) nodeView(node tournament.Node) events.BracketNode {
	view := events.BracketNode{Slot: node.Slot, Status: storage.Pending}
	for i, side := range node.Sides {
		view.Sides[i] = events.BracketSide{
			Participant: snap.Cards[side.Entrant], Vacant: side.Vacant, Group: side.Group, Place: side.Place, Loser: side.Loser,
		}
		if side.Entrant != "" {
			view.Sides[i].Seed = snap.Entry(side.Entrant).Seed
		}
		if side.From != (tournament.Slot{}) {
			view.Sides[i].From = new(side.From)
		}
	}
	if node.Pairing == nil {
		return view
	}
	p := snap.BySlot()[node.Slot]
	view.MatchID, view.Status, view.Forfeit, view.Draws = p.MatchID, snap.status(p), p.Forfeit, p.DrawnGames
	view.Sides[0].Games, view.Sides[1].Games = p.FirstGames, p.SecondGames
	for i, side := range node.Sides {
		view.Sides[i].Won = side.Entrant != "" && side.Entrant == node.Pairing.Winner()
		if len(snap.BoardsOf(p)) > 0 {
			own, _ := snap.TeamScores().Points(node.Slot, side.Entrant)
			view.Sides[i].BoardPoints = &own
		}
		view.Sides[i].Starts = snap.Starter(p) == [2]match.Outcome{match.First, match.Second}[i]
	}
	return view
}
