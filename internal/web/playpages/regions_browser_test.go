package playpages_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func wantTyped(page *browsertest.Page, selector, text string) {
	page.WaitUntil(fmt.Sprintf("document.querySelector(%q)?.value === %q", selector, text))
}

func TestARegionInsideAnotherIsRedrawnAndTypedTextStays(t *testing.T) {
	t.Parallel()
	people := newSite(t).RegisterAll("tester-organiser", "tester-home", "tester-away")
	event := webtest.NewEvent(people["tester-organiser"], events.Plan{Format: tournament.RoundRobin, DaysPerRound: 7})
	path := "/matches/" + event.Enter(people["tester-home"], people["tester-away"]).Start().Open()[0].MatchID
	away := phone(people["tester-away"]).Go(path)
	const field = `[action$="/propose-time"] [name="time"]`
	away.Fill(field, "2030-03-05T18:30")
	// An element that the next copy lacks makes the redraw replace all that follows it.
	away.Eval(`document.querySelector('[action$="/propose-time"] .field').before(document.createElement('hr'))`, nil)

	webtest.As(people["tester-home"]).Get(path).Submit("/propose-time", "time", "2030-03-03T21:00")
	away.WaitText("#fixture dl", "tester-home")
	away.Wait(`[action$="/accept-time"] button`)
	wantTyped(away, field, "2030-03-05T18:30")
}

func TestChatBeingTypedFollowsToTheNextGame(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"wins": 2})
	g.Play("22-19", "9-13")
	white := phone(g.White).Go(g.Path)
	white.Click("#chat-text")
	white.Keys("Bella par")
	g.Black.Post(g.Path+"/resign", nil).OK()
	white.WaitText("#about", "Partita 2")
	wantTyped(white, "#chat-text:focus", "Bella par")
	white.Keys("tita")
	white.Click(".chat-form button")
	white.WaitText(".chat-log", "Bella partita")
	white.Go(white.Path())
	wantTyped(white, "#chat-text", "")
}

func TestAPageFollowsADatabaseThatHasGoneBackInTime(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), nil)
	wire := newLine(t, g.Site)
	white := phone(g.White).Through(wire.url).Go(g.Path)
	g.Play("22-19")
	earlier := filepath.Join(t.TempDir(), "earlier.db")
	if _, err := dbtest.Open(t, g.Site.Config.Storage.Location).Exec("VACUUM INTO ?", earlier); err != nil {
		t.Fatal(err)
	}
	g.Play("9-13", "23-20", "5-9")
	g.Black.Post(g.Path+"/draw/offer", nil).OK()
	white.Wait("#draw-asked")
	wire.set(false)
	white.Wait("#offline")
	white.Move("21-17")

	restored := apptest.Start(t, earlier, apptest.FakeTime, func(_ *apptest.Site, c *app.Config) {
		c.Accounts = g.Site.Config.Accounts
	})
	g.Site, g.White, g.Black = restored, g.White.On(restored), g.Black.On(restored)
	game := g.Play("12-16")
	wire.divert(restored)
	white.Wait(`.board[data-fen="` + game.FEN + `"]`)
	white.WaitGone("#draw-asked")
	white.WaitText(".board-hint", "non è stata giocata")
	if got := white.Text(".move-list"); got != "1. 22-19 12-16" {
		t.Errorf("the moves are %q", got)
	}
	white.Move("21-18")
	g.WantMove(3, "21-18")
	white.WaitText(".move-list", "21-18")
}
