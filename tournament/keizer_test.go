package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func ladderOf(rounds int, options OptionValues) Settings {
	return Settings{Format: Keizer, Rounds: rounds, Options: options}
}

func scoresOf(rows []Standing) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("%s:%d=%v ", row.Entrant.ID, row.Value, row.Points)
	}
	return text
}

func TestKeizerEveningWorkedByHand(t *testing.T) {
	tr := &trial{Event: drawnEvent(t, ladderOf(2, OptionValues{"top_value": 10, "bye_percent": 50, "excused_percent": 25}), 7), t: t}
	tr.requestByes("3", 1)
	tr.byID()["7"].AbsentRound = 1
	expect(t, "boards", describe(tr.advance().Due), "2-1 5-4 6- 3-")
	tr.beat("2", "1")
	tr.end("4", "5", Result{Outcome: Drawn, DrawnGames: 1})
	// 2 has 10 and the 5 of 1; 4 and 5 have half of each other; 3 has a quarter more, and 6 a half.
	expect(t, "table", scoresOf(tr.Standings()), "2:10=15 4:9=13 5:8=12.5 6:7=10.5 3:6=7.5 1:5=5 7:4=4 ")
}

func TestKeizerRepeatsTheOldestMatchWhenItMust(t *testing.T) {
	tr := startTrial(t, ladderOf(6, OptionValues{"no_repeat": 10}), 3)
	tr.playOut()
	for i, p := range tr.Pairings[6:] {
		earlier := tr.Pairings[i]
		if !p.Has(earlier.First) || !p.IsBye() && (p.First != earlier.Second || p.Notes[NoteRepeat] != strconv.Itoa(earlier.Round)) {
			t.Errorf("%+v does not mirror %+v", p, earlier)
		}
	}
	expect(t, "pairings", len(tr.Pairings), 12)
}

func TestKeizerIsPairedAndAmendedByHand(t *testing.T) {
	e := drawnEvent(t, ladderOf(2, nil), 5)
	e.Entrants[3].ByeRounds, e.Entrants[4].AbsentRound = []int{1}, 1
	_, err := e.CheckRound([]Pairing{{First: "1", Second: "3"}})
	expect(t, "someone present has no board", fmt.Sprint(err), "not_seated [2]")
	round, err := e.CheckRound([]Pairing{{First: "2"}, {First: "1", Second: "3"}})
	expect(t, "round", describe(round)+fmt.Sprint(err), "1-3 2- 4-<nil>")
	step, err := e.Apply(Step{Due: round}).Amend([]Pairing{{First: "5", Second: "2"}})
	expect(t, "a late arrival meets the bye", describe(step.Reset)+" "+describe(step.Due)+fmt.Sprint(err), "2- 5-2<nil>")
}

// recount works a table out from the definition, with none of the format's code.
func recount(e Event) (text string) {
	option := func(key string) int { return int(e.Settings.Options[key].(float64)) }
	order := slices.SortedFunc(slices.Values(e.Entrants), bySeed)
	value, total := map[string]int{}, map[string]int{}
	last, unfinished := 0, map[int]bool{}
	for _, p := range e.Pairings {
		last, unfinished[p.Round] = max(last, p.Round), unfinished[p.Round] || p.Result.Outcome == ""
	}
	for pass := range 20 * (last + 1) {
		for place, entrant := range order {
			value[entrant.ID] = max(option("top_value"), len(order)) - place
			total[entrant.ID] = 100 * value[entrant.ID]
		}
		for _, p := range e.Pairings {
			switch outcome := p.Result.Outcome; {
			case p.Round > pass/20, p.Second == "" && p.Round == last && unfinished[last]:
			case p.Second == "" && p.Requested:
				total[p.First] += option("excused_percent") * value[p.First]
			case p.Second == "":
				total[p.First] += option("bye_percent") * value[p.First]
			case outcome == FirstWins:
				total[p.First] += 100 * value[p.Second]
			case outcome == SecondWins:
				total[p.Second] += 100 * value[p.First]
			case outcome == Drawn:
				total[p.First] += 50 * value[p.Second]
				total[p.Second] += 50 * value[p.First]
			}
		}
		slices.SortStableFunc(order, func(a, b Entrant) int { return total[b.ID] - total[a.ID] })
	}
	for _, entrant := range order {
		text += fmt.Sprintf("%s:%d=%v ", entrant.ID, value[entrant.ID], float64(total[entrant.ID])/100)
	}
	return text
}

