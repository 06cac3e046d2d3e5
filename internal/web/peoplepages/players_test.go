package peoplepages_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestProfileAndLeaderboardAfterARatedGame(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	g.Play("22-18", "10-13")
	g.White.Post(g.Path+"/resign", nil).OK()
	profile := webtest.As(g.White).Get("/players/"+g.Black.Username).
		Says("Italian draughts 1662?", "1 win · 0 draws · 0 losses", "+162 Won", "against this player: 0 wins · 0 draws · 1 loss")
	if !strings.Contains(profile.HTML, "from 1500 to 1662") {
		t.Error("the profile has no rating graph")
	}
	visitor := webtest.Stranger(g.Site)
	visitor.Get("/players").Says("1 "+g.Black.Username+" 1662?", "2 "+g.White.Username+" 1338?")
	visitor.Get("/players?established=on").Says("Nobody is ranked")
	visitor.Get("/players?list=all&name=TESTER-T").Says("tester-two").Lacks("tester-one")
}
