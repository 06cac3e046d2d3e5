package playpages_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAGameWithoutMovesOffersNoAnalysis(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	g.White.Post(g.Path+"/resign", nil).OK()
	for _, visitor := range []*webtest.Visitor{webtest.As(g.White), webtest.Stranger(g.Site)} {
		visitor.Get(g.Path).Says("by resignation").Lacks("Analyse")
		visitor.Get(g.Path + "/record").Lacks("Analyse")
		visitor.Get(g.Path + "/analysis").Says("No move was played").Lacks("Analyse")
	}
}

func TestAFinishedGameIsNotCalledInProgressWhenAnotherStandsWhereItEnded(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	both := apptest.Players{g.White.Username: g.White, g.Black.Username: g.Black}
	moves := both.PlayFirst(g.Site.Game(g.ID), 8).Moves
	g.White.Post(g.Path+"/resign", nil).OK()
	both.Play(g.White.Challenge(g.Black, nil), moves...)
	webtest.As(g.White).Get(g.Path).Says("Analyse").Submit("/analysis").
		Want(http.StatusConflict, "Another game, still being played").Lacks("game in progress")
}
