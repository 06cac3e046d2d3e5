package playpages

import (
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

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

func readMatchPage(v *ui.Visit, id string, games paging.Request) (page matchPage, err error) {
	page.now = v.Now()
	if page.Match, err = v.App.Play.Match(v.Ctx, id); err != nil {
		return page, err
	}
	if page.Played, err = v.App.Play.MatchGames(v.Ctx, id, games); err != nil {
		return page, err
	}
	for i, player := range page.Participants {
		if player.ID == v.Viewer.PlayerID && len(page.Participants) == 2 {
			page.Opponent = &page.Participants[1-i]
		}
	}
	if page.RematchID != nil {
		if page.Rematch, err = v.App.Lobby.Challenge(v.Ctx, *page.RematchID); err != nil {
			return page, err
		}
	}
	if page.Opponent == nil {
		return page, nil
	}
	if page.Stoppable() && len(page.Games) != page.Rules.MaxGames {
		if page.Stopping, err = v.App.Play.Game(v.Ctx, *page.CurrentGame); err != nil {
			return page, err
		}
	}
	if page.Opponent.Kind == "account" && v.Viewer.SignedIn() {
		if page.Chat, err = v.App.Lobby.Chat(v.Ctx, v.Viewer, id); fault.Is(err, "no_chat_with_pupils") {
			return page, nil
		}
	}
	return page, err
}

// ShowMatch is the page of the match that the address names.
func ShowMatch(v *ui.Visit) error {
	page, err := readMatchPage(v, v.Param("id"), v.Paging(paging.MaxLimit))
	if err != nil {
		return err
	}
	// Teams play no games: an encounter, or a board that one left empty, is shown with all the boards.
	if slices.ContainsFunc(page.Participants, func(player players.Card) bool { return player.Kind == storage.Team }) {
		return v.Redirect(events.EncounterPath(*page.TournamentID, page.ID))
	}
	return v.Render("match", page)
}

// goToBoard leads to the game that a match is playing, or else to the match.
func goToBoard(v *ui.Visit) error {
	m, err := v.App.Play.Match(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	if m.CurrentGame == nil {
		return v.Redirect("/matches/" + m.ID)
	}
	return v.Redirect("/games/" + *m.CurrentGame)
}

// inMatch runs a player's act, and returns to the page that asked for it: the match's or a game's.
func inMatch(act func(v *ui.Visit, matchID string) error) ui.Handler {
	return ui.Known(func(v *ui.Visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.Refuse(err, ShowMatch)
		}
		return v.Redirect(v.HereOr("/matches/" + v.Param("id")))
	})
}

// aboutStopping is inMatch for the offers to stop, which name the game in play.
func aboutStopping(act func(v *ui.Visit, gameID string) (*play.Game, error)) ui.Handler {
	return ui.Known(func(v *ui.Visit) error {
		if _, err := act(v, v.Param("id")); err != nil {
			return v.Refuse(err, showGame)
		}
		return v.Redirect(v.HereOr("/games/" + v.Param("id")))
	})
}

func offerStop(v *ui.Visit, gameID string) (*play.Game, error) {
	return v.App.Play.OfferStop(v.Ctx, v.Viewer, gameID)
}

func answerStop(v *ui.Visit, gameID string) (*play.Game, error) {
	return v.App.Play.AnswerStop(v.Ctx, v.Viewer, gameID, v.Form.Checked("accept"))
}

func readyForMatch(v *ui.Visit, id string) error {
	_, err := v.App.Play.ReadyForMatch(v.Ctx, v.Viewer, id, v.Form.Checked("ready"))
	return err
}

func resignMatch(v *ui.Visit, id string) error {
	_, err := v.App.Play.ResignMatch(v.Ctx, v.Viewer, id)
	return err
}

func say(v *ui.Visit, id string) error {
	_, err := v.App.Lobby.Say(v.Ctx, v.Viewer, id, v.Form.Text("text"))
	return err
}

func muteChat(v *ui.Visit, id string) error {
	_, err := v.App.Lobby.MuteChat(v.Ctx, v.Viewer, id, v.Form.Checked("muted"))
	return err
}

func rematch(v *ui.Visit) error {
	challenge, err := v.App.Lobby.Rematch(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return v.Refuse(err, ShowMatch)
	}
	if challenge.MatchID != nil {
		return v.Redirect(challengePath(challenge))
	}
	return v.Redirect(v.HereOr(challengePath(challenge)))
}
