package playpages

import (
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/web/ui"
)

type analysisPage struct {
	*computer.Analysis
	Steps []analysisStep
	// Rows is the steps after the start, a move of each side to a row.
	Rows    [][]analysisStep
	Marked  []analysisStep
	Current analysisStep
	// Marks counts each side's marks.
	Marks map[string]map[string]int
	Graph analysisGraph
}

// analysisStep is a position, with the move that led to it.
type analysisStep struct {
	Ply                 int
	FEN, Score, Verdict string
	Expected            float64
	Line                analysisLine

	Number           int
	Side, Move       string
	Effect           play.Effect
	Mark, MarkSymbol string
	Better           analysisLine
}

// analysisLine is a line of play, which the free board can go through.
type analysisLine struct {
	FEN     string
	Moves   []string
	Address string
}

var markSymbols = map[string]string{"inaccuracy": "?!", "mistake": "?", "blunder": "??"}

func requestAnalysis(v *ui.Visit) error {
	if _, err := v.App.Computer.RequestAnalysis(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showAnalysis)
	}
	return v.Redirect("/games/" + url.PathEscape(v.Param("id")) + "/analysis")
}

func showAnalysis(v *ui.Visit) error {
	analysis, err := v.App.Computer.Analysis(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := analysisPage{Analysis: analysis, Marks: map[string]map[string]int{"white": {}, "black": {}}}
	for ply := range analysis.Positions {
		step := newAnalysisStep(v, analysis, ply)
		if ply > 0 {
			if step.Effect, err = effectIn(analysis.Variant, page.Steps[ply-1].FEN, step.Move); err != nil {
				return err
			}
		}
		page.Steps = append(page.Steps, step)
		if ply%2 == 1 {
			page.Rows = append(page.Rows, nil)
		}
		if ply > 0 {
			page.Rows[len(page.Rows)-1] = append(page.Rows[len(page.Rows)-1], step)
		}
		if step.Mark != "" {
			page.Marks[step.Side][step.Mark]++
			page.Marked = append(page.Marked, step)
		}
	}
	if len(page.Steps) > 0 {
		page.Current = page.Steps[min(max(v.Form.Number("ply", 0), 0), len(page.Steps)-1)]
		page.Graph = newAnalysisGraph(page.Steps)
	}
	return v.Render("analysis", page)
}

func newAnalysisStep(v *ui.Visit, analysis *computer.Analysis, ply int) analysisStep {
	here := analysis.Positions[ply].Judgement
	step := analysisStep{
		Ply: ply, FEN: here.FEN, Score: scoreText(v, here), Verdict: verdictText(v, here), Expected: here.Expected,
		Line: newAnalysisLine(analysis.Variant, here),
	}
	if ply == 0 {
		return step
	}
	before := analysis.Positions[ply-1]
	step.Number, step.Side, step.Move = (ply+1)/2, engine.White.String(), *before.Move
	if strings.HasPrefix(before.FEN, "B") {
		step.Side = engine.Black.String()
	}
	if before.Mark != nil {
		step.Mark, step.MarkSymbol = *before.Mark, markSymbols[*before.Mark]
		step.Better = newAnalysisLine(analysis.Variant, before.Judgement)
	}
	return step
}

func newAnalysisLine(variant string, j computer.Judgement) analysisLine {
	query := url.Values{"variant": {variant}, "fen": {j.FEN}, "moves": {strings.Join(j.Line, ",")}}
	return analysisLine{FEN: j.FEN, Moves: j.Line, Address: "/board?" + query.Encode()}
}

// scoreText is White's advantage with its sign, or only the sign of a forced win.
func scoreText(v *ui.Visit, j computer.Judgement) string {
	switch {
	case j.Winner != nil && j.Score > 0:
		return "+∞"
	case j.Winner != nil:
		return "−∞"
	case j.Score == 0:
		return "0"
	}
	return v.Lang.Decimal(strings.Replace(fmt.Sprintf("%+.2f", j.Score), "-", "−", 1))
}

// verdictText says in words who stands better.
func verdictText(v *ui.Visit, j computer.Judgement) string {
	leader := engine.White.String()
	if j.Score < 0 {
		leader = engine.Black.String()
	}
	side := v.T("board.side." + leader)
	switch lead := math.Abs(j.Expected - 0.5); {
	case j.Winner != nil && j.WinIn == 0:
		return v.T("computer.verdict.won", "Side", side)
	case j.Winner != nil:
		return v.T("computer.verdict.wins_in", "Side", side, "Count", (j.WinIn+1)/2)
	case len(j.Line) == 0:
		return v.T("computer.verdict.drawn")
	case lead >= 0.35:
		return v.T("computer.verdict.winning", "Side", side)
	case lead >= 0.2:
		return v.T("computer.verdict.better", "Side", side)
	case lead >= 0.08:
		return v.T("computer.verdict.slightly_better", "Side", side)
	}
	return v.T("computer.verdict.level")
}
