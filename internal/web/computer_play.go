package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/tournament/match"
)

// suggestedLevel is where somebody who knows the rules might start.
const suggestedLevel = 3

func init() {
	addRoutes(func(r router) {
		r.get("/computer", showComputer)
		r.post("/computer", challengeComputer)
		r.get("/computer/evaluation", showEvaluation)
	})
}

type computerPage struct {
	Levels  []option
	Level   string
	Options match.Options
}

// showComputer takes the fields of its form in its address, to fill it in.
func showComputer(v *visit) error {
	page := computerPage{
		Level:   strconv.Itoa(v.form.number("level", suggestedLevel)),
		Options: v.form.matchOptions(),
	}
	for _, opponent := range computer.Opponents() {
		level := strconv.Itoa(opponent.Level)
		page.Levels = append(page.Levels, option{level, level + " · " + v.t("computer.level."+level)})
	}
	return v.render("computer", page)
}

// filledIn is the address of the posted form with all its choices.
func filledIn(v *visit) string {
	choices := url.Values{}
	for name, values := range v.form.values {
		if !strings.HasPrefix(name, "_") && v.form.text(name) != "" {
			choices[name] = values
		}
	}
	return "/computer?" + choices.Encode()
}

func challengeComputer(v *visit) error {
	if !v.viewer.SignedIn() {
		return v.redirect(loginPath(filledIn(v)))
	}
	opponents := computer.Opponents()
	level, options := v.form.number("level", suggestedLevel), v.form.matchOptions()
	err := v.form.err
	if err == nil {
		err = fault.CheckRange("level", level, 1, len(opponents))
	}
	if err != nil {
		return v.refuse(err, showComputer)
	}
	request := lobby.ChallengeRequest{Opponent: opponents[level-1].Username, Rules: options, Colour: v.form.text("colour")}
	challenge, err := v.app.Lobby.CreateChallenge(v.ctx, v.viewer, request)
	if err != nil {
		return v.refuse(err, showComputer)
	}
	return v.redirect("/challenges/" + challenge.ID)
}

// showEvaluation answers the free board's script.
func showEvaluation(v *visit) error {
	judgement, err := v.app.Computer.Evaluate(v.ctx, v.viewer, computer.EvaluationRequest{
		Variant: v.form.text("variant"), FEN: v.form.text("fen"), Effort: v.form.text("effort"),
	})
	if err != nil {
		return err
	}
	return v.JSON(http.StatusOK, map[string]any{
		"score": v.scoreText(*judgement), "verdict": v.verdictText(*judgement),
		"expected": judgement.Expected, "line": judgement.Line, "depth": judgement.Depth,
	})
}
