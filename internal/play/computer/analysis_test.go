package computer_test

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// The ninth of these moves gives a man away.
var gift = strings.Fields("22-18 11-15 18-13 9x18 21x14 10x19 23x14 6-10 14-11 7x14")

func begin(players apptest.Players, rules JSON, moves ...string) *play.Game {
	return players.Play(players["first"].Challenge(players["second"], rules), moves...)
}

// finish plays the moves in a new game, resigns it, and returns the path of its analysis.
func finish(players apptest.Players, moves ...string) string {
	game := begin(players, JSON{}, moves...)
	players["first"].Post("/games/"+game.ID+"/resign", nil).OK()
	return "/games/" + game.ID + "/analysis"
}

func evaluation(fen string) string { return "/evaluation?fen=" + url.QueryEscape(fen) }

func TestAGameIsAnalysedOnlyOnceItIsOver(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		players, stranger := site.RegisterAll("first", "second"), site.Stranger()
		game := begin(players, JSON{}, gift...)
		path := "/games/" + game.ID + "/analysis"
		players["first"].Post(path, nil).Refused(http.StatusConflict, "game_in_progress")
		stranger.Get(path).Refused(http.StatusConflict, "game_in_progress")
		stranger.Get("/games/none/analysis").Refused(http.StatusNotFound, "not_found")
		// Playing the same moves again and resigning is no way round.
		players["first"].Post(finish(players, gift...), nil).Refused(http.StatusConflict, "position_in_play")

		players["first"].Post("/games/"+game.ID+"/resign", nil).OK()
		stranger.Post(path, nil).Want(http.StatusUnauthorized)
		if status := stranger.Get(path).OK().String("status"); status != "none" {
			t.Fatalf("status = %s before anyone asked", status)
		}
		players["second"].Post(path, nil).Want(http.StatusAccepted)
		site.Settle()
		analysis := apptest.As[computer.Analysis](stranger.Get(path).OK())
		if analysis.Status != "ready" || len(analysis.Positions) != len(gift)+1 {
			t.Fatalf("analysis = %+v", analysis)
		}
		worst, last := analysis.Positions[8], analysis.Positions[10]
		if worst.Mark == nil || *worst.Move != "14-11" || worst.Line[0] == "14-11" || last.Move != nil || last.Score > -0.3 {
			t.Fatalf("the gift: %+v; the end: %+v", worst, last)
		}
	})
}

func TestAnalysesQueueWithinLimitsAndSurviveARestart(t *testing.T) {
	site := apptest.New(t, apptest.Limited, oneWorker)
	players := site.RegisterAll("first", "second")
	site.Computer.Occupy(t.Context(), 0)
	var path string
	for _, move := range []string{"21-17", "21-18", "22-18"} {
		path = finish(players, move)
		for range 2 {
			if status := players["first"].Post(path, nil).Want(http.StatusAccepted).String("status"); status != "pending" {
				t.Fatalf("status = %s", status)
			}
		}
	}
	players["first"].Post(finish(players, "22-19"), nil).Refused(http.StatusConflict, "quota_exceeded")
	site.Stop()
	site = site.Twin()
	site.Eventually("it is ready", func() bool { return site.Stranger().Get(path).OK().String("status") == "ready" })
}

func TestEvaluation(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("tester")
	got := apptest.As[computer.Judgement](player.Get(evaluation("W:WK15:B4")).OK())
	if got.Winner == nil || *got.Winner != "white" || got.WinIn != 5 || len(got.Line) != 5 || got.Expected != 1 {
		t.Errorf("evaluation = %+v", got)
	}
	if over := player.Get(evaluation("W:W:B4") + "&variant=english&effort=deep").OK(); over.String("winner") != "black" {
		t.Errorf("a finished position: %s", over.Body)
	}
	site.Stranger().Get(evaluation("W:WK15:B4")).Want(http.StatusUnauthorized)
	for path, cause := range map[string]string{
		"/evaluation":                             "not a position",
		evaluation("W:W1:B4"):                     "crowning row",
		evaluation("W:W9:B4") + "&variant=polish": "italian, english",
		evaluation("W:W9:B4") + "&effort=endless": "quick, deep",
	} {
		if detail := player.Get(path).Want(http.StatusUnprocessableEntity).String("detail"); !strings.Contains(detail, cause) {
			t.Errorf("%s: %s", path, detail)
		}
	}
}

func TestNoEvaluationHelpsAGameInProgress(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		players, friend := site.RegisterAll("first", "second"), site.Register("friend")
		game := begin(players, JSON{}, gift...)
		position, _ := engine.ParseFEN(engine.Italian, game.FEN)
		next, unrelated := position.Play(position.LegalMoves()[0]).FEN(), evaluation("W:WK15:B4")
		friend.Get(evaluation(game.FEN)).Refused(http.StatusConflict, "position_in_play")
		players["first"].Get(evaluation(next)).Refused(http.StatusConflict, "position_in_play")
		players["first"].Get(unrelated).OK()
		players["first"].Post("/games/"+game.ID+"/resign", nil).OK()
		friend.Get(evaluation(game.FEN)).OK()

		begin(players, JSON{"clock": JSON{"initial_seconds": 600, "increment_seconds": 0}})
		players["second"].Get(unrelated).Refused(http.StatusConflict, "playing_now")
		friend.Get(evaluation(engine.Italian.Start().FEN())).OK()
	})
}

func TestAFullQueueRefusesAnEvaluation(t *testing.T) {
	site := apptest.New(t, oneWorker)
	player := site.Register("tester")
	full, drain := context.WithCancel(t.Context())
	site.Computer.Occupy(full, 0)
	var queued sync.WaitGroup
	for range 8 {
		queued.Go(func() {
			if _, err := site.Computer.Evaluate(t.Context(), player.Actor(), computer.EvaluationRequest{FEN: "W:WK15:B4"}); err != nil {
				t.Error(err)
			}
		})
	}
	site.Eventually("the queue fills", func() bool { return site.Computer.WaitingEvaluations() == 8 })
	player.Get(evaluation("W:WK15:B4")).Refused(http.StatusServiceUnavailable, "computer_busy")
	drain()
	queued.Wait()
}

func TestEndgamesAreBuiltInTheBackgroundAndCached(t *testing.T) {
	folder := t.TempDir()
	cached := filepath.Join(folder, "endgames-italian.gz")
	if err := os.WriteFile(cached, []byte("damaged"), 0o644); err != nil {
		t.Fatal(err)
	}
	site := apptest.New(t, oneWorker, func(_ *apptest.Site, config *app.Config) {
		config.Computer.Endgames, config.Computer.CacheDir = true, folder
	})
	player := site.Register("tester")
	// The one worker is building the tables, and gives way.
	awaitTurn(player, leaveToComputer(player, challenge(player, "computer-3", JSON{})).ID)
	site.Eventually("the tables are built", func() bool { return site.Computer.HasEndgames(engine.Italian) })
	site.Stop()
	built, err := os.Stat(cached)
	if err != nil {
		t.Fatal(err)
	}
	site = site.Twin()
	site.Eventually("the tables are read", func() bool { return site.Computer.HasEndgames(engine.Italian) })
	if again, err := os.Stat(cached); err != nil || !os.SameFile(built, again) {
		t.Fatalf("the cache was written again: %v", err)
	}
	if got := player.On(site).Get(evaluation("W:WK29,K30:BK1")).OK(); got.Int("win_in") != 11 || got.Len("line") != 10 || got.Int("depth") != 1 {
		t.Fatalf("evaluation = %s", got.Body)
	}
}
