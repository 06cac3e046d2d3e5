package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

var largeBoard = JSON{"variant": "international"}

func TestAnInternationalMoveIsItsEndsAndWhatItTakes(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), JSON{"variant": "international", "fen": "W:WK47:B14,19,29,31,42"})
	game := g.Site.Game(g.ID)
	for move, want := range map[string][2]string{
		"47x36": {"ambiguous_move", "ambiguous"}, "47x33x36": {"ambiguous_move", "ambiguous"},
		"47x24": {"illegal_move", "capture_unfinished"}, "47-41": {"illegal_move", "capture_compulsory"},
		"47x15": {"illegal_move", "most_pieces"}, "47x51": {"illegal_move", "no_such_square"},
	} {
		if rule := g.White.Move(game, move).Refused(http.StatusUnprocessableEntity, want[0]).String("rule"); rule != want[1] {
			t.Errorf("%s breaks %s, want %s", move, rule, want[1])
		}
	}
	// A retry may spell the move by yet another route.
	for _, move := range []string{"47x33x24x13x36", "47x38x24x13x36", "47x24x36"} {
		g.White.Move(game, move).OK()
	}
	if moves := g.Site.Game(g.ID).Moves; !slices.Equal(moves, []string{"47x38x24x13x36"}) {
		t.Errorf("the game has %v", moves)
	}
	g.White.Move(game, "47x20x36").Refused(http.StatusConflict, "stale_ply")
}

func TestAnInternationalGameIsRatedAndArchivedApart(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		g := webtest.SitDown(site, largeBoard)
		g.Play("32-28", "19-23", "28x19", "14x23")
		g.Black.Post(g.Path+"/resign", nil).OK()
		profile := g.White.Get("/players/" + g.White.Username).OK()
		if profile.Len("ratings") != 1 || profile.String("ratings.0.variant") != "international" || profile.Int("ratings.0.rating") <= 1500 {
			t.Errorf("the winner's profile is %s", profile.Body)
		}
		written := string(g.White.Get(g.Path + "/pdn").OK().Body)
		if !strings.Contains(written, "[Result \"2-0\"]\n[GameType \"20\"]\n\n1. 32-28 19-23 2. 28x19 14x23 *") {
			t.Errorf("the record is\n%s", written)
		}

		job := importPDN(g.White, "Test", `[Event "Alfa"] 01. 32-28 19-23 02. 28x19 13x24 1-1
			[Event "Beta"] [Result "0-2"] *
			[Event "Gamma"] 1. 22-18 *`)
		if job.Imported != 3 {
			t.Fatalf("the import is %+v", job)
		}
		site.Eventually("the game joins the archive", func() bool { return g.White.Get("/archive/games?source=played").Len("items") == 1 })
		const afterCapture = "fen=B:W19,31,33-50:B1-18,20"
		for query, want := range map[string]string{"variant=international": "Beta Alfa", "opening=32-28": "Alfa", afterCapture: "Alfa"} {
			if got := searchEvents(g.White, "source=imported&"+query); got != want {
				t.Errorf("%s finds %q, want %q", query, got, want)
			}
		}
		if refusal := g.White.Get("/archive/games?fen=W:W45,45:B1"); refusal.String("rule") != "square_twice" {
			t.Errorf("a bad position on 50 squares gives %s", refusal.Body)
		}
		var explored []string
		for _, m := range apptest.As[archive.Exploration](g.White.Get("/archive/explorer?variant=international&" + afterCapture).OK()).Moves {
			explored = append(explored, fmt.Sprintf("%s +%d =%d", m.Move, m.WhiteWins, m.Draws))
		}
		if got := strings.Join(explored, ", "); got != "13x24 +0 =1, 14x23 +1 =0" {
			t.Errorf("the explorer has %s", got)
		}
	})
}

func TestAnInternationalPositionIsEvaluated(t *testing.T) {
	judged := apptest.New(t).Register("test-one").Get("/evaluation?variant=international&fen=W:WK47:B14,19,29,31,42").OK()
	if best := judged.String("line.0"); !strings.HasPrefix(best, "47x38x") {
		t.Errorf("the evaluation is %s", judged.Body)
	}
}

