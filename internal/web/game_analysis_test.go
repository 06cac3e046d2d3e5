package web_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAGameWithoutMovesOffersNoAnalysis(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	g.white.Post(g.path+"/resign", nil).OK()
	for _, visitor := range []*webtest.Visitor{webtest.As(g.white), webtest.Stranger(g.site)} {
		visitor.Get(g.path).Says("by resignation").Lacks("Analyse")
		visitor.Get(g.path + "/record").Lacks("Analyse")
		visitor.Get(g.path + "/analysis").Says("No move was played").Lacks("Analyse")
	}
}

func TestAFinishedGameIsNotCalledInProgressWhenAnotherStandsWhereItEnded(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	both := apptest.Players{g.white.Username: g.white, g.black.Username: g.black}
	moves := both.PlayFirst(g.game, 8).Moves
	g.white.Post(g.path+"/resign", nil).OK()
	both.Play(g.white.Challenge(g.black, nil), moves...)
	webtest.As(g.white).Get(g.path).Says("Analyse").Submit("/analysis").
		Want(http.StatusConflict, "Another game, still being played").Lacks("game in progress")
}
