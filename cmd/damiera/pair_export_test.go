package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// An exportedSwiss is played over the board by guests whose ratings fall with their pairing numbers.
type exportedSwiss struct {
	*testing.T
	organiser *apptest.Client
	path      string
}

func TestExportedEventsReadBackThroughPairStandingsAndImport(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 11))
		e := exportedSwiss{t, organiser, "/tournaments/" + organiser.Post("/tournaments", apptest.JSON{
			"name": "Test 001 è", "format": "swiss", "rounds": 3, "over_the_board": true, "manual_rounds": true,
			"tie_breaks": [][]string{{"buchholz_cut1", "lot"}, {"lot"}, {"direct_encounter", "progressive"}}[seed%3],
			"points":     apptest.JSON{"win": []int{2, 3, 100}[seed%3], "draw": 1, "loss": 0},
		}).Want(http.StatusCreated).String("id")}
		for number := 1; number <= 7+int(seed); number++ {
			name := fmt.Sprintf("%d Test %s", number, strings.Repeat("è", random.IntN(40)))
			organiser.Post(e.path+"/entrants", apptest.JSON{"name": name, "rating": 2000 - number}).Want(http.StatusCreated)
		}
		organiser.Post(e.path+"/start", nil).OK()
		for round := 1; round <= 3; round++ {
			if draft := listOf[events.Pairing](e, "/draft"); len(draft) > 0 {
				e.checkPair(draft)
				organiser.Post(e.path+"/release", nil).OK()
			}
			boards := apptest.As[events.Round](organiser.Get(fmt.Sprint(e.path, "/rounds/rounds/", round)).OK()).Pairings
			e.checkPair(boards, "--round", strconv.Itoa(round))
			for i, p := range boards {
				if i == round-1 {
					e.checkStandingsAndImport()
				}
				if outcome := []string{"first", "second", "draw"}[random.IntN(3)]; p.Second != nil {
					result := apptest.JSON{"outcome": outcome, "forfeit": outcome != "draw" && random.IntN(5) == 0}
					organiser.Post(e.path+"/matches/"+p.MatchID+"/result", result).OK()
				}
			}
		}
		e.checkStandingsAndImport()
	}
}

func listOf[T any](e exportedSwiss, path string) []T {
	return apptest.As[paging.List[T]](e.organiser.Get(e.path + path).OK()).Items
}

func numberIn(name string) string { return strings.Fields(name)[0] }

func (e exportedSwiss) file() string {
	return string(e.organiser.Get(e.path + "/export.trf").OK().Body)
}

func (e exportedSwiss) checkPair(boards []events.Pairing, flags ...string) {
	want := fmt.Sprintln(len(boards))
	for _, p := range boards {
		second := "0"
		if p.Second != nil {
			second = numberIn(p.Second.Name)
		}
		want += fmt.Sprintln(numberIn(p.First.Name), second)
	}
	if got, err := runCommand(e.T, e.file(), append([]string{"pair", "-"}, flags...)...); err != nil || got != want {
		e.Fatalf("pair %v gives %q (%v), want %q, from\n%s", flags, got, err, want, e.file())
	}
}

func (e exportedSwiss) checkStandingsAndImport() {
	file := e.file()
	got, err := runCommand(e.T, file, "standings", "-")
	for _, row := range listOf[events.Standing](e, "/standings") {
		want := fmt.Sprintf("\n%s\t%v\t", numberIn(row.Participant.Name), row.Points)
		if first := row.TieBreaks[0]; first.Name == "buchholz_cut1" {
			want += fmt.Sprint(first.Value, "\t")
		}
		if !strings.Contains(got, want) {
			e.Fatalf("standings gives %q (%v), without %q, from\n%s", got, err, want, file)
		}
	}
	e.path = "/tournaments/" + e.organiser.Post("/tournament-imports", file).Want(http.StatusCreated).String("id")
	if again := e.file(); again != file {
		e.Fatalf("imported and exported again as\n%s\nwant\n%s", again, file)
	}
}
