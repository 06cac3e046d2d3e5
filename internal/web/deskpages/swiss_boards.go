package deskpages

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	// swissBoardsAtOnce bounds the editor, whose lists grow with the square of
	// its players. In a larger round the organiser first picks the boards.
	swissBoardsAtOnce = 12
	swissSpareRows    = 2
	swissMostUnseated = 100

	// These stand for an opponent, and cannot be handles.
	swissAllocatedBye = "*"
	swissSitsOut      = "?"
)

var (
	showSwissDraftEditor = atDesk("desk", swissDraftEditor)
	showSwissAmendment   = atDesk("desk", swissAmendment)
)

// swissEditor is the page on which boards are made by hand.
type swissEditor struct {
	eventpages.EventPage
	// Mode is "pairing" for a round not yet published, or "amend".
	Mode string
	// DraftID, or in an amendment Round, names what is being edited.
	DraftID string
	Round   int
	// Choices, if any, are boards to pick from before editing.
	Choices []ui.Option
	Picked  []string
	Listed  eventpages.Listed[events.Pairing]
	Most    int
	// Action keeps the picked boards, so that a refused form shows them again.
	Action string

	Rows            []swissRow
	Firsts, Seconds []ui.Option
	Unseated        []players.Card
}

// swissRow is a board of the editor, as the values of its two lists. Spare ones have Board 0.
type swissRow struct {
	Board         int
	First, Second string
}

func swissDraftEditor(v *ui.Visit, e eventpages.EventPage) error {
	draft, err := v.App.Events.Desk.Draft(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	page := swissEditor{EventPage: e, Mode: "pairing", DraftID: events.DraftID(draft)}
	if !e.Format.PairsByHand() || len(draft) == 0 && e.Attention != events.DeadEnd {
		return fault.Conflict("no_round_due")
	}
	if len(draft) == 0 {
		standings := e.Snapshot.Standings(false)
		for _, row := range standings {
			if row.Status == events.Playing {
				page.Unseated = append(page.Unseated, row.Participant)
			}
		}
	}
	if len(page.Unseated) > swissMostUnseated {
		return fault.Conflict("too_many_to_seat", "Max", swissMostUnseated)
	}
	return page.show(v, draft)
}

func swissAmendment(v *ui.Visit, e eventpages.EventPage) error {
	round, err := v.App.Events.Swiss.Amendable(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	page := swissEditor{EventPage: e, Mode: "amend", Round: round.Number}
	page.Unseated = round.Resting[:min(len(round.Resting), swissMostUnseated)]
	return page.show(v, round.Pairings)
}

func (page swissEditor) show(v *ui.Visit, boards []events.Pairing) error {
	if v.Refusal != nil && (v.Refusal.Code == "draft_changed" || v.Refusal.Code == "round_changed") {
		v.Form.Forget() // The seats that were sent belong to other boards than these.
	}
	page.Most, page.Action = swissBoardsAtOnce, page.Path+"/desk/"+page.Mode
	if len(boards) > page.Most {
		picked := v.QueryParams()["boards"]
		page.Picked, page.Action = picked, page.Action+"?"+url.Values{"boards": picked}.Encode()
		if len(picked) == 0 || len(picked) > page.Most || v.Form.Checked("search") {
			return page.pick(v, boards)
		}
		boards = slices.DeleteFunc(boards, func(p events.Pairing) bool { return !slices.Contains(picked, strconv.Itoa(p.Board)) })
	}

	page.Firsts = []ui.Option{{Label: "—"}}
	offer := func(card players.Card) string {
		page.Firsts = append(page.Firsts, ui.Option{Value: card.Username, Label: card.Name})
		return card.Username
	}
	for _, p := range boards {
		row := swissRow{Board: p.Board, First: offer(p.First), Second: swissAllocatedBye}
		if p.Second != nil {
			row.Second = offer(*p.Second)
		} else if p.Requested {
			row.Second = swissSitsOut
		}
		page.Rows = append(page.Rows, row)
	}
	for _, card := range page.Unseated {
		offer(card)
	}
	if len(page.Firsts) > 1 {
		page.Rows = append(page.Rows, make([]swissRow, len(page.Unseated)/2+swissSpareRows)...)
	}
	page.Seconds = slices.Concat(page.Firsts, ui.Options(swissAllocatedBye, v.T("swiss.seat.bye"), swissSitsOut, v.T("swiss.seat.sits_out")))
	return v.Render("swiss_boards", page)
}

// pick offers one page of the boards that are sought, and keeps those picked under earlier searches.
func (page swissEditor) pick(v *ui.Visit, boards []events.Pairing) (err error) {
	if page.Listed, err = eventpages.ListPairings(v, page.EventPage, boards); err != nil {
		return err
	}
	offered := map[string]bool{}
	for _, board := range page.Picked {
		offered[board] = true
	}
	for _, p := range page.Listed.Items {
		offered[strconv.Itoa(p.Board)] = true
	}
	for _, p := range boards {
		if board := strconv.Itoa(p.Board); offered[board] {
			page.Choices = append(page.Choices, ui.Option{Value: board, Label: swissBoardLabel(v, p)})
		}
	}
	return v.Render("swiss_boards", page)
}

func swissBoardLabel(v *ui.Visit, p events.Pairing) string {
	opponent := v.T("swiss.seat.bye")
	if p.Second != nil {
		opponent = p.Second.Name
	} else if p.Requested {
		opponent = v.T("swiss.seat.sits_out")
	}
	return fmt.Sprintf("%d. %s – %s", p.Board, p.First.Name, opponent)
}

// swissBoardsAct is a method of the service that takes boards and a reason.
type swissBoardsAct func(*swissdesk.Service, context.Context, auth.Actor, string, []swissdesk.HandPairing, string, ...state.Guard) error

// withSwissBoards reads the rows of the editor that were changed.
func withSwissBoards(act swissBoardsAct) eventAct {
	return func(v *ui.Visit, id string) error {
		var boards []swissdesk.HandPairing
		for i, was := range v.Form.List("was") {
			suffix := "_" + strconv.Itoa(i)
			first, second := v.Form.Text("first"+suffix), v.Form.Text("second"+suffix)
			switch {
			case first+second == "" || first+" "+second == was:
			case first == "":
				return fault.Invalid("first"+suffix, "half_a_board")
			case second == "":
				return fault.Invalid("second"+suffix, "half_a_board")
			case second == swissAllocatedBye || second == swissSitsOut:
				boards = append(boards, swissdesk.HandPairing{First: first, SitsOut: second == swissSitsOut})
			default:
				boards = append(boards, swissdesk.HandPairing{First: first, Second: second})
			}
		}
		if len(boards) == 0 {
			return fault.Invalid("boards", "no_board_changed")
		}
		return act(v.App.Events.Swiss, v.Ctx, v.Viewer, id, boards, v.Form.Text("reason"),
			state.SawDraft(v.Form.Text("draft_id")), state.SawRound(v.Form.Number("round", 0)))
	}
}

func discardEdits(v *ui.Visit, id string) error {
	return v.App.Events.Swiss.DiscardEdits(v.Ctx, v.Viewer, id, state.SawDraft(v.Form.Text("draft_id")))
}
