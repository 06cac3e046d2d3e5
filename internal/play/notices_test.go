package play_test

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestDrawOffersAndALossOnTimeGiveNotices(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		b := sitDown(t, site, JSON{"clock": twoDays}).advance(2)
		b.act(b.white, "draw/offer").OK()
		b.act(b.white, "draw/offer").OK()
		b.wantNotices(b.black, "draw_offered")
		if agenda := b.black.Get("/me/agenda"); agenda.String("notices.0.args.Name") != b.White || agenda.String("notices.0.link") != "/games/"+b.ID {
			t.Errorf("agenda %s", agenda.Body)
		}
		b.act(b.black, "draw/decline").OK()
		b.wantNotices(b.black) // An offer that has been answered awaits nobody.
		site.Advance(49 * time.Hour)
		b.wantNotices(b.white, "lost_on_time", "draw_declined")
		b.wantNotices(b.black, "won_on_time")
	}, apptest.FakeTime)
}

func TestListsSayByWhenTheNextMoveIsDue(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	b := sitDown(t, site, JSON{"clock": twoDays})
	for _, want := range []string{"2030-03-03T18:00:00Z", "2030-03-03T23:00:00Z", "2030-03-04T04:00:00Z"} {
		for list, game := range map[string]string{"/me/agenda": "games.0", "/games": "items.0", "/players/test-one/games": "items.0"} {
			if got := b.white.Get(list).OK().String(game + ".move_by"); got != want {
				t.Errorf("%s at ply %d: due %q, want %s", list, b.Ply, got, want)
			}
		}
		site.Advance(5 * time.Hour)
		b.advance(1)
	}
}
