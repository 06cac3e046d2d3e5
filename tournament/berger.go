package tournament

import "iter"

// bergerRounds is the length of one cycle: an odd field plays as one more.
func bergerRounds(field int) int { return field + field%2 - 1 }

// bergerRound yields the boards of one round, counted from 1, of the Berger
// tables, each as two indexes into the field with the first mover first. In an
// odd field the one who would meet the missing last entrant rests, and board 1
// stays empty. A second cycle repeats the first with colours reversed.
func bergerRound(field, round int) iter.Seq2[int, [2]int] {
	return func(yield func(int, [2]int) bool) {
		// The last entrant stays put while the others turn in a ring.
		ring := bergerRounds(field)
		boards, turn := (ring+1)/2, (round-1)%ring
		head := turn * boards % ring
		for board := range boards {
			pair := [2]int{(head + board) % ring, (head - board + ring) % ring}
			reversed := round > ring
			if board == 0 {
				pair[1] = ring
				reversed = reversed != (turn%2 == 1)
			}
			if pair[1] == field {
				continue
			}
			if reversed {
				pair[0], pair[1] = pair[1], pair[0]
			}
			if !yield(board+1, pair) {
				return
			}
		}
	}
}
