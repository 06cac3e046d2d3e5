package play_test

import (
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// takeback acts on the game as the table last saw it.
func (b *table) takeback(player *apptest.Client, act string) *apptest.Response {
	return player.Post("/games/"+b.ID+"/takeback/"+act, JSON{"ply": b.Ply, "takebacks": b.Takebacks})
}

func (b *table) undo(asker, granter *apptest.Client) *table {
	b.takeback(asker, "offer").OK()
	b.takeback(granter, "accept").OK()
	return b.reload()
}

// move names the count of takebacks, as a client that knows of them does.
func (b *table) move(moves ...string) *table {
	for _, move := range moves {
		b.both.Mover(b.Game).Post("/games/"+b.ID+"/moves", JSON{"ply": b.Ply, "takebacks": b.Takebacks, "move": move}).OK()
		b.reload()
	}
	return b
}

func (b *table) wantMoves(want ...string) {
	b.t.Helper()
	if b.reload(); !slices.Equal(b.Moves, want) || b.Ply != len(want) {
		b.t.Errorf("ply %d after %v, want %v", b.Ply, b.Moves, want)
	}
}

func TestALateRetryOfAMoveThatWasTakenBackIsNotPlayedOnAnyServer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		twin := site.Twin()
		b := sitDown(t, site, JSON{"rated": false}).move("22-18", "11-15")
		path := "/games/" + b.ID + "/moves"
		spectator := twin.Stranger().Dial("game:" + b.ID)
		spectator.Next()
		b.undo(b.white, b.black).wantMoves()
		spectator.Until(func(m *apptest.Response) bool { return m.Int("data.takebacks") == 1 && m.Len("data.moves") == 0 })

		for _, server := range []*apptest.Site{twin, site} {
			for _, retry := range []JSON{{"ply": 0, "move": "22-18"}, {"ply": 0, "takebacks": 0, "move": "22-18"}, {"ply": 2, "move": "21-17"}} {
				b.white.On(server).Post(path, retry).Refused(409, "stale_ply")
			}
		}
		b.wantMoves()

		// A client that knows nothing of takebacks can play any other move, and retry it.
		for range 2 {
			b.white.On(twin).Post(path, JSON{"ply": 0, "move": "22-19"}).OK()
		}
		b.black.Post(path, JSON{"ply": 1, "move": "11-15"}).Refused(409, "stale_ply")
		b.black.Post(path, JSON{"ply": 1, "takebacks": 0, "move": "9-13"}).Refused(409, "stale_ply")
		b.reload().move("11-15")
		b.black.Post(path, JSON{"ply": 1, "move": "11-15"}).OK()
		b.wantMoves("22-19", "11-15")
	})
}

func TestAMoveJudgedBeforeATakebackIsNotStoredAfterIt(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		b := sitDown(t, site, JSON{"rated": false}).move("22-18")
		reply := play.MoveRequest{Ply: 1, Takebacks: new(0), Move: "11-15"}
		err := site.Play.StoreMoveAfter(t.Context(), b.BlackPlayer.ID, b.ID, reply, func() { b.undo(b.white, b.black).move("22-19") })
		if err == nil {
			t.Error("the reply to another move was accepted")
		}
		b.wantMoves("22-19")
	})
}

func TestATakebackIsAskedLapsesIsDeclinedAndHappensOnce(t *testing.T) {
	b := sitDown(t, apptest.New(t), JSON{"rated": false})
	b.takeback(b.white, "offer").Refused(409, "nothing_to_take_back")
	b.move("22-18").takeback(b.black, "offer").Refused(409, "nothing_to_take_back")
	b.takeback(b.black, "accept").Refused(409, "no_takeback_offer")
	for range 2 {
		b.takeback(b.white, "offer").OK()
	}
	b.wantNotices(b.black, "takeback_offered")
	b.takeback(b.white, "accept").Refused(409, "no_takeback_offer")
	first := *b
	b.move("12-16").takeback(b.black, "accept").Refused(409, "no_takeback_offer")

	first.takeback(b.white, "offer").OK() // It crossed the reply, and means the same move.
	b.wantNotices(b.black, "takeback_offered")
	first.takeback(b.black, "accept").Refused(409, "no_takeback_offer") // That answer was to undoing one move, not two.
	b.takeback(b.black, "offer").Refused(409, "takeback_awaits_answer")
	b.takeback(b.black, "decline").OK()
	b.wantNotices(b.white, "takeback_declined")
	b.takeback(b.white, "offer").Refused(409, "takeback_declined_recently")
	if may := b.reload().MayTakeBack; !slices.Equal(may, []string{"black"}) {
		t.Errorf("%v may ask", may)
	}

	before := *b
	black := b.black.Dial()
	black.Send(JSON{"type": "offer_takeback", "game": b.ID, "ply": 2, "takebacks": 0})
	black.Next()
	white := b.white.Dial()
	white.Send(JSON{"type": "accept_takeback", "game": b.ID, "ply": 2, "takebacks": 0})
	white.Next()
	b.wantMoves("22-18")
	b.wantNotices(b.black, "takeback_accepted")
	b.move("12-16")
	before.takeback(b.black, "offer").Refused(409, "stale_ply")
	b.takeback(b.black, "offer").OK()
	before.takeback(b.white, "accept").Refused(409, "no_takeback_offer")
	b.act(b.black, "resign").OK()
	b.takeback(b.white, "accept").Refused(409, "game_over")
	b.wantNotices(b.white, "takeback_declined")
}

