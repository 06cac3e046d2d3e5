package web

import (
	"net/http"
	"strconv"

	"github.com/damiera/damiera/internal/computer"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/lobby"
	"github.com/damiera/damiera/tournament/match"
)

// suggestedLevel is where somebody who knows the rules might start.
const suggestedLevel = 3

func init() {
	addRoutes(func(r router) {
		r.get("/computer", showComputer)
		r.post("/computer", signedIn(challengeComputer))
		r.get("/computer/evaluation", showEvaluation)
	})
}

type computerPage struct {
	Levels  []option
	Level   string
	Options match.Options
}

// showComputer takes level, variant and fen in its address, to fill the form in.
func showComputer(v *visit) error {
	page := computerPage{
		Level:   strconv.Itoa(v.form.number("level", suggestedLevel)),
		Options: match.Options{Variant: v.form.text("variant"), FEN: v.form.text("fen")},
	}
	for _, opponent := range computer.Opponents() {
		level := strconv.Itoa(opponent.Level)
		page.Levels = append(page.Levels, option{level, level + " · " + v.t("computer.level."+level)})
	}
	return v.render("computer", page)
}

func challengeComputer(v *visit) error {
	opponents := computer.Opponents()
	level, options := v.form.number("level", suggestedLevel), v.form.matchOptions()
	err := v.form.err
	if err == nil {
		err = fault.CheckRange("level", level, 1, len(opponents))
	}
	if err != nil {
		return v.refuse(err, showComputer)
	}
	request := lobby.ChallengeRequest{Opponent: opponents[level-1].Username, Rules: options}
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
