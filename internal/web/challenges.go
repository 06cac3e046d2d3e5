package web

import (
	"cmp"
	"html/template"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/tournament/match"
)

func init() {
	addRoutes(func(r router) {
		r.get("/challenges", signedIn(showAgenda))
		r.get("/challenges/new", signedIn(showChallengeForm))
		r.post("/challenges/new", signedIn(createChallenge))
		r.get("/challenges/:id", showChallenge)
		r.post("/challenges/:id/accept", signedIn(acceptChallenge))
		r.post("/challenges/:id/decline", signedIn(declineChallenge))
		r.post("/challenges/:id/cancel", signedIn(cancelChallenge))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{"noticeText": v.noticeText, "challengeText": v.challengeText}
	})
}

// challengePath is a challenge's page or, once it is accepted, its board.
func challengePath(c *lobby.Challenge) string {
	if c.MatchID != nil {
		return "/matches/" + *c.MatchID + "/board"
	}
	return "/challenges/" + c.ID
}

// challengeText is rulesText with the side that the challenger has chosen.
func (v *visit) challengeText(c *lobby.Challenge) string {
	if c.Colour == "" {
		return v.rulesText(c.Rules)
	}
	return v.rulesText(c.Rules) + " · " + v.t("challenge.plays."+c.Colour, "Name", c.ChallengerPlayer.Name)
}

func (v *visit) noticeText(notice lobby.Notice) string {
	var args []any
	for name, value := range notice.Args {
		args = append(args, name, value)
	}
	return v.t("notice."+notice.Code, args...)
}

func showAgenda(v *visit) error {
	agenda, err := v.app.Lobby.Agenda(v.ctx, v.viewer)
	if err != nil {
		return err
	}
	return v.render("challenges", agenda)
}

func showChallengeForm(v *visit) error {
	opponent, audience := v.QueryParam("opponent"), cmp.Or(v.QueryParam("to"), "anyone")
	if opponent != "" {
		audience = "player"
	}
	options := match.Options{
		Variant: v.QueryParam("variant"), FEN: v.QueryParam("fen"),
		Clock: &match.Clock{InitialSeconds: 600, IncrementSeconds: 5},
	}
	return v.render("challenge_new", map[string]any{"Opponent": opponent, "Audience": audience, "Options": options})
}

func createChallenge(v *visit) error {
	audience := v.form.text("to")
	request := lobby.ChallengeRequest{Rules: v.form.matchOptions(), Colour: v.form.text("colour"), Unlisted: audience == "link"}
	v.form.reject(fault.CheckChoice("to", audience, "anyone", "player", "link"))
	if audience == "player" {
		if request.Opponent = v.form.text("opponent"); request.Opponent == "" {
			v.form.reject(fault.Invalid("opponent", "required"))
		}
	}
	if v.form.err != nil {
		return v.refuse(v.form.err, showChallengeForm)
	}
	challenge, err := v.app.Lobby.CreateChallenge(v.ctx, v.viewer, request)
	if err != nil {
		return v.refuse(err, showChallengeForm)
	}
	return v.redirect(challengePath(challenge))
}

type challengePage struct {
	*lobby.Challenge
	// Mine and ForMe say whether the viewer made it, or is the one it names.
	Mine, ForMe bool
}

func showChallenge(v *visit) error {
	challenge, err := v.app.Lobby.Challenge(v.ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := challengePage{
		Challenge: challenge,
		Mine:      challenge.ChallengerPlayer.ID == v.viewer.PlayerID,
		ForMe:     challenge.OpponentPlayer != nil && challenge.OpponentPlayer.ID == v.viewer.PlayerID,
	}
	if challenge.MatchID != nil && (page.Mine || page.ForMe) {
		return v.redirect(challengePath(challenge))
	}
	if !v.scripted() {
		if err := v.app.Lobby.KeepWaiting(v.ctx, v.viewer, challenge); err != nil {
			return err
		}
	}
	return v.render("challenge", page)
}

func acceptChallenge(v *visit) error {
	challenge, err := v.app.Lobby.Accept(v.ctx, v.viewer, v.Param("id"))
	if err != nil {
		return v.refuse(err, showChallenge)
	}
	return v.redirect(challengePath(challenge))
}

func declineChallenge(v *visit) error {
	if _, err := v.app.Lobby.Decline(v.ctx, v.viewer, v.Param("id")); err != nil {
		return v.refuse(err, showChallenge)
	}
	return v.done(v.afterChallenge(), "challenge.you_declined")
}

func cancelChallenge(v *visit) error {
	if _, err := v.app.Lobby.Cancel(v.ctx, v.viewer, v.Param("id")); err != nil {
		return v.refuse(err, showChallenge)
	}
	return v.done(v.afterChallenge(), "challenge.you_cancelled")
}

// afterChallenge stays on a list, but leaves the page of a challenge that is closed.
func (v *visit) afterChallenge() string {
	if v.here() == "/challenges/"+v.Param("id") {
		return "/play"
	}
	return v.here()
}
