package play_test

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestWhoeverHasLeftForfeitsTheMatchOnceAndUnrated(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		b := sitDown(t, site, JSON{"clock": oneMinute, "wins": 3}).draw().next().advance(1)
		rating := func() int { return b.black.Get("/players/" + b.Black).Int("ratings.0.rating") }
		before := rating()
		site.Advance(2 * time.Minute)
		b.wantGame("finished", "white", "forfeit", false)
		site.Advance(2 * time.Minute)
		b.wantMatch("finished", b.White, "forfeit", 2)
		if m := site.Match(b.MatchID); rating() != before || before == 0 || m.Wins[b.White] != 0 || m.Draws != 1 {
			t.Errorf("the rating went from %d to %d, and the match is %+v", before, rating(), m)
		}
		b.wantNotices(b.black, "match_forfeited")
	}, apptest.FakeTime)
}

func TestHowThePlayerWhoMovesSecondShowsThatTheyAreThere(t *testing.T) {
	connect := func(b *table, player *apptest.Client) { b.t.Cleanup(b.site.Presence.Connect(player.ID)) }
	for name, c := range map[string]struct {
		clock JSON
		act   func(*table)
		there bool
	}{
		"by Ready":          {oneMinute, func(b *table) { b.act(b.black, "ready").OK() }, true},
		"by an open page":   {oneMinute, func(b *table) { connect(b, b.black) }, true},
		"two idle pages":    {oneMinute, func(b *table) { connect(b, b.black); connect(b, b.white) }, false},
		"a glance, live":    {oneMinute, func(b *table) { b.black.Get("/me").OK() }, false},
		"a visit, by days":  {twoDays, func(b *table) { b.black.Get("/me").OK() }, true},
		"no visit, by days": {twoDays, func(*table) {}, false},
	} {
		t.Run(name, func(t *testing.T) {
			site := apptest.New(t, apptest.FakeTime)
			b := sitDown(t, site, JSON{"clock": c.clock}).draw().next()
			site.Settle()
			site.Advance(45 * time.Second)
			c.act(b)
			site.Settle()
			site.Advance(72 * time.Hour)
			if c.there {
				b.wantMatch("finished", b.Black, "forfeit", 2)
			} else {
				b.wantMatch("finished", "none", "abandonment", 2)
			}
		})
	}
}

func TestAMatchThatBothHaveLeftEndsOnItsScore(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		// The leader is the one whose flag falls in the game that nobody plays.
		b := sitDown(t, site, JSON{"clock": oneMinute, "wins": 3}).advance(2)
		b.act(b.white, "resign").OK()
		b.next()
		site.Advance(2 * time.Minute)
		b.wantGame("cancelled", "none", "abandonment", false)
		b.wantMatch("finished", b.White, "abandonment", 2)
		b.wantNotices(b.white, "match_deserted")
	}, apptest.FakeTime)
}

func TestALossIsRatedOnlyIfTheLoserMovedOrResigned(t *testing.T) {
	bothReady := func(b *table) {
		b.act(b.white, "ready").OK()
		b.act(b.black, "ready").OK()
	}
	suspend := func(b *table) {
		err := b.site.DB.Write(b.t.Context(), func(tx *storage.Tx) error {
			m, err := tx.LockMatch(b.MatchID)
			if err != nil {
				return err
			}
			return b.site.Play.Concede(tx, m, m.SideOf(b.white.ID))
		})
		if err != nil {
			b.t.Fatal(err)
		}
	}
	for name, c := range map[string]struct {
		openings       []string
		act            func(*table)
		result, reason string
		rated          bool
	}{
		"ready, but no move":         {nil, bothReady, "black", "timeout", false},
		"only the winner moved":      {nil, func(b *table) { bothReady(b); b.advance(1) }, "white", "timeout", false},
		"only drawn plies":           {[]string{"A"}, bothReady, "white", "timeout", false},
		"a move after drawn plies":   {[]string{"A"}, func(b *table) { b.advance(2) }, "white", "timeout", true},
		"a move each":                {nil, func(b *table) { b.advance(2) }, "black", "timeout", true},
		"the game resigned at once":  {nil, func(b *table) { b.act(b.white, "resign").OK() }, "black", "resignation", true},
		"the match resigned at once": {nil, func(b *table) { b.white.Post("/matches/"+b.MatchID+"/resign", nil).OK() }, "black", "resignation", true},
		"taken out by a suspension":  {nil, suspend, "black", "resignation", false},
	} {
		t.Run(name, func(t *testing.T) {
			site := apptest.New(t, apptest.FakeTime)
			b := sitDown(t, site, JSON{"clock": oneMinute, "openings": c.openings})
			c.act(b)
			site.Advance(2 * time.Minute)
			b.wantGame("finished", c.result, c.reason, c.rated)
			if hasRating := b.white.Get("/players/"+b.White).Len("ratings") > 0; hasRating != c.rated {
				t.Errorf("has a rating: %v", hasRating)
			}
		})
	}
}

func TestATournamentsLaterGameIsLostOnTimeAndItsMatchCannotBeStopped(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	b := &table{t: t, site: site, both: site.RegisterAll("test-one", "test-two")}
	organiser := b.both["test-one"]
	plan := JSON{"name": "Test cup", "format": "single_elimination", "rules": JSON{"wins": 2, "clock": oneMinute}}
	event := "/tournaments/" + organiser.Post("/tournaments", plan).Want(201).String("id")
	for _, player := range b.both {
		player.Post(event+"/entries", nil).Want(201)
	}
	organiser.Post(event+"/start", nil).OK()
	site.Settle()
	b.at(organiser.Get(event + "/matches").String("items.0.games.0")).draw().next()
	b.act(b.white, "stop/offer").Refused(409, "stop_in_tournament")
	site.Advance(2 * time.Minute)
	b.wantGame("finished", "black", "timeout", true)
	b.wantMatch("active", "none", "none", 3)
}

func TestWhoeverIsReadyAndWaitsToMoveDoesNotLoseToAnEmptyChair(t *testing.T) {
	readyAndIdle := func(withPagesOpen bool) *table {
		site := apptest.New(t, apptest.FakeTime)
		b := sitDown(t, site, JSON{"clock": oneMinute}).draw().next()
		b.act(b.white, "ready").OK()
		if withPagesOpen {
			t.Cleanup(site.Presence.Connect(b.white.ID))
			t.Cleanup(site.Presence.Connect(b.black.ID))
			site.Settle()
		}
		site.Advance(2 * time.Minute)
		return b
	}
	alone := readyAndIdle(false)
	alone.wantMatch("finished", alone.White, "forfeit", 2)
	readyAndIdle(true).wantGame("finished", "black", "timeout", false)
}
