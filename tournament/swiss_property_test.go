package tournament

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
)

// TestRandomSwissEvents plays every field from 2 to 70 with random results,
// requested byes, withdrawals, returns, latecomers and corrections.
func TestRandomSwissEvents(t *testing.T) {
	for field := 2; field <= 70; field++ {
		for run := range max(1, 40/field) {
			random := rand.New(rand.NewPCG(uint64(field), uint64(run)))
			named := labelled{t, fmt.Sprintf("field %d, run %d: ", field, run)}
			tr := startTrial(named, Settings{Format: Swiss, Rounds: 1 + random.IntN(8)}, field)
			for turn := 0; !tr.finished; turn++ {
				if turn > 500 || len(tr.open()) == 0 {
					tr.t.Fatalf("the event is stuck at turn %d", turn)
				}
				disturbSwiss(tr, random)
				if _, err := tr.Next(); errors.Is(err, ErrDeadEnd) {
					tr.Closed = true
				}
				if step := tr.advance(); len(step.Reset) > 0 {
					tr.t.Fatalf("%s were reset", describe(step.Reset))
				}
				checkNobodyPlaysTwice(tr)
			}
			checkSwissRecord(tr)
		}
	}
}

func disturbSwiss(tr *trial, random *rand.Rand) {
	for i, p := range tr.Pairings {
		corrected := !p.Open() && !p.IsBye() && !p.Result.Forfeit && random.IntN(100) == 0
		if result := randomResult(random, p); p.Open() && random.IntN(5) > 0 || corrected && !result.Forfeit {
			tr.Pairings[i].Result = result
		}
	}
	entrant := &tr.Entrants[random.IntN(len(tr.Entrants))]
	switch random.IntN(8) {
	case 0:
		*entrant, _ = tr.Withdraw(entrant.ID)
	case 1, 2:
		*entrant, _ = tr.Return(entrant.ID)
	case 3:
		entrant.ByeRounds = append(entrant.ByeRounds, tr.lastRound(StageRounds)+1)
	case 4:
		number := len(tr.Entrants) + 1
		if latecomer, err := tr.Admit(Entrant{ID: strconv.Itoa(number), Lot: number}); err == nil {
			tr.Entrants = append(tr.Entrants, latecomer)
		}
	}
}

// checkSwissRecord wants no rematch, no second bye, and the points of plain arithmetic.
func checkSwissRecord(tr *trial) {
	seen, points := map[[2]string]bool{}, map[string]float64{}
	for _, p := range tr.Pairings {
		key := [2]string{max(p.First, p.Second), min(p.First, p.Second)}
		if p.played() || p.isAllocatedBye() {
			if seen[key] {
				tr.t.Fatalf("%v was paired twice", key)
			}
			seen[key] = true
		}
		points[p.Winner()] += 2
		if p.Result.Outcome == Drawn {
			points[p.First]++
			points[p.Second]++
		}
	}
	rows := tr.Standings()
	for i, row := range rows {
		if row.Points != points[row.Entrant.ID] || i > 0 && row.Points > rows[i-1].Points || row.Rank != i+1 {
			tr.t.Fatalf("%s ranks %d with %v points, want %v", row.Entrant.ID, row.Rank, row.Points, points[row.Entrant.ID])
		}
	}
}
