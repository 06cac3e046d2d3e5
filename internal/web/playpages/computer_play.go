package playpages

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

// suggestedLevel is where somebody who knows the rules might start.
const suggestedLevel = 3

type computerPage struct {
	Levels  []ui.Option
	Level   string
	Options match.Options
}

// showComputer takes the fields of its form in its address, to fill it in.
func showComputer(v *ui.Visit) error {
	page := computerPage{
		Level:   strconv.Itoa(v.Form.Number("level", suggestedLevel)),
		Options: ReadMatchOptions(v.Form),
	}
	for _, opponent := range computer.Opponents() {
		level := strconv.Itoa(opponent.Level)
		page.Levels = append(page.Levels, ui.Option{Value: level, Label: level + " · " + v.T("computer.level."+level)})
	}
	return v.Render("computer", page)
}

// filledIn is the address of the posted form with all its choices.
func filledIn(v *ui.Visit) string {
	choices := url.Values{}
	for name, values := range v.Form.Values {
		if !strings.HasPrefix(name, "_") && v.Form.Text(name) != "" {
			choices[name] = values
		}
	}
	return "/computer?" + choices.Encode()
}

func challengeComputer(v *ui.Visit) error {
	if may, err := v.MayVisit(); err != nil {
		return err
	} else if !may {
		return v.Redirect(ui.LoginPath(filledIn(v)))
	}
	opponents := computer.Opponents()
	level, options := v.Form.Number("level", suggestedLevel), ReadMatchOptions(v.Form)
	err := v.Form.Err
	if err == nil {
		err = fault.CheckRange("level", level, 1, len(opponents))
	}
	if err != nil {
		return v.Refuse(err, showComputer)
	}
	request := lobby.ChallengeRequest{Opponent: opponents[level-1].Username, Rules: options, Colour: v.Form.Text("colour")}
	return offerAsAnyone(v, request, showComputer)
}

// showEvaluation answers the free board's script.
func showEvaluation(v *ui.Visit) error {
	judgement, err := v.App.Computer.Evaluate(v.Ctx, v.Viewer, computer.EvaluationRequest{
		Variant: v.Form.Text("variant"), FEN: v.Form.Text("fen"), Effort: v.Form.Text("effort"),
	})
	if err != nil {
		return err
	}
	return v.JSON(http.StatusOK, map[string]any{
		"score": scoreText(v, *judgement), "verdict": verdictText(v, *judgement),
		"expected": judgement.Expected, "line": judgement.Line, "depth": judgement.Depth,
	})
}
