package lobby_test

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestQuickPairingGivesNobodyARatedGameAgainstABot(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	all := site.RegisterAll("test-person", "test-bot", "test-other-bot")
	for _, bot := range []string{"test-bot", "test-other-bot"} {
		if err := site.Accounts.MarkAsBot(t.Context(), all[bot].Actor()); err != nil {
			t.Fatal(err)
		}
	}
	unrated := JSON{"rated": false}
	wantStatus(t, site, "finished", seek(all["test-bot"], unrated), seek(all["test-person"], unrated))
	person, bot := seek(all["test-person"], blitz), seek(all["test-bot"], blitz)
	site.Advance(time.Minute)
	wantStatus(t, site, "pending", person, bot)
	wantStatus(t, site, "finished", seek(all["test-other-bot"], blitz), bot)
	wantStatus(t, site, "pending", person)
}

func TestQuickPairingPassesOverWhoeverHasLeft(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		leaver, program := site.Register("test-leaver"), site.Register("test-program")
		leave := arrive(leaver)
		left := seek(leaver, blitz)
		leave()
		withoutSocket := seek(program, blitz)
		site.Advance(5 * time.Minute)
		wantStatus(t, site, "pending", left, withoutSocket)
		defer arrive(leaver)()
		site.Eventually("the two are paired", func() bool { return program.Get(withoutSocket).String("match_id") != "" })
	}, apptest.FakeTime)
}

func TestAPageWithoutScriptsWaitsForAsLongAsItReloads(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	browser := webtest.As(site.Register("test-reader"))
	waiting := browser.Get("/play").Submit("/quick", "clock", "180+2").Path
	site.Advance(time.Minute)
	webtest.Stranger(site).Get(waiting)
	webtest.As(site.Register("test-other")).Get("/play").Submit("/quick", "clock", "180+2").Says("Looking for an opponent")
	browser.Get(waiting)
	site.Settle()
	wantStatus(t, site, "finished", waiting)
}

func TestANewWaitReplacesTheEarlierOne(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("test-one")
	earlier, invitation := seek(player, blitz), offer(player, JSON{"unlisted": true})
	wantStatus(t, site, "pending", seek(player, JSON{"rated": false}), invitation)
	wantStatus(t, site, "cancelled", earlier)
}
