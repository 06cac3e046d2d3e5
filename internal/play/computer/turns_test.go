package computer_test

import (
	"context"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament/match"
)

type JSON = apptest.JSON

func oneWorker(_ *apptest.Site, config *app.Config) { config.Computer.Workers = 1 }

// challenge starts a match against a computer, and returns its first game.
func challenge(c *apptest.Client, opponent string, rules JSON) *play.Game {
	c.Site.T.Helper()
	matchID := c.Post("/challenges", JSON{"opponent": opponent, "rules": rules}).Want(http.StatusCreated).String("match_id")
	return c.Site.Game(c.Site.Match(matchID).Games[0])
}

func toMove(c *apptest.Client, game *play.Game) bool {
	return (game.Turn == "white") == (game.White == c.Username)
}

// awaitTurn returns the game once it is the player's turn, or over.
func awaitTurn(c *apptest.Client, id string) (game *play.Game) {
	c.Site.T.Helper()
	c.Site.Eventually("the computer has moved", func() bool {
		game = c.Site.Game(id)
		return game.Status.Over() || toMove(c, game)
	})
	return game
}

// leaveToComputer makes the player's move if it is their turn.
func leaveToComputer(c *apptest.Client, game *play.Game) *play.Game {
	if toMove(c, game) {
		return apptest.As[*play.Game](c.Move(game, game.LegalMoves[0]).OK())
	}
	return game
}

func TestTheComputerPlaysAWholeMatchUnrated(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		player, random := site.Register("tester"), rand.New(rand.NewPCG(1, 1))
		opponent := site.Stranger().Get("/computers").OK().String("items.5.username")
		clock := JSON{"initial_seconds": 600, "increment_seconds": 5}
		game := challenge(player, opponent, JSON{"variant": "english", "wins": 2, "clock": clock})
		for !game.Match.Status.Over() {
			if game = awaitTurn(player, game.Match.Games[len(game.Match.Games)-1]); !game.Status.Over() {
				player.Move(game, game.LegalMoves[random.IntN(len(game.LegalMoves))]).OK()
			}
		}
		if game.Rated || game.Match.Wins["computer-6"] != 2 {
			t.Fatalf("rated: %v, wins: %v", game.Rated, game.Match.Wins)
		}
	})
}

func TestATurnSurvivesARestart(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		player := site.Register("tester")
		site.Computer.Occupy(t.Context(), 0)
		game := leaveToComputer(player, challenge(player, "computer-2", JSON{}))
		site.Eventually("the turn waits", func() bool { return site.Computer.WaitingTurns() == 1 })
		site.Stop()
		if after := awaitTurn(player.On(site.Twin()), game.ID); after.Ply != game.Ply+1 {
			t.Fatalf("ply %d after %d", after.Ply, game.Ply)
		}
	}, apptest.FakeTime)
}

func TestAnotherProcessTakesOverATurnWhichIsStoredOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		player, twin := site.Register("tester"), site.Twin()
		stalled, resume := context.WithCancel(t.Context())
		defer resume()
		site.Computer.Occupy(stalled, 0)
		game := leaveToComputer(player, challenge(player, "computer-2", JSON{}))
		site.Eventually("the turn waits", func() bool { return site.Computer.WaitingTurns() == 1 })
		twin.Advance(4 * time.Second)
		taken := awaitTurn(player, game.ID)
		resume()
		site.Eventually("the stalled turn runs", func() bool { return site.Computer.WaitingTurns() == 0 })
		site.Stop()
		if after := twin.Game(game.ID); after.Ply != game.Ply+1 || after.FEN != taken.FEN {
			t.Fatalf("moves %v, then %v", taken.Moves, after.Moves)
		}
	}, apptest.FakeTime)
}

func TestResigningCancelsTheSearch(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("tester")
	site.Computer.Occupy(t.Context(), 0)
	game := leaveToComputer(player, challenge(player, "computer-8", JSON{}))
	site.Eventually("the turn waits", func() bool { return site.Computer.WaitingTurns() == 1 })
	player.Post("/games/"+game.ID+"/resign", nil).OK()
	site.Eventually("the turn is dropped", func() bool { return site.Computer.WaitingTurns() == 0 })
}

func TestADrawIsAcceptedOnlyWithReason(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("tester")
	// Colours are drawn by lot, so play until the computer has had each end of this position.
	for seen := map[bool]bool{}; len(seen) < 2; {
		game := awaitTurn(player, challenge(player, "computer-7", JSON{"fen": "W:W25-32:B1-4"}).ID)
		losing := game.White == player.Username
		seen[losing] = true
		player.Post("/games/"+game.ID+"/draw/offer", nil).OK()
		site.Eventually("the offer is answered", func() bool { game = site.Game(game.ID); return game.DrawOffer == nil })
		if game.Status.Over() != losing {
			t.Fatalf("the computer was losing: %v; the game is %s", losing, game.Status)
		}
	}
}

func TestTwoComputersPlayEachOther(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		rules, err := play.ResolveRules(match.Options{MaxGames: new(1), Rated: new(false)})
		if err != nil {
			t.Fatal(err)
		}
		m := &storage.Match{Rules: rules}
		err = site.DB.Write(t.Context(), func(tx *storage.Tx) error {
			for number, id := range []*string{&m.FirstID, &m.SecondID} {
				entrant, err := computer.Participant(tx, 1, number+1)
				if err != nil {
					return err
				}
				*id = entrant.ID
			}
			return site.Play.Create(tx, m)
		})
		if err != nil {
			t.Fatal(err)
		}
		site.Eventually("the match ends", func() bool { return site.Match(m.ID).Status == storage.Finished })
		if players := site.Match(m.ID).Players; players[0] != "computer-1" || players[1] != "computer-1-2" {
			t.Fatalf("players = %v", players)
		}
	})
}

func TestAPlayerHasOnlySoManyGamesAndIsToldWhenThePoolIsFull(t *testing.T) {
	site := apptest.New(t, apptest.Limited, oneWorker)
	keen, late := site.Register("keen"), site.Register("late")
	var game *play.Game
	for range 5 {
		game = awaitTurn(keen, challenge(keen, "computer-1", JSON{}).ID)
	}
	request := JSON{"opponent": "computer-1"}
	keen.Post("/challenges", request).Refused(http.StatusConflict, "quota_exceeded")
	keen.Post("/games/"+game.ID+"/resign", nil).OK()
	awaitTurn(keen, challenge(keen, "computer-1", JSON{}).ID)

	full, drain := context.WithCancel(t.Context())
	defer drain()
	site.Computer.Occupy(full, 32)
	site.Eventually("the queue fills", func() bool { return site.Computer.WaitingTurns() == 32 })
	if late.Post("/challenges", request).Refused(http.StatusServiceUnavailable, "computer_busy").Header.Get("Retry-After") == "" {
		t.Error("the refusal does not say when to try again")
	}
	drain()
	site.Eventually("the queue empties", func() bool { return site.Computer.WaitingTurns() == 0 })
	challenge(late, "computer-1", JSON{})
}
