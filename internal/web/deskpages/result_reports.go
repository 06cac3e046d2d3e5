package deskpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// reportedBoard is a board with the results sent for it. More than one are a conflict.
type reportedBoard struct {
	events.Pairing
	Reports []boardreports.ResultReport
}

// deskReports are the players' reports as the desk shows them.
type deskReports struct {
	Boards []reportedBoard
	// Undisputed are the ids that "confirm all" sends, and Mark differs whenever they do.
	Undisputed []string
	Mark       string
	Disputed   int
}

func (page *deskPage) readReports(v *ui.Visit) error {
	reports, err := v.App.Events.BoardReports.ListIn(v.Ctx, page.Snapshot)
	shown, places := &page.Reports, map[string]int{}
	page.reported = map[string][]boardreports.ReportedResult{}
	for _, report := range reports {
		matchID := report.Pairing.MatchID
		if _, listed := places[matchID]; !listed {
			places[matchID] = len(shown.Boards)
			shown.Boards = append(shown.Boards, reportedBoard{Pairing: report.Pairing})
			if report.Conflicting {
				shown.Disputed++
			} else if len(shown.Undisputed) < boardreports.MaxConfirmed {
				shown.Undisputed = append(shown.Undisputed, report.ID)
			}
		}
		board := &shown.Boards[places[matchID]]
		board.Reports = append(board.Reports, report)
		page.reported[matchID] = append(page.reported[matchID], report.Result)
	}
	shown.Mark = events.MarkOf(shown.Undisputed)
	return err
}

func playedResult(r boardreports.ReportedResult) tournament.Result {
	return tournament.Result{Outcome: r.Outcome, FirstGames: r.FirstGames, SecondGames: r.SecondGames, DrawnGames: r.DrawnGames}
}

func reportText(v *ui.Visit, p events.Pairing, r boardreports.ReportedResult) string {
	return eventpages.ResultText(v, withResult(p, playedResult(r)))
}

// ReportOptions are results of a board in words, with the values that ReadResult reads.
func ReportOptions(v *ui.Visit, p events.Pairing, results ...boardreports.ReportedResult) (options []ui.Option) {
	for _, r := range results {
		options = append(options, ui.Option{Value: resultValue(playedResult(r)), Label: reportText(v, p, r)})
	}
	return options
}

// confirmReports takes the reports that the page showed as undisputed.
func confirmReports(v *ui.Visit, e eventpages.EventPage) error {
	done, err := v.App.Events.BoardReports.ConfirmAll(v.Ctx, v.Viewer, e.ID, v.Form.List("report"))
	switch {
	case err != nil:
		return v.Refuse(err, showDesk)
	case len(done.Skipped) > 0:
		return v.Done(backToDesk(v), "report.done.skipped", "Confirmed", len(done.Confirmed), "Skipped", len(done.Skipped))
	}
	return v.Done(backToDesk(v), "report.done.confirmed", "Count", len(done.Confirmed))
}

// chooseReport settles a conflict.
func chooseReport(v *ui.Visit, e eventpages.EventPage) error {
	if err := v.App.Events.BoardReports.Confirm(v.Ctx, v.Viewer, e.ID, v.Param("report")); err != nil {
		return v.Refuse(err, showDesk)
	}
	return v.Done(backToDesk(v), "report.done.confirmed", "Count", 1)
}

func dismissReport(v *ui.Visit, e eventpages.EventPage) error {
	if err := v.App.Events.BoardReports.Dismiss(v.Ctx, v.Viewer, e.ID, v.Param("report")); err != nil {
		return v.Refuse(err, showDesk)
	}
	return v.Done(backToDesk(v), "report.done.dismissed")
}
