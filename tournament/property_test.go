package tournament

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

var effort = flag.Int("effort", 1, "how many times over to play the random events")

// TestRandomEvents plays every format, at every field from 2 to 70, with random
// results, draws, double forfeits, withdrawals, latecomers and corrections.
func TestRandomEvents(t *testing.T) {
	for _, format := range []Format{SingleElimination, DoubleElimination, RoundRobin, GroupsKnockout, Arena} {
		t.Run(string(format), func(t *testing.T) {
			for field := 2; field <= 70; field++ {
				// Small fields are cheap and hold most of the corner cases.
				for run := range *effort * max(1, 80/field-5) {
					random := rand.New(rand.NewPCG(uint64(field), uint64(run)))
					named := labelled{t, fmt.Sprintf("field %d, run %d: ", field, run)}
					playAtRandom(startTrial(named, randomSettings(random, format, field), field), random)
				}
			}
		})
	}
}

type labelled struct {
	*testing.T
	label string
}

func (l labelled) Fatalf(format string, args ...any) {
	l.Helper()
	l.T.Fatalf(l.label+format, args...)
}

func randomSettings(random *rand.Rand, format Format, field int) Settings {
	s := Settings{
		Format: format, ThirdPlace: random.IntN(2) == 0, Cycles: 1, Groups: field/10 + random.IntN(7), Qualifiers: 1 + random.IntN(4),
	}
	if field <= 20 {
		s.Cycles += random.IntN(2)
	}
	if random.IntN(3) == 0 {
		s.Points = Points{Win: 3, Draw: 1.5, Loss: 0.5}
	}
	if format.Traits().CountsGames && random.IntN(3) == 0 {
		s.CountedGames = 2
	}
	return s
}

func playAtRandom(tr *trial, random *rand.Rand) {
	for turn := 0; !tr.finished; turn++ {
		if turn > 5000 || len(tr.open()) == 0 && tr.Settings.Format != Arena {
			tr.t.Fatalf("the event is stuck at turn %d", turn)
		}
		tr.Closed = tr.Settings.Format == Arena && turn > 20
		// A few matches run on into the next turn.
		for i, p := range tr.Pairings {
			if p.Open() && random.IntN(max(5, 2*len(tr.Entrants)-20)) > 0 {
				tr.Pairings[i].Result = randomResult(random, p)
			}
		}
		tr.advance()
		if !tr.finished {
			disturb(tr, random)
		}
		checkNobodyPlaysTwice(tr)
		if turn < 20 {
			checkPairingIsIdempotent(tr)
		}
	}
	if open := tr.open(); len(open) > 0 {
		tr.t.Fatalf("finished with %s still open", describe(open))
	}
	if len(bySlot(tr.Pairings)) != len(tr.Pairings) {
		tr.t.Fatalf("a slot was published twice")
	}
	checkStandings(tr)
	switch tr.Settings.Format {
	case SingleElimination:
		checkLosses(tr, 1)
	case DoubleElimination:
		checkLosses(tr, 2)
	case RoundRobin, GroupsKnockout:
		checkEveryPairMet(tr)
	case Arena:
		checkNoImmediateRematch(tr)
	}
}

func randomResult(random *rand.Rand, p Pairing) Result {
	switch roll := random.IntN(20); {
	case roll == 0:
		return doubleForfeit
	case roll == 1:
		return Result{Outcome: SecondWins, Forfeit: true}
	case roll < 7 && !p.Stage.NeedsWinner():
		return Result{Outcome: Drawn, FirstGames: 1, SecondGames: 1}
	case roll%2 == 0:
		return Result{Outcome: FirstWins, FirstGames: 2}
	}
	return Result{Outcome: SecondWins, SecondGames: 1, DrawnGames: 1}
}

func disturb(tr *trial, random *rand.Rand) {
	switch random.IntN(10) {
	case 0:
		tr.withdraw(tr.Entrants[random.IntN(len(tr.Entrants))].ID)
	case 1:
		if len(tr.Pairings) == 0 {
			return
		}
		if p := tr.Pairings[random.IntN(len(tr.Pairings))]; !p.Open() && !p.IsBye() {
			tr.record(p.Slot, randomResult(random, p))
			foreseen := describe(tr.Resets())
			if reset := describe(tr.advance().Reset); reset != foreseen {
				tr.t.Fatalf("the correction reset %q, but showed %q", reset, foreseen)
			}
		}
	case 2:
		number := len(tr.Entrants) + 1
		if latecomer, err := tr.Admit(Entrant{ID: strconv.Itoa(number), Lot: number}); !errors.Is(err, ErrNoPlace) {
			tr.replace(latecomer, err)
		}
	}
}

