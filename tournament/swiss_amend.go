package tournament

import (
	"maps"
	"slices"
)

// Amend reseats some entrants in the round being played. The step
// resets the boards that they leave, on which no move may have been played, and
// publishes the new ones, which must seat everyone from those boards who has not
// withdrawn. A Requested bye seats someone who is to sit the round out. A
// refusal is a [*BoardError].
func (e Event) Amend(boards []Pairing) (Step, error) {
	if !e.Settings.Format.PairsByHand() {
		return Step{}, ErrNotByHand
	}
	round := e.lastRound(StageRounds)
	if round == 0 {
		return Step{}, refuse(NoRoundDue)
	}
	var step Step
	var kept []Pairing
	earlier, seated, entrants := e, seatsOf(boards), e.byID()
	earlier.Pairings = nil
	for _, p := range e.Pairings {
		switch {
		case p.Round < round:
			earlier.Pairings = append(earlier.Pairings, p)
		case !seated[p.First] && !seated[p.Second]:
			kept = append(kept, p)
		case !p.untouched():
			return Step{}, refuse(BoardBegun, p.First, p.Second)
		default:
			step.Reset = append(step.Reset, p)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(seatsOf(step.Reset))) {
		if !seated[id] && !entrants[id].Left() {
			return Step{}, refuse(NotSeated, id)
		}
	}
	judge, err := e.Settings.Format.definition().judge(earlier)
	if err == nil {
		step.Due, err = completeBoards(earlier, boards, kept, judge)
	}
	if err != nil {
		return Step{}, err
	}
	taken, slot := bySlot(kept), Slot{Stage: StageRounds, Round: round, Board: 1}
	for i := range step.Due {
		for taken[slot] != nil {
			slot.Board++
		}
		step.Due[i].Slot, taken[slot] = slot, &step.Due[i]
	}
	return step, nil
}
