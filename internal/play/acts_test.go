package play_test

import (
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestResigningAMatchBetweenTwoGamesLosesNoRatedGame(t *testing.T) {
	b := sitDown(t, apptest.New(t), JSON{"wins": 2}).draw().next()
	b.black.Post("/matches/"+b.MatchID+"/resign", nil).OK()
	b.wantGame("finished", "white", "resignation", false)
	b.wantMatch("finished", b.White, "resignation", 2)
}

func TestAGameWithAClockCannotBeClaimed(t *testing.T) {
	b := sitDown(t, apptest.New(t, apptest.FakeTime), JSON{"clock": twoDays}).advance(2)
	b.site.Settle()
	b.site.Advance(2 * time.Hour)
	b.act(b.black, "claim").Refused(409, "not_claimable")
}
