package playpages

import (
	"cmp"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

// firstLevel answers the home page's board: it plays sensibly, and a beginner can beat it.
const firstLevel = 2

// opening is what the home page's board starts from.
type opening struct {
	FEN, Turn string
	Moves     []play.Effect
}

func firstMoves() opening {
	start := engine.DefaultVariant.Start()
	return opening{FEN: start.FEN(), Turn: start.Turn().String(), Moves: play.LegalEffects(start)}
}

// playFirstMove starts an untimed game against the computer with the move made on the home page.
func playFirstMove(v *ui.Visit) error {
	start := engine.DefaultVariant.Start()
	move, err := start.ParseMove(v.Form.Text("move"))
	if err != nil {
		return v.Refuse(play.Refusal("move", err), showHome)
	}
	return ui.Visiting(func(v *ui.Visit) error {
		challenge, err := v.App.Lobby.CreateChallenge(v.Ctx, v.Viewer, lobby.ChallengeRequest{
			Opponent: computer.Opponents()[firstLevel-1].Username, Colour: start.Turn().String(), Rules: match.Options{MaxGames: new(1)},
		})
		if err != nil {
			return v.Refuse(err, showHome)
		}
		m, err := v.App.Play.Match(v.Ctx, *challenge.MatchID)
		if err != nil {
			return err
		}
		if _, err := v.App.Play.Move(v.Ctx, v.Viewer, m.Games[0], play.MoveRequest{Move: move.String()}); err != nil {
			return err
		}
		return v.Redirect("/games/" + m.Games[0])
	})(v)
}

// offerAsAnyone makes a challenge, and its author a visitor if need be, but not for rules that would be refused.
func offerAsAnyone(v *ui.Visit, request lobby.ChallengeRequest, form ui.Handler) error {
	if _, err := play.ResolveRules(request.Rules); err != nil {
		return v.Refuse(err, form)
	}
	return ui.Visiting(func(v *ui.Visit) error {
		challenge, err := v.App.Lobby.CreateChallenge(v.Ctx, v.Viewer, request)
		if err != nil {
			return v.Refuse(err, form)
		}
		return v.Redirect(challengePath(challenge))
	})(v)
}

// showInvitationForm is the form of a challenge, cut down to what a visitor may offer.
func showInvitationForm(v *ui.Visit) error {
	if may, err := v.MayVisit(); err != nil || !may {
		return cmp.Or[error](err, fault.Unauthenticated("unauthenticated"))
	}
	return v.Render("invitation_new", nil)
}

func invite(v *ui.Visit) error {
	request := lobby.ChallengeRequest{Rules: ReadMatchOptions(v.Form), Colour: v.Form.Text("colour"), Unlisted: true}
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showInvitationForm)
	}
	return offerAsAnyone(v, request, showInvitationForm)
}

// acceptAsAnyone makes a visitor only of a stranger who could accept the challenge as one.
func acceptAsAnyone(v *ui.Visit) error {
	if !v.Viewer.Known() {
		challenge, err := v.App.Lobby.Challenge(v.Ctx, v.Param("id"))
		switch {
		case err != nil:
			return err
		case challenge.Status != "pending":
			return v.Refuse(fault.Conflict("challenge_closed"), showChallenge)
		case !challenge.OpenToVisitors():
			return fault.Unauthenticated("unauthenticated")
		}
	}
	return ui.Visiting(acceptChallenge)(v)
}
