package puzzles_test

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	tactics "github.com/damiera/damiera/engine/puzzles"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// withShot is a short random game in which a puzzle arises that is not shipped.
var withShot = sync.OnceValues(func() (moves []string, shot tactics.Puzzle) {
	for random := rand.New(rand.NewPCG(1, 2)); ; {
		board, moves := engine.NewGame(engine.Italian.Start(), engine.DrawRules{}), []string{}
		for range 12 {
			legal := board.Position().LegalMoves()
			m := legal[random.IntN(len(legal))]
			_, moves = board.Play(m), append(moves, m.String()) // It is legal.
		}
		found, _ := tactics.Mine(context.Background(), new(brain.Player), board, nil) // Nothing cancels it.
		if len(found) > 0 && !slices.ContainsFunc(tactics.Shipped(engine.Italian), func(p tactics.Puzzle) bool { return p.Key() == found[0].Key() }) {
			return moves, found[0]
		}
	}
})

func finish(players apptest.Players, game *play.Game) {
	moves, _ := withShot()
	players.Mover(players.Play(game, moves...)).Post("/games/"+game.ID+"/resign", nil).OK()
}

// mineAll returns how many games were waiting.
func mineAll(t *testing.T, site *apptest.Site) (games int) {
	t.Helper()
	for ; ; games++ {
		if found, err := site.Puzzles.MineNext(t.Context()); err != nil {
			t.Fatal(err)
		} else if !found {
			return games
		}
	}
}

func TestOnlyPublicGamesGivePuzzlesAndOnlyWhileTheyArePublic(t *testing.T) {
	moves, shot := withShot()
	p := apptest.Puzzle{Path: "/puzzles/" + shot.Key(), Solution: shot.Moves()}
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		players := site.RegisterAll("first", "second")
		organiser, stranger := players["first"], site.Stranger()
		plan := func(visibility string) JSON {
			return JSON{"name": "Test", "format": "round_robin", "visibility": visibility, "rules": JSON{"rated": false}}
		}
		played := func(visibility string) (event, gameID string) {
			event = "/tournaments/" + organiser.Tournament(plan("public"), organiser, players["second"])
			game := site.OpenGames(event[len("/tournaments/"):])[0]
			if visibility != "public" {
				site.WatchAs(organiser)
				organiser.Do(http.MethodPut, event, plan(visibility)).OK()
			}
			finish(players, game)
			if waiting := mineAll(t, site); waiting != 1 {
				t.Fatalf("%d games waited", waiting)
			}
			return event, game.ID
		}
		played("private")
		played("unlisted")
		organiser.Get(p.Path).Want(http.StatusNotFound)

		event, gameID := played("public")
		if got := view(stranger.Get(p.Path)); got.StartFEN != shot.Position.FEN() || got.GameID != nil {
			t.Fatalf("got %+v", got)
		}
		if got := solve(organiser, p); *got.GameID != gameID || *got.RatingGain <= 0 || view(stranger.Get(p.Path)).Attempts != 1 {
			t.Fatalf("got %+v", got)
		}
		organiser.Do(http.MethodPut, event, plan("private")).OK()
		organiser.Get(p.Path).Want(http.StatusNotFound)

		id := organiser.InRoom(nil, "first", "second")
		event = "/tournaments/" + id
		sheet := JSON{"outcome": "first", "moves": strings.Join(moves, " ")}
		organiser.Post(event+"/matches/"+site.Event(id).Boards()[0].MatchID+"/score-sheets", sheet).Want(http.StatusCreated)
		mineAll(t, site)
		stranger.Get(p.Path).OK()
		organiser.Do(http.MethodDelete, event, nil).Want(http.StatusNoContent)
		stranger.Get(p.Path).Want(http.StatusNotFound)
	})
}

func TestAServerThatMinesTakesUpTheGamesThatHaveEnded(t *testing.T) {
	moves, shot := withShot()
	site := apptest.New(t)
	players := site.RegisterAll("first", "second")
	game := players.Play(players["first"].Challenge(players["second"], JSON{}), moves...)
	if waiting := mineAll(t, site); waiting != 0 {
		t.Fatal("a game in progress was taken")
	}
	players["first"].Post("/games/"+game.ID+"/resign", nil).OK()
	site.Config.Puzzles.Mine = true
	site.Twin()
	site.Eventually("it is mined", func() bool { return site.Stranger().Get("/puzzles/"+shot.Key()).Status == http.StatusOK })
}
