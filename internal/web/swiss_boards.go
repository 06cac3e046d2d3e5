package web

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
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

func init() {
	addRoutes(func(r router) {
		const desk = "/tournaments/:id/desk"
		r.get(desk+"/pairing", showSwissDraftEditor)
		r.post(desk+"/pairing", deskAct(showSwissDraftEditor, "/desk", "swiss.done.edited", withSwissBoards((*events.Service).PairByHand)))
		r.post(desk+"/pairing/discard", deskAct(showSwissDraftEditor, "/desk", "swiss.done.discarded", func(v *visit, id string) error {
			return v.app.Events.DiscardEdits(v.ctx, v.viewer, id, events.SawDraft(v.form.text("draft_id")))
		}))
		r.get(desk+"/amend", showSwissAmendment)
		r.post(desk+"/amend", deskAct(showSwissAmendment, "/desk", "swiss.done.amended", withSwissBoards((*events.Service).Amend)))
	})
}

// swissEditor is the page on which boards are made by hand.
type swissEditor struct {
	eventPage
	// Mode is "pairing" for a round not yet published, or "amend".
	Mode string
	// DraftID, or in an amendment Round, names what is being edited.
	DraftID string
	Round   int
	// Choices, if any, are boards to pick from before editing.
	Choices []option
	Picked  []string
	Most    int
	// Action keeps the picked boards, so that a refused form shows them again.
	Action string

	Rows            []swissRow
	Firsts, Seconds []option
	Unseated        []players.Card
}

// swissRow is a board of the editor, as the values of its two lists. Spare ones have Board 0.
type swissRow struct {
	Board         int
	First, Second string
}

func swissDraftEditor(v *visit, e eventPage) error {
	draft, err := v.app.Events.Draft(v.ctx, v.viewer, e.ID)
	if err != nil {
		return err
	}
	page := swissEditor{eventPage: e, Mode: "pairing", DraftID: events.DraftID(draft)}
	if !e.Format.PairsByHand() || len(draft) == 0 && e.Attention != events.DeadEnd {
		return fault.Conflict("no_round_due")
	}
	if len(draft) == 0 {
		standings, err := v.app.Events.Standings(v.ctx, e.ID, false)
		if err != nil {
			return err
		}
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

func swissAmendment(v *visit, e eventPage) error {
	round, err := v.app.Events.Amendable(v.ctx, v.viewer, e.ID)
	if err != nil {
		return err
	}
	page := swissEditor{eventPage: e, Mode: "amend", Round: round.Number}
	page.Unseated = round.Resting[:min(len(round.Resting), swissMostUnseated)]
	return page.show(v, round.Pairings)
}

func (page swissEditor) show(v *visit, boards []events.Pairing) error {
	if v.refusal != nil && (v.refusal.Code == "draft_changed" || v.refusal.Code == "round_changed") {
		v.form.values.Del(formField) // The seats that were sent belong to other boards than these.
	}
	page.Most, page.Action = swissBoardsAtOnce, page.Path+"/desk/"+page.Mode
	if len(boards) > page.Most {
		picked := v.QueryParams()["boards"]
		page.Picked, page.Action = picked, page.Action+"?"+url.Values{"boards": picked}.Encode()
		if len(picked) == 0 || len(picked) > page.Most {
			for _, p := range boards {
				page.Choices = append(page.Choices, option{strconv.Itoa(p.Board), v.swissBoardLabel(p)})
			}
			return v.render("swiss_boards", page)
		}
		boards = slices.DeleteFunc(boards, func(p events.Pairing) bool { return !slices.Contains(picked, strconv.Itoa(p.Board)) })
	}

	page.Firsts = []option{{"", "—"}}
	offer := func(card players.Card) string {
		page.Firsts = append(page.Firsts, option{card.Username, card.Name})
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
	page.Seconds = slices.Concat(page.Firsts, options(swissAllocatedBye, v.t("swiss.seat.bye"), swissSitsOut, v.t("swiss.seat.sits_out")))
	return v.render("swiss_boards", page)
}

func (v *visit) swissBoardLabel(p events.Pairing) string {
	opponent := v.t("swiss.seat.bye")
	if p.Second != nil {
		opponent = p.Second.Name
	} else if p.Requested {
		opponent = v.t("swiss.seat.sits_out")
	}
	return fmt.Sprintf("%d. %s – %s", p.Board, p.First.Name, opponent)
}

// swissBoardsAct is a method of the service that takes boards and a reason.
type swissBoardsAct func(*events.Service, context.Context, auth.Actor, string, []events.HandPairing, string, ...events.Guard) error

// withSwissBoards reads the rows of the editor that were changed.
func withSwissBoards(act swissBoardsAct) func(*visit, string) error {
	return func(v *visit, id string) error {
		var boards []events.HandPairing
		for i, was := range v.form.list("was") {
			suffix := "_" + strconv.Itoa(i)
			first, second := v.form.text("first"+suffix), v.form.text("second"+suffix)
			switch {
			case first+second == "" || first+" "+second == was:
			case first == "":
				return fault.Invalid("first"+suffix, "half_a_board")
			case second == "":
				return fault.Invalid("second"+suffix, "half_a_board")
			case second == swissAllocatedBye || second == swissSitsOut:
				boards = append(boards, events.HandPairing{First: first, SitsOut: second == swissSitsOut})
			default:
				boards = append(boards, events.HandPairing{First: first, Second: second})
			}
		}
		if len(boards) == 0 {
			return fault.Invalid("boards", "no_board_changed")
		}
		return act(v.app.Events, v.ctx, v.viewer, id, boards, v.form.text("reason"),
			events.SawDraft(v.form.text("draft_id")), events.SawRound(v.form.number("round", 0)))
	}
}
