package puzzlepages

import (
	"net/url"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/web/ui"
)

type retryPage struct {
	*computer.Analysis
	Board exercise
	// Mistake is at Ply, and is the Number-th of Count. NextPly is 0 after the last.
	Mistake                     computer.AnalysedPosition
	Ply, Number, Count, NextPly int
	// Verdict is nil until a move is tried.
	Verdict *computer.Retry
	Shown   bool
}

// retrySide is a side that made a mistake, the first of which is at Ply.
type retrySide struct {
	Side string
	Ply  int
	Own  bool
}

// sidesToRetry offers a player their own side, and anyone else both.
func sidesToRetry(v *ui.Visit, analysis *computer.Analysis) (sides []retrySide) {
	playerIDs := [...]string{engine.White: analysis.WhiteID, engine.Black: analysis.BlackID}
	for _, side := range []engine.Color{engine.White, engine.Black} {
		if plies := analysis.Mistakes(side); len(plies) > 0 && playerIDs[side.Opponent()] != v.Viewer.PlayerID {
			sides = append(sides, retrySide{side.String(), plies[0], playerIDs[side] == v.Viewer.PlayerID})
		}
	}
	return sides
}

func showRetry(v *ui.Visit) error {
	analysis, err := v.App.Computer.Analysis(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := retryPage{Analysis: analysis, Ply: v.Form.Number("ply", -1), Shown: v.Form.Checked("show")}
	board, err := analysis.BeforeMistake(page.Ply)
	if fault.Is(err, "not_a_mistake") {
		return v.Redirect("/games/" + url.PathEscape(analysis.GameID) + "/analysis")
	} else if err != nil {
		return err
	}
	position := board.Position()
	plies := analysis.Mistakes(position.Turn())
	page.Mistake, page.Number, page.Count = analysis.Positions[page.Ply], slices.Index(plies, page.Ply)+1, len(plies)
	if page.Number < page.Count {
		page.NextPly = plies[page.Number]
	}
	answer, err := page.judge(v)
	if err != nil {
		return v.Refuse(err, showRetry)
	}
	var played []engine.Move
	if answer != "" {
		move, err := position.ParseMove(answer)
		if err != nil {
			return play.Refusal("move", err)
		}
		played = append(played, move)
	}
	page.Board = newExercise(position, played, answer == "")
	return v.Render("retry", page)
}

// judge returns the move that ends the exercise, if the request has one or asks for it.
func (page *retryPage) judge(v *ui.Visit) (answer string, err error) {
	move := v.Form.Text("move")
	if page.Shown {
		return page.Mistake.Line[0], nil
	}
	if move == "" || v.Refusal != nil {
		return "", nil
	}
	page.Verdict, err = v.App.Computer.Retry(v.Ctx, v.Viewer, page.GameID, computer.RetryRequest{Ply: page.Ply, Move: move})
	if err != nil || !page.Verdict.Good {
		return "", err
	}
	return page.Verdict.Move, nil
}
