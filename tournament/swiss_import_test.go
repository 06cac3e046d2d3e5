package tournament

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/trf"
)

func importText(t *testing.T, text string) (Event, error) {
	t.Helper()
	file, err := trf.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return ImportSwiss(file.Event, nil)
}

func seatings(pairings []Pairing) string {
	texts := strings.Fields(describe(slices.DeleteFunc(slices.Clone(pairings), func(p Pairing) bool { return p.Requested })))
	slices.Sort(texts)
	return strings.Join(texts, " ")
}

// Each reference event is imported whole, and then carried on from before its last round.
func TestImportedSwissHasTheReferenceStandingsAndPairings(t *testing.T) {
	paths, _ := filepath.Glob("swiss/testdata/*.trf")
	expect(t, "events", len(paths), 60)
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		table, _ := os.ReadFile(strings.TrimSuffix(path, "trf") + "standings.tsv")
		e, err := importText(t, string(text))
		expect(t, "error", err, nil)
		for _, row := range e.Standings() {
			v := row.TieBreaks
			line := fmt.Sprintf("\n%s\t%v\t%v\t%v\t%v\n", row.Entrant.ID, row.Points, v[0].Value, v[1].Value, v[2].Value)
			expect(t, path+line, strings.Contains(string(table), line), true)
		}

		tr := &trial{Event: e, t: t}
		last := tr.round(e.Settings.Rounds)
		tr.Pairings = tr.Pairings[:len(tr.Pairings)-len(last)]
		for _, entrant := range tr.Entrants {
			if !slices.ContainsFunc(last, func(p Pairing) bool { return p.Has(entrant.ID) && !p.Requested }) {
				tr.requestByes(entrant.ID, e.Settings.Rounds)
			}
		}
		expect(t, path, seatings(tr.advance().Due), seatings(last))
	}
}

func TestRunningSwissSurvivesExportAndImport(t *testing.T) {
	tr := startSwiss(t, 14, 6)
	tr.requestByes("3", 2, 5)
	tr.requestByes("4", 4)
	tr.Settings.SwissLimits.Forbidden = [][2]string{{"1", "2"}}
	tr.withdraw("9")
	tr.favouritesWin()
	tr.favouritesWin()

	var text strings.Builder
	expect(t, "error", trf.Write(&text, &trf.File{Event: tr.SwissRecord()}), nil)
	e, err := importText(t, text.String())
	expect(t, "error", err, nil)
	expect(t, "9 has withdrawn", e.byID()["9"].Left(), true)
	for i := range e.Entrants {
		e.Entrants[i].Lot = i + 1
	}
	imported := &trial{Event: e, t: t}
	tr.playOut()
	imported.playOut()
	expect(t, "pairings", seatings(imported.Pairings), seatings(tr.Pairings))
	expect(t, "ranking", ranking(imported.Standings()), ranking(tr.Standings()))
	expect(t, "points of 3", pointsByRound(rowOf(imported.Standings(), "3")), pointsByRound(rowOf(tr.Standings(), "3")))
}

func TestImportRefusesWhatAnEventCannotHold(t *testing.T) {
	player := func(number int, rounds string) string { return fmt.Sprintf("001 %4d%81s%s\n", number, "", rounds) }
	two := "142 4\n" + player(1, "") + player(2, "")
	for want, text := range map[string]string{
		"takes 2 to":                     player(1, ""),
		"rounds must be":                 player(1, "") + player(2, ""),
		"steps of 0.5":                   two + "162  D 0.3",
		"a full-point bye":               two + "240 F 2 1",
		"all the rounds that remain":     two + "260 2 3 1 2",
		"a forfeit and for an absence":   two + "BBF 0.5",
		"a draw for one side":            "142 1\n" + player(1, "     2 w =") + player(2, "     1 b 0"),
		"round 1: the result is missing": "142 2\n" + player(1, "     2 w       2 b 1") + player(2, "     1 b       1 w 0"),
	} {
		if _, err := importText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