func checkPairingIsIdempotent(tr *trial) {
	if again := tr.advance(); len(again.Due)+len(again.Reset)+len(again.Forfeited) > 0 {
		tr.t.Fatalf("pairing again gave %+v", again)
	}
}

func checkNobodyPlaysTwice(tr *trial) {
	playing := map[string]bool{}
	for _, p := range tr.Pairings {
		if !p.Open() {
			continue
		}
		if playing[p.First] || playing[p.Second] || p.First == p.Second {
			tr.t.Fatalf("someone has two matches at once in %s", describe(tr.open()))
		}
		playing[p.First], playing[p.Second] = true, true
	}
}

// checkLosses wants everyone but the champion out on exactly so many losses.
func checkLosses(tr *trial, lives int) {
	losses := map[string]int{}
	for _, p := range tr.Pairings {
		for _, id := range []string{p.First, p.Second} {
			if p.Winner() != id && p.Stage != StageThirdPlace {
				losses[id]++
			}
		}
	}
	for i, row := range tr.Standings() {
		got := losses[row.Entrant.ID]
		if got > lives || got < lives && i > 0 && !row.Entrant.Left() {
			tr.t.Fatalf("%s ranks %d with %d losses", row.Entrant.ID, row.Rank, got)
		}
	}
}

func checkEveryPairMet(tr *trial) {
	first := map[[2]string]int{}
	for _, p := range tr.Pairings {
		if p.Stage == StageRounds {
			first[[2]string{p.First, p.Second}]++
		}
	}
	for _, a := range tr.Entrants {
		for _, b := range tr.Entrants {
			if a.ID == b.ID || a.Exit == ExitStruck || b.Exit == ExitStruck {
				continue
			}
			want := 0
			if a.Group == b.Group {
				want = tr.Settings.Cycles
			}
			home, away := first[[2]string{a.ID, b.ID}], first[[2]string{b.ID, a.ID}]
			if home+away != want || home > 1 {
				tr.t.Fatalf("%s and %s met %d and %d times, want %d in all", a.ID, b.ID, home, away, want)
			}
		}
	}
}

func checkNoImmediateRematch(tr *trial) {
	last := map[string]string{}
	for _, p := range tr.Pairings {
		if last[p.First] == p.Second || last[p.Second] == p.First {
			tr.t.Fatalf("%s and %s met twice running", p.First, p.Second)
		}
		last[p.First], last[p.Second] = p.Second, p.First
	}
}

// checkStandings recomputes the points by plain arithmetic on the results.
func checkStandings(tr *trial) {
	s, entrants, want := tr.Settings, tr.byID(), map[string]float64{}
	for _, p := range tr.Pairings {
		if p.IsBye() || s.Format == GroupsKnockout && p.Stage != StageRounds ||
			entrants[p.First].Exit == ExitStruck || entrants[p.Second].Exit == ExitStruck {
			continue
		}
		switch r := p.Result; {
		case r.Forfeit:
			want[p.Winner()] += s.Points.Win * float64(max(1, s.CountedGames))
		case s.CountedGames > 0:
			drawn := float64(r.DrawnGames) * s.Points.Draw
			want[p.First] += float64(r.FirstGames)*s.Points.Win + float64(r.SecondGames)*s.Points.Loss + drawn
			want[p.Second] += float64(r.SecondGames)*s.Points.Win + float64(r.FirstGames)*s.Points.Loss + drawn
		case r.Outcome == Drawn:
			want[p.First] += s.Points.Draw
			want[p.Second] += s.Points.Draw
		default:
			want[p.Winner()] += s.Points.Win
			want[p.Loser()] += s.Points.Loss
		}
	}
	rows := tr.Standings()
	if len(rows) != len(tr.Entrants) || !slices.IsSortedFunc(rows, func(a, b Standing) int { return a.Rank - b.Rank }) {
		tr.t.Fatalf("standings %s do not rank all %d entrants", ranking(rows), len(tr.Entrants))
	}
	for i, row := range rows {
		if row.Points != want[row.Entrant.ID] {
			tr.t.Fatalf("%s has %v points, want %v", row.Entrant.ID, row.Points, want[row.Entrant.ID])
		}
		if byPoints := s.Format == RoundRobin || s.Format == Arena; byPoints && i > 0 && row.Points > rows[i-1].Points {
			tr.t.Fatalf("%s ranks below someone with fewer points", row.Entrant.ID)
		}
		checkShares(tr, row)
	}
}

func checkShares(tr *trial, row Standing) {
	for _, value := range row.TieBreaks {
		sum := 0.0
		for _, share := range value.Shares {
			sum += share.Value
		}
		if value.TieBreak != Lot && sum != value.Value {
			tr.t.Fatalf("%s of %s is %v, but its shares add up to %v", value.TieBreak, row.Entrant.ID, value.Value, sum)
		}
	}
}
