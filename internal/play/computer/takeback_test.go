package computer_test

import (
	"context"
	"net/http"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestTheComputerAllowsTakebacksAndItsOldThoughtIsNotPlayed(t *testing.T) {
	site := apptest.New(t, oneWorker, apptest.FakeTime)
	twin, player := site.Twin(), site.Visitor()
	offer := player.Post("/challenges", JSON{"opponent": "computer-1", "colour": "white"}).Want(http.StatusCreated)
	id := site.Match(offer.String("match_id")).Games[0]
	path := "/games/" + id
	takeBack := func(ply, takebacks int) *apptest.Response {
		return player.On(twin).Post(path+"/takeback/offer", JSON{"ply": ply, "takebacks": takebacks})
	}

	// One server is still to answer a move when the other hears that it is taken back, and of a new one.
	release, busyTwin := occupyAll(t, site), occupyAll(t, twin)
	player.Post(path+"/moves", JSON{"ply": 0, "move": "22-18"}).OK()
	site.Eventually("the turn waits", func() bool { return site.Computer.WaitingTurns() == 1 })
	takeBack(1, 0).OK()
	player.On(twin).Post(path+"/moves", JSON{"ply": 0, "takebacks": 1, "move": "24-20"}).OK()
	takeBack(1, 0).Refused(http.StatusConflict, "stale_ply")
	release()
	site.Eventually("the old turn is over", func() bool { return site.Computer.TurnsInHand() == 0 })
	if moves := site.Game(id).Moves; !slices.Equal(moves, []string{"24-20"}) {
		t.Fatalf("the moves are %v", moves)
	}

	busyTwin()
	awaitTurn(player, id)
	if game := apptest.As[*play.Game](takeBack(1, 1).OK()); game.Ply != 0 || game.FEN != game.StartFEN {
		t.Errorf("after %v: %s", game.Moves, game.FEN)
	}
	// The computer may give the reply that was just undone.
	player.Post(path+"/moves", JSON{"ply": 0, "takebacks": 2, "move": "24-20"}).OK()
	if game := awaitTurn(player, id); game.Ply != 2 {
		t.Errorf("the moves are %v", game.Moves)
	}
}

func occupyAll(t *testing.T, site *apptest.Site) (release func()) {
	ctx, release := context.WithCancel(t.Context())
	site.Computer.Occupy(ctx, 0)
	return release
}
