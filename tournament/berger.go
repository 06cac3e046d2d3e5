package tournament

import "iter"

// bergerTable yields the fixtures of a round robin by the Berger tables, as
// indexes into the field, the first mover first. In an odd field the one who
// would meet the missing last entrant rests, and board 1 stays empty. A second
// cycle repeats the first with colours reversed.
func bergerTable(field, cycles int) iter.Seq2[Slot, [2]int] {
	return func(yield func(Slot, [2]int) bool) {
		// The last entrant stays put while the others turn in a ring.
		ring := field + field%2 - 1
		boards := (ring + 1) / 2
		for round := range ring * cycles {
			head := round % ring * boards % ring
			for board := range boards {
				pair := [2]int{(head + board) % ring, (head - board + ring) % ring}
				reversed := round >= ring
				if board == 0 {
					pair[1] = ring
					reversed = reversed != (round%ring%2 == 1)
				}
				if pair[1] == field {
					continue
				}
				if reversed {
					pair[0], pair[1] = pair[1], pair[0]
				}
				if !yield(Slot{Stage: StageRounds, Round: round + 1, Board: board + 1}, pair) {
					return
				}
			}
		}
	}
}
