package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func atPly(ply int) func(*apptest.Response) bool {
	return func(m *apptest.Response) bool { return m.String("type") == "snapshot" && m.Int("data.ply") == ply }
}

func answering(id string) func(*apptest.Response) bool {
	return func(m *apptest.Response) bool { return m.String("id") == id }
}

func TestMovesTravelBothWaysAndASpectatorCatchesUp(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{})
		topic := "game:" + game.ID
		white, black, watcher := both[game.White].Dial(topic), both[game.Black].Dial(topic), site.Stranger().Dial(topic)
		watcher.Until(atPly(0))

		white.Send(JSON{"type": "move", "id": "a", "game": game.ID, "ply": 0, "move": "22-18"})
		if ack := white.Until(answering("a")); ack.String("type") != "ack" {
			t.Fatalf("answer %s", ack.Body)
		}
		black.Until(atPly(1))
		watcher.Until(atPly(1))
		_ = watcher.Conn.CloseNow()
		game = both.Play(site.Game(game.ID), "9-13", "18x9")

		back := site.Stranger().Dial(topic)
		caughtUp := back.Next()
		if caughtUp.Len("data.moves") != 3 || int64(caughtUp.Int("version")) != game.Version {
			t.Errorf("after reconnecting: %s", caughtUp.Body)
		}
		black.Send(JSON{"type": "offer_draw", "game": game.ID})
		if next := back.Next(); next.Int("version") != caughtUp.Int("version")+1 || next.String("data.draw_offer") != "black" {
			t.Errorf("next came %s", next.Body)
		}
		white.Send(JSON{"type": "resign", "game": game.ID})
		if last := back.Next(); last.String("data.match.winner") != game.Black {
			t.Errorf("last came %s", last.Body)
		}
	})
}

func TestTheLobbyIsToldOfAChangeAtTheInstantOfTheLast(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	player, lobby := site.Register("tester"), site.Stranger().Dial("lobby")
	before := lobby.Next().String("data.changed_at")
	player.Post("/challenges", JSON{}).Want(http.StatusCreated)
	if after := lobby.Next().String("data.changed_at"); after == before {
		t.Errorf("changed_at stays %s", after)
	}
}

func TestAPlayerIsToldOfChallengesGamesAndPresence(t *testing.T) {
	site := apptest.New(t)
	_, one, two := pair(site)
	if site.Stranger().Dial("me").Next().String("error.code") != "unauthenticated" {
		t.Error("a stranger has an agenda")
	}
	watching := one.Dial("presence:" + two.ID)
	if watching.Next().Value("data.online") != false {
		t.Error("online without a socket")
	}
	told := two.Dial("me")
	id := one.Post("/challenges", JSON{"opponent": two.Username}).String("id")
	told.Until(func(m *apptest.Response) bool { return m.String("data.incoming.0.id") == id })
	two.Post("/challenges/"+id+"/accept", nil).OK()
	told.Until(func(m *apptest.Response) bool { return m.Len("data.games") == 1 && m.Len("data.incoming") == 0 })

	if watching.Next().Value("data.online") != true || one.Get("/online").Len("items") != 2 {
		t.Error("not online with a socket")
	}
	_ = told.Conn.CloseNow()
	if watching.Next().Value("data.online") != false || one.Get("/games").Len("items") != 1 {
		t.Error("a disconnection must show, and must not end the game")
	}
}

func TestBadMessagesTouchNoGame(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{})
		move := JSON{"type": "move", "game": game.ID, "ply": 0, "move": "22-18"}
		socket := site.Register("test-other").Dial()
		for frame, code := range map[string]string{
			`garbage`: "bad_message", "\xff\x00": "bad_message", `[]`: "bad_message", `{"type":"fly"}`: "bad_message",
			`{"type":"move","ply":"0"}`: "bad_message", `{"type":"resign","game":"\u0000"}`: "bad_message",
			`{"type":"subscribe","topic":"secrets"}`: "not_found", `{"type":"subscribe","topic":"game:none"}`: "not_found",
			`{"type":"subscribe","topic":"me:` + one.ID + `"}`: "not_found",
			`{"type":"resign","game":"` + game.ID + `"}`:       "not_a_player",
		} {
			if err := socket.Conn.Write(t.Context(), websocket.MessageBinary, []byte(frame)); err != nil {
				t.Fatal(err)
			}
			if answer := socket.Next(); answer.String("error.code") != code {
				t.Errorf("%q: %s", frame, answer.Body)
			}
		}
		stranger := site.Stranger().Dial()
		if stranger.Send(move); stranger.Next().String("error.code") != "unauthenticated" {
			t.Error("a stranger's move was not refused")
		}
		oversized := both.Mover(game).Dial()
		move["id"] = strings.Repeat("x", 5000)
		if oversized.Send(move); oversized.Closed() != websocket.StatusMessageTooBig {
			t.Error("an oversized frame did not close the socket")
		}
		for range 2000 {
			if socket.Conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"unsubscribe"}`)) != nil {
				break
			}
		}
		if status := socket.Closed(); status != websocket.StatusPolicyViolation {
			t.Errorf("a flood ended with %v", status)
		}
		if site.Game(game.ID).Version != game.Version {
			t.Error("the game changed")
		}
	})
}

func TestOnlyThisSitesPagesMayOpenTheSocket(t *testing.T) {
	site := apptest.New(t)
	var statuses []int
	for _, origin := range []string{site.URL, "http://other.example", "null"} {
		//nolint:bodyclose // The library owns the body.
		conn, answer, _ := websocket.Dial(t.Context(), site.URL+"/api/v1/live",
			&websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if statuses = append(statuses, answer.StatusCode); conn != nil {
			_ = conn.CloseNow()
		}
	}
	if !slices.Equal(statuses, []int{101, 403, 403}) {
		t.Errorf("statuses %v", statuses)
	}
}
