package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/lobby"
)

type (
	chatLine struct {
		Text string `json:"text" doc:"One line of up to 300 characters."`
	}
	filedReport struct {
		ID string `json:"id"`
	}
)

func chatRoutes(s *server) {
	chat := func(at, id, summary string, status int) route {
		return route{at: at, id: id, tag: "Chat", summary: summary, scope: auth.ScopeChat, status: status}
	}
	handleAct(s, chat("GET /matches/{id}/chat", "getChat", "Read the chat of your match", 0), s.Lobby.Chat)
	handle(s, chat("POST /matches/{id}/chat", "say", "Write to your opponent", http.StatusCreated),
		func(c *call, in *idWithBody[chatLine]) (*lobby.Chat, error) {
			return s.Lobby.Say(c, c.actor, in.ID, in.Body.Text)
		})
	handle(s, chat("PUT /matches/{id}/chat/mute", "muteChat", "Hide your opponent's lines", 0),
		func(c *call, in *byID) (*lobby.Chat, error) { return s.Lobby.MuteChat(c, c.actor, in.ID, true) })
	handle(s, chat("DELETE /matches/{id}/chat/mute", "unmuteChat", "Show your opponent's lines", 0),
		func(c *call, in *byID) (*lobby.Chat, error) { return s.Lobby.MuteChat(c, c.actor, in.ID, false) })

	handle(s, chat("GET /me/blocks", "listBlocks", "List the players you block", 0),
		func(c *call, page *paging.Request) (paging.List[players.Card], error) {
			return pageOf[players.Card](*page)(s.Lobby.Blocked(c, c.actor))
		})
	handleEmpty(s, chat("PUT /me/blocks/{username}", "block", "Block a player", 0),
		func(c *call, in *byUsername) error { return s.Lobby.Block(c, c.actor, in.Username, true) })
	handleEmpty(s, chat("DELETE /me/blocks/{username}", "unblock", "Unblock a player", 0),
		func(c *call, in *byUsername) error { return s.Lobby.Block(c, c.actor, in.Username, false) })
	handle(s, chat("POST /reports", "report", "Report a player to the administrators", http.StatusCreated),
		func(c *call, in *withBody[lobby.ReportRequest]) (filedReport, error) {
			id, err := s.Lobby.ReportPlayer(c, c.actor, in.Body)
			return filedReport{ID: id}, err
		})
}
