package web

import (
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
)

func init() {
	addRoutes(func(r router) {
		r.get("/matches/:id", showMatch)
		r.get("/matches/:id/board", goToBoard)
		r.post("/matches/:id/ready", inMatch(readyForMatch))
		r.post("/matches/:id/resign", inMatch(resignMatch))
		r.post("/matches/:id/chat", inMatch(say))
		r.post("/matches/:id/mute", inMatch(muteChat))
		r.post("/matches/:id/rematch", signedIn(rematch))
		r.post("/games/:id/stop", aboutStopping(offerStop))
		r.post("/games/:id/stop/answer", aboutStopping(answerStop))
	})
}

// matchPage is a match as the viewer sees it, on its own page and beside the board.
type matchPage struct {
	*play.Match
	Played  paging.List[play.GameSummary]
	now     time.Time
	Rematch *lobby.Challenge
	// The rest is set only for one of its two players.
	Opponent *players.Card
	Chat     *lobby.Chat
	// Stopping is the game in play, if the players may agree to stop the match and a draw would not do that.
	Stopping *play.Game
}

// Deserted reports whether the match ended on its score, at a game to which neither player came.
func (p matchPage) Deserted() bool {
	counted := p.Draws
	for _, wins := range p.Wins {
		counted += wins
	}
	return p.Reason != nil && *p.Reason == play.ByAbandonment && counted < len(p.Games)
}

// WinnerCard is the player who took the match, if one did.
func (p matchPage) WinnerCard() *players.Card {
	for _, player := range p.Participants {
		if p.Winner != nil && player.Username == *p.Winner {
			return &player
		}
	}
	return nil
}

// IsReady reports whether a player's Ready for a scheduled match still holds.
func (p matchPage) IsReady(username string) bool { return p.ReadyUntil[username].After(p.now) }

func (v *visit) matchPage(id string, games paging.Request) (page matchPage, err error) {
	page.now = v.now()
	if page.Match, err = v.app.Play.Match(v.ctx, id); err != nil {
		return page, err
	}
	if page.Played, err = v.app.Play.MatchGames(v.ctx, id, games); err != nil {
		return page, err
	}
	for i, player := range page.Participants {
		if player.ID == v.viewer.PlayerID && len(page.Participants) == 2 {
			page.Opponent = &page.Participants[1-i]
		}
	}
	if page.RematchID != nil {
		if page.Rematch, err = v.app.Lobby.Challenge(v.ctx, *page.RematchID); err != nil {
			return page, err
		}
	}
	if page.Opponent == nil {
		return page, nil
	}
	if page.Stoppable() && len(page.Games) != page.Rules.MaxGames {
		if page.Stopping, err = v.app.Play.Game(v.ctx, *page.CurrentGame); err != nil {
			return page, err
		}
	}
	if page.Opponent.Kind == "account" {
		page.Chat, err = v.app.Lobby.Chat(v.ctx, v.viewer, id)
	}
	return page, err
}

func showMatch(v *visit) error {
	page, err := v.matchPage(v.Param("id"), v.page(paging.MaxLimit))
	if err != nil {
		return err
	}
	return v.render("match", page)
}

// goToBoard leads to the game that a match is playing, or else to the match.
func goToBoard(v *visit) error {
	m, err := v.app.Play.Match(v.ctx, v.Param("id"))
	if err != nil {
		return err
	}
	if m.CurrentGame == nil {
		return v.redirect("/matches/" + m.ID)
	}
	return v.redirect("/games/" + *m.CurrentGame)
}

// inMatch runs a player's act, and returns to the page that asked for it: the match's or a game's.
func inMatch(act func(v *visit, matchID string) error) handler {
	return signedIn(func(v *visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.refuse(err, showMatch)
		}
		return v.redirect(v.hereOr("/matches/" + v.Param("id")))
	})
}

// aboutStopping is inMatch for the offers to stop, which name the game in play.
func aboutStopping(act func(v *visit, gameID string) (*play.Game, error)) handler {
	return signedIn(func(v *visit) error {
		if _, err := act(v, v.Param("id")); err != nil {
			return v.refuse(err, showGame)
		}
		return v.redirect(v.hereOr("/games/" + v.Param("id")))
	})
}

func offerStop(v *visit, gameID string) (*play.Game, error) {
	return v.app.Play.OfferStop(v.ctx, v.viewer, gameID)
}

func answerStop(v *visit, gameID string) (*play.Game, error) {
	return v.app.Play.AnswerStop(v.ctx, v.viewer, gameID, v.form.checked("accept"))
}

func readyForMatch(v *visit, id string) error {
	_, err := v.app.Play.ReadyForMatch(v.ctx, v.viewer, id, v.form.checked("ready"))
	return err
}

func resignMatch(v *visit, id string) error {
	_, err := v.app.Play.ResignMatch(v.ctx, v.viewer, id)
	return err
}

func say(v *visit, id string) error {
	_, err := v.app.Lobby.Say(v.ctx, v.viewer, id, v.form.text("text"))
	return err
}

func muteChat(v *visit, id string) error {
	_, err := v.app.Lobby.MuteChat(v.ctx, v.viewer, id, v.form.checked("muted"))
	return err
}

func rematch(v *visit) error {
	challenge, err := v.app.Lobby.Rematch(v.ctx, v.viewer, v.Param("id"))
	if err != nil {
		return v.refuse(err, showMatch)
	}
	if challenge.MatchID != nil {
		return v.redirect(challengePath(challenge))
	}
	return v.redirect(v.hereOr(challengePath(challenge)))
}
