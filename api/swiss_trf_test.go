package api_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func readSwissData(t testing.TB, name string) string {
	data, err := os.ReadFile("../tournament/swiss/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func (e *swissEvent) imported(query, file string) *swissEvent {
	next := *e
	next.path = "/tournaments/" + e.organiser.Post("/tournament-imports"+query, file).Want(http.StatusCreated).String("id")
	return &next
}

func TestImportedSwissIsCarriedOn(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		file := readSwissData(t, "01-11p-5r.trf")
		desk := &swissEvent{t: t, site: site, organiser: site.Register("organiser")}
		e := desk.imported("", file)
		e.want("a whole event", []any{e.read("status"), e.read("champion.name")}, "[finished Test0007 Player0007]")

		e.want("made longer", desk.imported("?rounds=6", file).read("attention"), "release")

		var earlier strings.Builder
		for line := range strings.FieldsFuncSeq(file, func(r rune) bool { return r == '\r' || r == '\n' }) {
			if strings.HasPrefix(line, "001") {
				line = line[:80] + "    " + line[84:len(line)-10] // without the points and round 5
			}
			earlier.WriteString(line + "\n")
		}
		carried := desk.imported("?name=Carried+on&variant=english", earlier.String())
		e.want("plan", []any{carried.read("name"), carried.read("rules.variant"), carried.read("attention")}, "[Carried on english release]")
		carried.act("release", nil).OK()
		e.want("round 5", seating(carried.round(5)), seating(e.round(5)))
	})
}

func TestRunningSwissMovesThroughTRF(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 9, 4, JSON{"tie_breaks": []string{"buchholz_median", "solkoff_truncated", "lot"}})
	e.organiser.Get(e.path+"/export.trf").Refused(http.StatusConflict, "tournament_not_started")
	e.organiser.Do(http.MethodPut, e.path+"/forbidden-pairs/p01/p02", nil).Want(http.StatusNoContent)
	e.organiser.Do(http.MethodPut, e.path+"/entries/p03/byes", JSON{"rounds": []int{3}}).OK()
	e.act("start", nil).OK()
	e.play(1)

	copied := e.imported("?online=true", string(e.organiser.Get(e.path+"/export.trf").OK().Body))
	e.want("tie-breaks", copied.read("settings.tie_breaks"), "[buchholz_median solkoff_truncated lot]")
	e.want("forbidden", e.organiser.Get(copied.path+"/forbidden-pairs").OK().String("items.0.second.username"), "p02")
	e.play(2)
	copied.play(2)
	e.want("round 3", seating(copied.draft()), seating(e.round(3)))
}

func TestBadTRFImportsNothing(t *testing.T) {
	site := apptest.New(t)
	organiser, file := site.Register("organiser"), readSwissData(t, "01-11p-5r.trf")
	refusal := organiser.Post("/tournament-imports", strings.Replace(file, "6 w 1", "6 w 0", 1)).
		Refused(http.StatusUnprocessableEntity, "bad_trf")
	if refusal.Int("line") != 2 || !strings.Contains(refusal.String("detail"), "player 1 has 8 points") {
		t.Errorf("the refusal names no line or cause: %s", refusal.Body)
	}
	for code, body := range map[string]string{
		"bad_trf": "Name;Club", "trf_tie_break": file + "\n202 BH,KS", "trf_unfit": file + "\nBBF 0.5",
		"trf_without_rounds": strings.Replace(file, "142 5", "", 1),
		"trf_bad_name":       strings.Replace(file, "Test0003", "Test\x07003", 1),
	} {
		organiser.Post("/tournament-imports", body).Refused(http.StatusUnprocessableEntity, code)
	}
	organiser.Post("/tournament-imports?online=true", file).Refused(http.StatusUnprocessableEntity, "trf_no_account")
	organiser.Post("/tournament-imports", strings.Repeat(" ", swissdesk.MaxTRFBytes+1)).Want(http.StatusRequestEntityTooLarge)
	site.Stranger().Post("/tournament-imports", file).Want(http.StatusUnauthorized)
	if n := organiser.Get("/tournaments").OK().Len("items"); n != 0 {
		t.Errorf("%d tournaments were made", n)
	}
}

func readTRFSample(t testing.TB, name string) string {
	return readSwissData(t, "../../trf/testdata/"+name+".trf")
}

func TestImportKeepsARoundInPlayAndAByeChosenBeforehand(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		desk := &swissEvent{t: t, site: site, organiser: site.Register("organiser")}
		short := strings.NewReplacer("Ospite, ", "").Replace
		e := desk.imported("", readTRFSample(t, "round-in-play"))
		e.want("round 2", short(seating(e.round(2))), "Cinque-Uno Due-Tre Quattro-")
		e = desk.imported("", readTRFSample(t, "bye-chosen-in-advance"))
		e.act("release", nil).OK()
		e.want("round 1", short(seating(e.round(1))), "Uno-Quattro Cinque-Due Tre-")
	})
}

func TestImportWarnsOfOtherRules(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	for record, want := range map[string]string{"192 FIDE_DUTCH_2017": "FIDE_DUTCH_2017", "XXS FPB=0": "full-point bye", "192 FIDE_DUTCH": ""} {
		answer := organiser.Post("/tournament-imports", readTRFSample(t, "points-record-with-z")+record).Want(http.StatusCreated)
		warnings := apptest.As[swissdesk.ImportedTournament](answer).Warnings
		if len(warnings) != min(1, len(want)) || want != "" && !strings.Contains(warnings[0].Message, want) {
			t.Errorf("%s: warnings %v, want %q", record, warnings, want)
		}
	}
}

// BenchmarkSwissStart times the start of a 2,000-player Swiss, until the last
// board's first move is acknowledged.
func BenchmarkSwissStart(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkSwissStart(b, dbtest.SQLite) })
	b.Run("postgres", func(b *testing.B) { benchmarkSwissStart(b, dbtest.Postgres) })
}

func benchmarkSwissStart(b *testing.B, database func(testing.TB) string) {
	const field = 2000
	for range b.N {
		b.StopTimer()
		e := newSwissEvent(apptest.Start(b, database(b)), 0, 9, nil)
		var accounts []*storage.Player
		roster := "name,account,rating\n"
		for i := range field - 2 {
			handle := fmt.Sprint("test", i)
			accounts = append(accounts, &storage.Player{ID: ids.New(), Handle: handle, Kind: storage.Account})
			roster += fmt.Sprintf("%s,%s,%d\n", handle, handle, []int{2000, 1000}[i%2])
		}
		e.want("error", e.site.DB.Write(b.Context(), func(tx *storage.Tx) error { return tx.AddPlayers(accounts...) }), nil)
		e.act("roster", roster).OK()
		// These ratings seed them 1,000th and 2,000th.
		for name, rating := range map[string]int{"middle": 1500, "last": 500} {
			e.players[name] = e.site.Register(name)
			e.act("entrants", JSON{"username": name, "rating": rating}).Want(http.StatusCreated)
		}

		b.StartTimer()
		e.act("start", nil).OK()
		gameID := e.organiser.Get(e.path + "/matches?player=last").OK().String("items.0.games.0")
		e.players.Play(e.site.Game(gameID), "22-18")
		b.StopTimer()
		e.want("boards", len(e.round(1)), field/2)
		e.site.Stop()
	}
}
