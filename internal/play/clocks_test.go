package play_test

import (
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

var withIncrement = JSON{"initial_seconds": 60, "increment_seconds": 2}

// running returns a game whose clock has just started, with White to move.
func running(site *apptest.Site, wins int) (apptest.Players, *play.Game) {
	both, one, two := pair(site)
	game := one.Challenge(two, JSON{"clock": withIncrement, "wins": wins})
	one.Post("/games/"+game.ID+"/ready", nil).OK()
	return both, apptest.As[*play.Game](two.Post("/games/"+game.ID+"/ready", nil).OK())
}

func wantEnding(t *testing.T, game *play.Game, result, reason string) {
	t.Helper()
	if game.Status != "finished" || *game.Result != result || *game.Reason != reason {
		t.Fatalf("want %s by %s, got %+v", result, reason, game.GameSummary)
	}
}

func TestClocksRunAndFlagsFallWithNobodyConnected(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, game := running(site, 1)
		site.Advance(10 * time.Second)
		game = both.Play(game, "22-18")
		site.Advance(25 * time.Second)
		game = both.Play(game, "9-13")
		if !slices.Equal(game.Readings, []int64{52_000, 37_000}) {
			t.Errorf("readings %v", game.Readings)
		}
		site.Advance(53*time.Second - time.Millisecond)
		if game = site.Game(game.ID); game.Status != "active" || game.Clock.WhiteMS != 0 {
			t.Fatalf("within the lag allowance: %+v %+v", game.Status, game.Clock)
		}
		site.Advance(time.Millisecond)
		wantEnding(t, site.Game(game.ID), "black", "timeout")
	}, apptest.FakeTime)
}

func TestAMoveAfterTheFlagIsRefusedBeforeAnySweep(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, game := running(site, 1)
		site.Leap(61 * time.Second)
		both.Mover(game).Move(game, "22-18").Refused(409, "game_over")
		wantEnding(t, site.Game(game.ID), "black", "timeout")
	}, apptest.FakeTime)
}

func TestAMoveInTheLastMillisecondBeatsTheTimerThatWasSetForItsFlag(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, game := running(site, 1)
		site.Advance(61*time.Second - time.Millisecond)
		both.Mover(game).Move(game, "22-18").OK()
		site.Leap(time.Millisecond)
		if err := site.Play.Expire(t.Context(), game.ID); err != nil {
			t.Fatal(err)
		}
		if game = site.Game(game.ID); game.Status != "active" || !slices.Equal(game.Readings, []int64{2000}) {
			t.Errorf("the game is %s with readings %v", game.Status, game.Readings)
		}
	}, apptest.FakeTime)
}

func TestAMoveIsRefusedIfTheFlagIsStoredFirst(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, game := running(site, 1)
		site.Advance(61*time.Second - time.Millisecond)
		err := site.Play.StoreMoveAfter(t.Context(), both.Mover(game).Actor().PlayerID, game.ID, play.MoveRequest{Move: "22-18"},
			func() { site.Advance(time.Millisecond) })
		if game = site.Game(game.ID); !fault.Is(err, "game_over") || game.Ply != 0 {
			t.Errorf("the answer is %v, and the game is at ply %d", err, game.Ply)
		}
		wantEnding(t, game, "black", "timeout")
	}, apptest.FakeTime)
}

func TestEachPlayerHasThirtySecondsToTurnUp(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{"clock": withIncrement})
		site.Advance(29 * time.Second)
		game = both.Play(game, "22-18")
		site.Advance(29 * time.Second)
		if game = site.Game(game.ID); game.Clock.Running != nil || *game.Clock.TurnUpMS != 1000 || game.Clock.WhiteMS != 60_000 {
			t.Fatalf("clock %+v", game.Clock)
		}
		site.Advance(time.Second)
		if game = site.Game(game.ID); game.Status != "cancelled" || game.Match.Status != "cancelled" || game.Result != nil {
			t.Errorf("after the no-show: %+v", game)
		}
		if one.Get("/players/"+one.Username).Len("ratings") != 0 {
			t.Error("a cancelled game was rated")
		}
	}, apptest.FakeTime)
}

func TestALaterGamesClockStartsAfterAPause(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	both, game := running(site, 2)
	next := both[game.White].Post("/games/"+game.ID+"/resign", nil).OK().String("match.current_game")
	site.Advance(29 * time.Second)
	if clock := site.Game(next).Clock; clock.WhiteMS != 60_000 || clock.StartsInMS != 1000 {
		t.Errorf("in the pause: %+v", clock)
	}
	site.Advance(11 * time.Second)
	if clock := site.Game(next).Clock; clock.WhiteMS != 50_000 {
		t.Errorf("after the pause: %+v", clock)
	}
}

func TestDaysPerMove(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	both, one, two := pair(site)
	game := one.Challenge(two, JSON{"clock": JSON{"days_per_move": 2}})
	for _, move := range []string{"22-18", "9-13", "18x9"} {
		site.Advance(47 * time.Hour)
		game = both.Play(game, move)
	}
	if !both.Mover(game).Get("/me/agenda").Value("games.0.your_turn").(bool) {
		t.Error("the agenda does not say whose turn it is")
	}
	site.Advance(48 * time.Hour)
	wantEnding(t, site.Game(game.ID), "white", "timeout")
}

func TestAnUntimedGameCanBeClaimedFromWhoeverHasGone(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := both.Play(one.Challenge(two, JSON{"wins": 3}), "22-18", "9-13")
		gone, waiting, claim := both.Mover(game), both.Waiter(game), "/games/"+game.ID+"/claim"
		site.Settle()
		site.Advance(59 * time.Minute)
		waiting.Post(claim, nil).Refused(409, "opponent_not_gone")
		site.Advance(time.Minute)
		gone.Post(claim, nil).Refused(409, "not_claimable")
		site.Settle() // That request was a sign of life.
		waiting.Post(claim, nil).Refused(409, "opponent_not_gone")
		site.Advance(time.Hour)
		game = apptest.As[*play.Game](waiting.Post(claim, nil).OK())
		wantEnding(t, game, "black", "abandonment")
		if *game.Match.Winner != waiting.Username {
			t.Errorf("match %+v", game.Match)
		}
	}, apptest.FakeTime)
}

func TestAnOutageCostsNoClockTime(t *testing.T) {
	realOutages := func(_ *apptest.Site, config *app.Config) { config.Storage.OutageGap = 0 }
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, game := running(site, 1)
		passSeconds := func(site *apptest.Site, seconds int) {
			for range seconds {
				site.Leap(time.Second)
				if _, err := site.DB.Beat(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			site.Settle()
		}
		passSeconds(site, 20)
		site.Stop()
		site.Leap(3 * time.Hour)
		restarted := site.Twin()
		passSeconds(restarted, 5)
		if game = restarted.Game(game.ID); game.Status != "active" || game.Clock.WhiteMS != 35_000 {
			t.Fatalf("after the restart: %s %+v", game.Status, game.Clock)
		}
		// The database stalls while this server runs.
		restarted.Leap(10 * time.Minute)
		both.Mover(game).On(restarted).Move(game, "22-18").OK()
		if moved := restarted.Stranger().Get("/games/" + game.ID).OK(); moved.Int("readings.0") != 37_000 {
			t.Errorf("after the stall: %s", moved.Body)
		}
		passSeconds(restarted, 61)
		wantEnding(t, restarted.Game(game.ID), "white", "timeout")
		if outages, _ := restarted.DB.Read(t.Context()).Outages(); len(outages) != 2 {
			t.Errorf("outages %v", outages)
		}
	}, apptest.FakeTime, realOutages)
}