// backtrack pairs from the top down by trying everything.
func backtrack(ids []string, barred func(a, b string) bool) (opponents map[string]string) {
	if len(ids) == 0 {
		return map[string]string{}
	}
	for i := 1; i < len(ids); i++ {
		if barred(ids[0], ids[i]) {
			continue
		}
		if opponents = backtrack(slices.Concat(ids[1:i], ids[i+1:]), barred); opponents != nil {
			opponents[ids[0]], opponents[ids[i]] = ids[i], ids[0]
			return opponents
		}
	}
	return nil
}

// checkEvening compares a round with backtracking, and reports whether it had to repeat a match.
func checkEvening(t *testing.T, before Event, due []Pairing) (repeats bool) {
	round, byes := due[0].Round, map[string]int{}
	for _, p := range before.Pairings {
		if p.isAllocatedBye() {
			byes[p.First]++
		}
	}
	barred := func(a, b string) bool {
		return slices.ContainsFunc(before.Pairings, func(p Pairing) bool {
			return p.Has(a) && p.Has(b) && p.Round >= round-int(before.Settings.Options["no_repeat"].(float64))
		})
	}
	var present []string
	for _, row := range before.Standings() {
		if e := row.Entrant; !e.Left() && e.AbsentRound != round && !slices.Contains(e.ByeRounds, round) {
			present = append(present, e.ID)
		}
	}
	without := func(id string) map[string]string {
		return backtrack(slices.DeleteFunc(slices.Clone(present), func(other string) bool { return other == id }), barred)
	}
	bye, seats := "", 0
	for _, p := range due {
		if p.Round == round && p.isAllocatedBye() {
			bye, seats = p.First, seats+1
		} else if p.Round == round && !p.IsBye() {
			seats += 2
			expect(t, "a repeat is noted", p.Notes[NoteRepeat] != "", barred(p.First, p.Second))
			repeats = repeats || barred(p.First, p.Second)
		}
	}
	expect(t, "seats", seats, len(present))
	for _, id := range present {
		if bye != "" && without(id) != nil && (repeats || byes[id] < byes[bye]) {
			t.Fatalf("%s should have the bye in %s", id, describe(due))
		}
	}
	want := without(bye)
	expect(t, "repeats only if it must", repeats, want == nil)
	for _, p := range due {
		if p.Round == round && !p.IsBye() && !repeats {
			expect(t, "the opponent of "+p.First, p.Second, want[p.First])
		}
	}
	return repeats
}

func TestKeizerSeasonsEqualARecountAndBacktracking(t *testing.T) {
	results := []Result{{Outcome: FirstWins}, {Outcome: SecondWins}, {Outcome: Drawn}, {Outcome: FirstWins, Forfeit: true}, doubleForfeit}
	repeats := 0
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 13))
		options := OptionValues{"no_repeat": r.IntN(7), "top_value": 2 + r.IntN(40), "bye_percent": r.IntN(101), "excused_percent": r.IntN(101)}
		tr := &trial{Event: drawnEvent(t, ladderOf(12, options), 3+r.IntN(7)), t: t}
		for round := tr.RoundDue(); round > 0; round = tr.RoundDue() {
			if newcomer, err := tr.Admit(Entrant{ID: "new" + strconv.Itoa(round)}); err == nil && r.IntN(5) == 0 {
				tr.Entrants = append(tr.Entrants, newcomer)
			}
			for i := 2; i < len(tr.Entrants); i++ {
				switch entrant := &tr.Entrants[i]; r.IntN(10) {
				case 0:
					entrant.ByeRounds = []int{round}
				case 1, 2:
					entrant.AbsentRound = round
				}
			}
			if before := tr.Event; checkEvening(t, before, tr.advance().Due) {
				repeats++
			}
			for _, p := range tr.Pairings {
				if !p.IsBye() && (p.Open() || r.IntN(20) == 0) {
					tr.record(p.Slot, results[r.IntN(len(results))])
					expect(t, fmt.Sprint("table of season ", seed), scoresOf(tr.Standings()), recount(tr.Event))
				}
			}
		}
		expect(t, "finished", tr.advance().Finished, true)
	}
	expect(t, "some rounds had to repeat", repeats > 20, true)
}

// BenchmarkKeizerLastRound pairs the largest ladder at the end of the longest season.
func BenchmarkKeizerLastRound(b *testing.B) {
	tr := startTrial(b, ladderOf(50, OptionValues{"no_repeat": 50}), Keizer.MaxField())
	for range 48 {
		tr.favouritesWin()
	}
	for _, p := range tr.open() {
		tr.record(p.Slot, Result{Outcome: Drawn})
	}
	for b.Loop() {
		if step, err := tr.Next(); err != nil || len(step.Due) != 250 {
			b.Fatal(len(step.Due), err)
		}
	}
}
