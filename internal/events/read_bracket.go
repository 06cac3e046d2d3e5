package events

import (
	"cmp"
	"context"
	"slices"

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
func (s *Service) Bracket(ctx context.Context, id string) ([]BracketSection, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	nodes := sc.event().Bracket()
	slices.SortFunc(nodes, func(a, b tournament.Node) int { return compareSlots(a.Slot, b.Slot) })
	sections := []BracketSection{}
	for i, node := range nodes {
		newStage := i == 0 || nodes[i-1].Stage != node.Stage
		if newStage {
			sections = append(sections, BracketSection{Stage: node.Stage})
		}
		section := &sections[len(sections)-1]
		if newStage || nodes[i-1].Round != node.Round {
			rules := sc.rulesFor(node.Stage, node.ToFinal)
			section.Rounds = append(section.Rounds,
				BracketRound{Number: node.Round, ToFinal: node.ToFinal, Wins: rules.Wins, MaxGames: rules.MaxGames})
		}
		round := &section.Rounds[len(section.Rounds)-1]
		round.Nodes = append(round.Nodes, sc.nodeView(node))
	}
	return sections, nil
}

func (sc *scene) nodeView(node tournament.Node) BracketNode {
	view := BracketNode{Slot: node.Slot, Status: storage.Pending}
	for i, side := range node.Sides {
		view.Sides[i] = BracketSide{
			Participant: sc.cards[side.Entrant], Vacant: side.Vacant, Group: side.Group, Place: side.Place, Loser: side.Loser,
		}
		if side.Entrant != "" {
			view.Sides[i].Seed = sc.entry(side.Entrant).Seed
		}
		if side.From != (tournament.Slot{}) {
			view.Sides[i].From = new(side.From)
		}
	}
	if node.Pairing == nil {
		return view
	}
	p := sc.slots()[node.Slot]
	view.MatchID, view.Status, view.Forfeit, view.Draws = p.MatchID, sc.status(p), p.Forfeit, p.DrawnGames
	view.Sides[0].Games, view.Sides[1].Games = p.FirstGames, p.SecondGames
	for i, side := range node.Sides {
		view.Sides[i].Won = side.Entrant != "" && side.Entrant == node.Pairing.Winner()
		view.Sides[i].Starts = sc.starter(p) == [2]match.Outcome{match.First, match.Second}[i]
	}
	return view
}
