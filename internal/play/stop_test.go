package play_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestTwoPlayersStopAMatchLevel(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		b := sitDown(t, site, JSON{"clock": oneMinute, "wins": 2}).draw()
		b.act(b.white, "stop/offer").Refused(409, "game_over") // It names a game that has ended.
		b.next()
		b.act(site.Register("test-other"), "stop/offer").Refused(403, "not_a_player")
		b.act(b.black, "stop/accept").Refused(409, "no_stop_offer")
		b.act(b.white, "stop/offer").OK()
		if again := b.act(b.white, "stop/offer").OK(); again.String("stop_offer") != "white" || again.Value("draw_offer") != nil {
			t.Errorf("offered twice: %s", again.Body)
		}
		b.wantNotices(b.black, "stop_offered")
		b.act(b.white, "stop/accept").Refused(409, "no_stop_offer")
		b.act(b.black, "draw/accept").Refused(409, "no_draw_offer")
		b.act(b.black, "stop/accept").OK()
		b.wantGame("cancelled", "none", "agreement", false)
		b.wantMatch("finished", "none", "agreement", 2)
		if m := site.Match(b.MatchID); orNone(m.Outcome) != "draw" || m.Draws != 1 {
			t.Errorf("match %+v", m)
		}
	}, apptest.FakeTime)
}

func TestStoppingDrawsAGameUnderWayAndCancelsAMatchNeverBegun(t *testing.T) {
	stopAfter := func(plies int) *table {
		b := sitDown(t, apptest.New(t), nil).advance(plies)
		b.act(b.white, "stop/offer").OK()
		b.act(b.black, "stop/offer").OK() // Offers that cross are an agreement.
		return b
	}
	underWay, notBegun := stopAfter(2), stopAfter(1)
	underWay.wantGame("finished", "draw", "agreement", true)
	underWay.wantMatch("finished", "none", "agreement", 1)
	notBegun.wantMatch("cancelled", "none", "agreement", 1)
}

func TestAnOfferToStopLapsesIsDeclinedAndNeedsALevelScore(t *testing.T) {
	b := sitDown(t, apptest.New(t), JSON{"wins": 2})
	b.act(b.white, "stop/offer").OK()
	if b.advance(1).act(b.white, "ready").String("stop_offer") != "white" {
		t.Error("the offer lapsed with its author's own move")
	}
	b.advance(1).act(b.black, "stop/accept").Refused(409, "no_stop_offer")
	b.act(b.white, "stop/offer").Refused(409, "draw_offered_recently")

	b.act(b.black, "stop/offer").OK()
	b.act(b.white, "stop/decline").OK()
	b.act(b.white, "stop/accept").Refused(409, "no_stop_offer")
	b.wantNotices(b.black, "stop_declined")

	b.act(b.white, "resign").OK()
	b.next().act(b.white, "stop/offer").Refused(409, "stop_not_level")

	matchID := b.white.Post("/challenges", JSON{"opponent": "computer-1"}).Want(201).String("match_id")
	b.white.Post("/games/"+b.site.Match(matchID).Games[0]+"/stop/offer", nil).Refused(409, "stop_against_computer")
}
