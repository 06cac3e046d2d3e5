package playpages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestComputerFormStartsAGameOrKeepsWhatWasTyped(t *testing.T) {
	site := apptest.New(t)
	webtest.Stranger(site).Get("/computer").Says("Full strength")
	form := webtest.As(site.Register("tester")).Get("/computer?level=5&variant=english")
	form.Submit("/computer", "level", "9").Want(http.StatusUnprocessableEntity)
	refused := form.Submit("/computer", "fen", "W:W1:B5").Want(http.StatusUnprocessableEntity, "crowning row")
	if _, kept := refused.Form("/computer"); kept.Get("fen") != "W:W1:B5" || kept.Get("level") != "5" {
		t.Errorf("the form kept %v", kept)
	}
	if game := form.Submit("/computer").Says("Computer 5", "English"); !strings.HasPrefix(game.Path, "/games/") {
		t.Errorf("the form led to %s", game.Path)
	}
}

func TestAnalysisPageWorksWithoutScripts(t *testing.T) {
	site := apptest.New(t)
	players := site.RegisterAll("first", "second")
	game := players.Play(players["first"].Challenge(players["second"], apptest.JSON{}),
		strings.Fields("22-18 11-15 18-13 9x18 21x14 10x19 23x14 6-10 14-11 7x14")...)
	player, stranger, path := webtest.As(players["first"]), webtest.Stranger(site), "/games/"+game.ID+"/analysis"
	player.Get(path).Want(http.StatusConflict, "only once it is over")
	players["first"].Post("/games/"+game.ID+"/resign", nil).OK()
	stranger.Get(path).Says("Log in to have it analysed")
	player.Get("/games/" + game.ID).Submit("/analysis").Says("Analysis: ")
	site.Settle()
	for query, shown := range map[string]string{"?ply=9": "9", "?ply=999": "10", "?ply=-1": "0", "?ply=x": "0"} {
		page := stranger.Get(path+query).Says("Turning points", "14-11?", "Better:")
		if !strings.Contains(page.HTML, `class="analysis" data-ply="`+shown+`"`) {
			t.Errorf("%s does not show ply %s", query, shown)
		}
	}
}
