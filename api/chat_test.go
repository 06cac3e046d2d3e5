package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestChatIsBetweenTheTwoPlayers(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		matchID := one.Challenge(two, JSON{}).MatchID
		chat, other := "/matches/"+matchID+"/chat", site.Register("test-other")
		other.Get(chat).Refused(403, "not_a_player")
		other.Post(chat, JSON{"text": "hello"}).Refused(403, "not_a_player")
		if other.Dial("chat:"+matchID).Next().String("error.code") != "not_a_player" {
			t.Error("a spectator could subscribe to the chat")
		}
		one.Post(chat, JSON{"text": strings.Repeat("x", 301)}).Refused(422, "too_long")

		reading := two.Dial("chat:" + matchID)
		one.Post(chat, JSON{"text": "<b>in bocca al lupo</b>"}).Want(http.StatusCreated)
		reading.Until(func(m *apptest.Response) bool { return m.String("data.messages.0.text") == "<b>in bocca al lupo</b>" })

		if two.Do(http.MethodPut, chat+"/mute", nil).OK().Len("messages") != 0 || one.Get(chat).Len("messages") != 1 {
			t.Error("a mute must hide the opponent's lines from the muter alone")
		}
		if two.Do(http.MethodDelete, chat+"/mute", nil).OK().Len("messages") != 1 {
			t.Error("the lines did not come back")
		}
		two.Post("/reports", JSON{"player": one.Username, "match_id": matchID, "text": "Rude."}).Want(http.StatusCreated)
		other.Post("/reports", JSON{"player": one.Username, "match_id": matchID, "text": "Rude."}).Refused(403, "not_a_player")
	})
}

func TestABlockStopsChatChallengesAndQuickPairing(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		chat := "/matches/" + one.Challenge(two, JSON{}).MatchID + "/chat"
		one.Post("/challenges", JSON{"opponent": two.Username}).Want(http.StatusCreated)
		open := one.Post("/challenges", nil).String("id")
		two.Do(http.MethodPut, "/me/blocks/test-one", nil).Want(http.StatusNoContent)

		one.Post(chat, JSON{"text": "hello"}).Refused(403, "chat_blocked")
		one.Post("/challenges", JSON{"opponent": two.Username}).Refused(403, "cannot_play_them")
		two.Post("/challenges/"+open+"/accept", nil).Refused(403, "cannot_play_them")
		one.Post("/quick-pairings", nil).Want(http.StatusCreated)
		if two.Post("/quick-pairings", nil).String("status") != "pending" || two.Get("/challenges").Len("items") != 0 ||
			two.Get("/me/agenda").Len("incoming") != 0 || two.Get("/me/blocks").Len("items") != 1 {
			t.Error("the block is not in force everywhere")
		}
		two.Do(http.MethodDelete, "/me/blocks/test-one", nil).Want(http.StatusNoContent)
		one.Post(chat, JSON{"text": "hello"}).Want(http.StatusCreated)
	})
}