func TestEveryFormatIsPlayedOnTheLargeBoard(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	all := site.RegisterAll("test-one", "test-two", "test-three", "test-four")
	organiser, random := all["test-one"], rand.New(rand.NewPCG(1, 2))
	plans := map[string]JSON{"teams": {"format": "round_robin", "boards": 2}}
	for _, format := range tournament.Formats() {
		plans[string(format)] = JSON{"format": format}
	}
	plans["swiss"]["rounds"], plans["keizer"]["rounds"], plans["arena"]["arena_minutes"] = 2, 2, 30
	for name, plan := range plans {
		plan["name"], plan["rules"] = "Test "+name, largeBoard
		id := organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
		path := "/tournaments/" + id
		if name == "teams" {
			for _, pair := range [][2]string{{"test-one", "test-two"}, {"test-three", "test-four"}} {
				team := JSON{"name": "Team of " + pair[0], "players": []JSON{{"username": pair[0]}, {"username": pair[1]}}}
				organiser.Post(path+"/teams", team).Want(http.StatusCreated)
			}
		} else {
			for _, player := range all {
				player.Post(path+"/entries", nil).Want(http.StatusCreated)
			}
		}
		organiser.Post(path+"/start", nil).OK()
		site.Settle()
		for wave := 0; len(site.Event(id).Boards()) > 0; wave++ {
			if name == "arena" && wave == 1 {
				organiser.Post(path+"/finish", JSON{"reason": "Enough for a test."}).OK()
			}
			for _, p := range site.Event(id).Boards() {
				game := site.Game(site.Match(p.MatchID).Games[0])
				for range 2 {
					game = all.Play(game, game.LegalMoves[random.IntN(len(game.LegalMoves))])
				}
				if game.Variant != "international" || strings.Count(game.FEN, ",") != 38 {
					t.Fatalf("%s plays %s, in %s", name, game.Variant, game.FEN)
				}
				all.Mover(game).Post("/games/"+game.ID+"/resign", nil).OK()
			}
			site.Settle()
		}
		if status := site.Event(id).Row.Status; status != storage.Finished {
			t.Errorf("%s is %s", name, status)
		}
	}
}

func TestAnInternationalSwissInAHall(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("test-organiser")
	organiser.Post("/tournaments", JSON{
		"name": "Test", "format": "round_robin", "rules": JSON{"variant": "international", "openings": []string{"A"}},
	}).Refused(http.StatusUnprocessableEntity, "no_openings")

	plan := webtest.InRoom(tournament.Swiss)
	plan.Rules.Variant = "international"
	plan.TieBreaks = []tournament.TieBreak{tournament.SolkoffTruncated, tournament.SolkoffMedian, tournament.SolkoffShort, tournament.Solkoff}
	e := webtest.NewEvent(organiser, plan).Guests(7).Start()
	sheet := JSON{"outcome": "first", "moves": "01. 32-28 19-23 02. 28x19 14x23 03. 33-28 23x32 04. 37x28 09-14 2-0"}
	stored := organiser.Post(e.Path+"/matches/"+e.Open()[0].MatchID+"/score-sheets", sheet).Want(http.StatusCreated)
	if game := site.Game(stored.String("id")); game.Ply != 8 {
		t.Errorf("the score sheet has %v", game.Moves)
	}
	webtest.As(organiser).Get(e.Path + "/print/score-sheets").Says("Guest 1").Lacks("Opening")

	e.PlayRounds(3)
	rows := apptest.As[paging.List[events.Standing]](organiser.Get(e.Path + "/standings").OK()).Items
	points, met := map[string]float64{}, map[string][]string{}
	for _, row := range rows {
		points[row.Player] = row.Points
	}
	matches := organiser.Get(e.Path + "/matches").OK()
	for i := range matches.Len("items") {
		if at := fmt.Sprint("items.", i, ".players"); matches.Len(at) == 2 {
			first, second := matches.String(at+".0"), matches.String(at+".1")
			met[first], met[second] = append(met[first], second), append(met[second], first)
		}
	}
	for _, row := range rows {
		scores := make([]float64, 3)
		for i, opponent := range met[row.Player] {
			scores[i] = points[opponent]
		}
		slices.Sort(scores)
		short := scores[1] + scores[2]
		for i, want := range []float64{short, scores[1], short, scores[0] + short} {
			if got := row.TieBreaks[i]; got.Value != want {
				t.Errorf("%s has %s %v, want %v", row.Player, got.Name, got.Value, want)
			}
		}
	}
	webtest.As(organiser).Get(e.Path+"/standings").Says("SOL‑T", "Full truncated Solkoff", "Median Solkoff")
	if csv := string(organiser.Get(e.Path + "/standings.csv").OK().Body); !strings.Contains(csv, "Short truncated Solkoff") {
		t.Errorf("the export is\n%s", csv)
	}
}
