package tournament

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/damiera/damiera/tournament/trf"
)

// encounterEndings are results of two games, with what each side scores.
var encounterEndings = []struct {
	Result
	first, second float64
}{
	{Result{Outcome: FirstWins, FirstGames: 2}, 4, 0},
	{Result{Outcome: FirstWins, FirstGames: 1, DrawnGames: 1}, 3, 1},
	{Result{Outcome: SecondWins, SecondGames: 1, DrawnGames: 1}, 1, 3},
	{Result{Outcome: Drawn, FirstGames: 1, SecondGames: 1}, 2, 2},
	{Result{Outcome: Drawn, DrawnGames: 2}, 2, 2},
	{Result{Outcome: SecondWins}, 0, 4},
	{Result{Outcome: SecondWins, Forfeit: true}, 0, 4},
	{Result{Outcome: SecondWins, FirstGames: 1, Forfeit: true}, 2, 2},
	{Result{Outcome: FirstWins, DrawnGames: 1, Forfeit: true}, 3, 1},
	{Result{Outcome: BothLose, Forfeit: true}, 0, 0},
	{Result{Outcome: BothLose, SecondGames: 1, Forfeit: true}, 0, 2},
}

func TestSwissOfEncountersEqualsARecountAndSurvivesTRF(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		settings, err := Settings{
			Format: Swiss, Rounds: 5, CountedGames: 2, Swiss: SwissOptions{Acceleration: []string{"", Baku}[seed%2], TopSeedMoves: sideFirst},
			TieBreaks: []TieBreak{BuchholzCut1, SonnebornBerger, Progressive, DirectEncounter, Wins},
		}.Normalise()
		if err != nil {
			t.Fatal(err)
		}
		e, recount := Event{Settings: settings}, map[string]float64{}
		for i := range 11 + r.IntN(10) {
			e.Entrants = append(e.Entrants, Entrant{ID: strconv.Itoa(i + 1), Seed: i + 1})
		}
		e.Entrants[r.IntN(11)].ByeRounds = []int{1 + r.IntN(4)}
		for range settings.Rounds {
			step, err := e.Next()
			if errors.Is(err, ErrDeadEnd) {
				break
			}
			again, againErr := throughTRF(t, e).Next()
			if got, want := fmt.Sprint(again, againErr), fmt.Sprint(step, nil); got != want {
				t.Fatalf("seed %d: after TRF the next round is %s, want %s", seed, got, want)
			}
			throughTRF(t, e.Apply(step))
			for i, p := range step.Due {
				if noted := p.Notes[NoteFirstScore]; !p.Requested && noted != fmt.Sprint(recount[p.First]) {
					t.Fatalf("seed %d: %s is paired on %s points, not %v", seed, p.First, noted, recount[p.First])
				}
				switch ending := encounterEndings[r.IntN(len(encounterEndings))]; {
				case p.Requested:
					recount[p.First] += 2
				case p.IsBye():
					recount[p.First] += 4
				default:
					step.Due[i].Result = ending.Result
					recount[p.First] += ending.first
					recount[p.Second] += ending.second
				}
			}
			e = e.Apply(step)
			throughTRF(t, e)
			for _, row := range e.Standings() {
				sum := 0.0
				for _, enc := range row.Encounters {
					sum += enc.Points
				}
				if want := recount[row.Entrant.ID]; row.Points != want || sum != want {
					t.Fatalf("seed %d: %s has %v points, and %v by rounds, want %v", seed, row.Entrant.ID, row.Points, sum, want)
				}
			}
		}
	}
}

// throughTRF exports and imports an event, and checks that its standings are the same.
func throughTRF(t *testing.T, e Event) Event {
	t.Helper()
	var text bytes.Buffer
	if err := trf.Write(&text, &trf.File{Event: e.SwissRecord()}); err != nil {
		t.Fatal(err)
	}
	file, err := trf.Read(bytes.NewReader(text.Bytes()))
	if err != nil {
		t.Fatalf("%v\n%s", err, &text)
	}
	copied, err := ImportSwiss(file.Event, e.Settings.TieBreaks)
	if err != nil {
		t.Fatalf("%v\n%s", err, &text)
	}
	ranking := func(e Event) (all string) {
		for _, row := range e.Standings() {
			all += fmt.Sprintln(row.Rank, row.Entrant.ID, row.Points, row.Won, row.Drawn, row.Lost, row.TieBreaks)
		}
		return all
	}
	if got, want := ranking(copied), ranking(e); got != want {
		t.Fatalf("standings after TRF:\n%s\nwant\n%s\nfrom\n%s", got, want, &text)
	}
	return copied
}