func TestNoTakebackInARatedGameOfADrawnOpeningOrFromATournamentsComputer(t *testing.T) {
	site := apptest.New(t)
	b := sitDown(t, site, nil).advance(1).reload()
	b.takeback(b.white, "offer").Refused(409, "takeback_rated")

	b.at(b.white.Challenge(b.black, JSON{"rated": false, "openings": []string{"a"}}).ID)
	opening := b.Moves
	b.takeback(b.white, "offer").Refused(409, "nothing_to_take_back")
	b.move(b.LegalMoves[0]).undo(b.black, b.white).wantMoves(opening...)
	b.takeback(b.black, "offer").Refused(409, "nothing_to_take_back")

	player := b.white
	event := player.Post("/tournaments", JSON{"name": "Test", "format": "round_robin"}).Want(201).String("id")
	player.Post("/tournaments/"+event+"/entries", nil).Want(201)
	player.Post("/tournaments/"+event+"/entrants", JSON{"username": "computer-1"}).Want(201)
	player.Post("/tournaments/"+event+"/start", nil).OK()
	site.Settle()
	b.Game = site.OpenGames(event)[0]
	b.takeback(player, "offer").Refused(409, "takeback_in_tournament")
}

func TestATakebackRestoresTheDrawCountsAndDropsOffers(t *testing.T) {
	b := sitDown(t, apptest.New(t), JSON{"rated": false, "fen": "W:WK29:BK4", "repetitions": 3, "wins": 2})
	b.move("29-25", "4-8", "25-29")
	b.act(b.white, "stop/offer").OK()
	b.move("8-4") // The offer lapses, and the first position comes again.
	b.act(b.black, "draw/offer").OK()
	b.undo(b.black, b.white)
	if b.Repetitions != 1 || b.MoveRuleCount != 3 || b.DrawOffer != nil || b.StopOffer != nil {
		t.Errorf("got %+v", b.GameState)
	}
	b.wantNotices(b.white)
	if b.move("8-4"); b.Repetitions != 2 || b.Status != "active" {
		t.Errorf("%s, with %d repetitions", b.Status, b.Repetitions)
	}
}

func TestATakebackGivesNoTimeAndHandsOverTheClock(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	b := sitDown(t, site, JSON{"rated": false, "clock": JSON{"initial_seconds": 60, "increment_seconds": 5}})
	wantClock := func(white, black time.Duration, running string) {
		t.Helper()
		c := b.reload().Clock
		if c.WhiteMS != white.Milliseconds() || c.BlackMS != black.Milliseconds() || orNone(c.Running) != running || len(b.Readings) != b.Ply {
			t.Errorf("%+v, %s running, after %v; want %v, %v, %s", c, orNone(c.Running), b.Readings, white, black, running)
		}
	}
	// The first move earned no increment, and to agree is to turn up.
	b.move("22-18").undo(b.white, b.black)
	wantClock(time.Minute, time.Minute, "white")
	site.Advance(10 * time.Second)
	b.move("22-19")
	site.Advance(20 * time.Second)
	b.move("9-13")
	site.Advance(3 * time.Second)
	b.undo(b.black, b.white)
	wantClock(52*time.Second, 40*time.Second, "black")
	b.move("9-13").undo(b.white, b.black)
	wantClock(47*time.Second, 40*time.Second, "white")
	site.Advance(46 * time.Second)
	b.wantGame("active", "none", "none", false)
	site.Advance(3 * time.Second)
	b.wantGame("finished", "black", "timeout", false)

	b.at(b.white.Challenge(b.black, JSON{"rated": false, "clock": twoDays}).ID).move("22-18", "12-16")
	site.Advance(10 * time.Minute)
	b.undo(b.black, b.white)
	wantClock(48*time.Hour, 48*time.Hour, "black")
}
