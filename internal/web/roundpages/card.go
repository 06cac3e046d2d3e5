package roundpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/deskpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// reportPath is for organisers' pages alone. It is empty for a board that takes no report.
func reportPath(snap *reading.Snapshot, p events.Pairing) string {
	return boardreports.AddressOf(snap.State, p.MatchID).Path
}

type cardPage struct {
	boardreports.BoardCard
	Path    string
	Pairing events.Pairing
	Choices []ui.Option
	Sent    []ui.Option
}

func showCard(v *ui.Visit) error {
	v.Response().Header().Set("X-Robots-Tag", "noindex")
	card, err := v.App.Events.BoardReports.Card(v.Ctx, v.Param("token"))
	if fault.Is(err, "board_has_result") && !v.Posted() {
		return v.Render("board_card_done", nil)
	} else if err != nil {
		return err
	}
	p := events.Pairing{
		Slot: card.Slot, ToFinal: card.ToFinal, TeamBoard: card.TeamBoard, Decider: card.Decider,
		First: players.Card{Name: card.First}, Second: &players.Card{Name: card.Second},
	}
	return v.Render("board_card", cardPage{
		BoardCard: card, Path: "/r/" + v.Param("token"), Pairing: p,
		Choices: deskpages.ReportOptions(v, p, card.Possible...), Sent: deskpages.ReportOptions(v, p, card.Reported...),
	})
}

func sendResult(v *ui.Visit) error {
	in, token := deskpages.ReadResult(v.Form), v.Param("token")
	if in.Forfeit {
		v.Form.Reject(fault.Malformed("unreadable_form"))
	}
	err := v.Form.Err
	if err == nil {
		err = v.App.Events.BoardReports.Send(v.Ctx, token, v.RealIP(), boardreports.ReportedResult{
			Outcome: in.Outcome, FirstGames: in.FirstGames, SecondGames: in.SecondGames, DrawnGames: in.DrawnGames,
		})
	}
	if err != nil {
		return v.Refuse(err, showCard)
	}
	return v.Redirect("/r/" + token)
}
