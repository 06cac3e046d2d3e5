package playpages

import (
	"cmp"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

// challengePath is a challenge's page or, once it is accepted, its board.
func challengePath(c *lobby.Challenge) string {
	if c.MatchID != nil {
		return "/matches/" + *c.MatchID + "/board"
	}
	return "/challenges/" + c.ID
}

// challengeText is rulesText with the side that the challenger has chosen, and what they require.
func challengeText(v *ui.Visit, c *lobby.Challenge) string {
	text := rulesText(v, c.Rules)
	if c.Colour != "" {
		text += " · " + v.T("challenge.plays."+c.Colour, "Name", c.ChallengerPlayer.Name)
	}
	if !c.Requirements.IsZero() {
		text += " · " + requirementsText(v, c.Requirements)
	}
	return text
}

func noticeText(v *ui.Visit, notice lobby.Notice) string {
	var args []any
	for name, value := range notice.Args {
		args = append(args, name, value)
	}
	return v.T("notice."+notice.Code, args...)
}

func showAgenda(v *ui.Visit) error {
	agenda, err := v.App.Lobby.Agenda(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	return v.Render("challenges", agenda)
}

func showChallengeForm(v *ui.Visit) error {
	opponent, audience := v.QueryParam("opponent"), cmp.Or(v.QueryParam("to"), "anyone")
	if opponent != "" {
		audience = "player"
	}
	options := match.Options{
		Variant: v.QueryParam("variant"), FEN: v.QueryParam("fen"),
		Clock: &match.Clock{InitialSeconds: 600, IncrementSeconds: 5},
	}
	return v.Render("challenge_new", map[string]any{"Opponent": opponent, "Audience": audience, "Options": options})
}

func createChallenge(v *ui.Visit) error {
	audience := v.Form.Text("to")
	request := lobby.ChallengeRequest{Rules: ReadMatchOptions(v.Form), Colour: v.Form.Text("colour"), Unlisted: audience == "link"}
	v.Form.Reject(fault.CheckChoice("to", audience, "anyone", "player", "link"))
	if audience == "player" {
		if request.Opponent = v.Form.Text("opponent"); request.Opponent == "" {
			v.Form.Reject(fault.Invalid("opponent", "required"))
		}
	} else {
		request.Requirements = ReadRequirements(v.Form)
	}
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showChallengeForm)
	}
	challenge, err := v.App.Lobby.CreateChallenge(v.Ctx, v.Viewer, request)
	if err != nil {
		return v.Refuse(err, showChallengeForm)
	}
	return v.Redirect(challengePath(challenge))
}

type challengePage struct {
	*lobby.Challenge
	// Mine and ForMe say whether the viewer made it, or is the one it names.
	Mine, ForMe bool
	// Unmet is the requirement that keeps the viewer from accepting it.
	Unmet *fault.Error
}

func showChallenge(v *ui.Visit) error {
	challenge, err := v.App.Lobby.Challenge(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := challengePage{
		Challenge: challenge,
		Mine:      challenge.ChallengerPlayer.ID == v.Viewer.PlayerID,
		ForMe:     challenge.OpponentPlayer != nil && challenge.OpponentPlayer.ID == v.Viewer.PlayerID,
	}
	if challenge.MatchID != nil && (page.Mine || page.ForMe) {
		return v.Redirect(challengePath(challenge))
	}
	if page.Unmet, err = v.App.Lobby.Unmet(v.Ctx, v.Viewer, challenge); err != nil {
		return err
	}
	if !v.Scripted() {
		if err := v.App.Lobby.KeepWaiting(v.Ctx, v.Viewer, challenge); err != nil {
			return err
		}
	}
	return v.Render("challenge", page)
}

func acceptChallenge(v *ui.Visit) error {
	challenge, err := v.App.Lobby.Accept(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return v.Refuse(err, showChallenge)
	}
	return v.Redirect(challengePath(challenge))
}

func declineChallenge(v *ui.Visit) error {
	if _, err := v.App.Lobby.Decline(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showChallenge)
	}
	return v.Done(afterChallenge(v), "challenge.you_declined")
}

func cancelChallenge(v *ui.Visit) error {
	if _, err := v.App.Lobby.Cancel(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showChallenge)
	}
	return v.Done(afterChallenge(v), "challenge.you_cancelled")
}

// afterChallenge stays on a list, but leaves the page of a challenge that is closed.
func afterChallenge(v *ui.Visit) string {
	if v.Here() == "/challenges/"+v.Param("id") {
		return "/play"
	}
	return v.Here()
}
