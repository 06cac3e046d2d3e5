package deskpages

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// seenResult is a pairing's result as the field "seen" carries it.
func seenResult(p events.Pairing) (string, error) {
	encoded, err := json.Marshal(desk.SeenResult{
		Outcome: p.Outcome, FirstGames: p.FirstGames, SecondGames: p.SecondGames, DrawnGames: p.DrawnGames, Forfeit: p.Forfeit,
	})
	return string(encoded), err
}

// ReadResult reads a match's result. An outcome may end in "_forfeit", or be
// followed by its score. A form without "seen" showed no result.
func ReadResult(f *ui.Form) desk.ResultInput {
	chosen, score, listed := strings.Cut(f.Text("outcome"), " ")
	outcome, forfeit := strings.CutSuffix(chosen, "_forfeit")
	in := desk.ResultInput{
		Outcome: tournament.Outcome(outcome), Forfeit: forfeit, Reason: f.Text("reason"), Seen: &desk.SeenResult{},
		FirstGames: f.Number("first_games", 0), SecondGames: f.Number("second_games", 0), DrawnGames: f.Number("drawn_games", 0),
	}
	switch typed := in.FirstGames != 0 || in.SecondGames != 0 || in.DrawnGames != 0; {
	case outcome == "" && !typed:
		f.Reject(fault.Invalid("outcome", "result_missing"))
	case listed && typed:
		f.Reject(fault.Invalid("outcome", "score_given_twice"))
	case listed:
		if _, err := fmt.Sscan(score, &in.FirstGames, &in.SecondGames, &in.DrawnGames); err != nil {
			f.Reject(fault.Malformed("unreadable_form"))
		}
	}
	if f.Checked("seen") && json.Unmarshal([]byte(f.Raw("seen")), in.Seen) != nil {
		f.Reject(fault.Malformed("unreadable_form"))
	}
	return in
}

// refuseResult is refuse, saying which result was there first if that is the cause.
func refuseResult(v *ui.Visit, err error, show ui.Handler) error {
	if fault.Is(err, "result_changed") {
		p, readErr := deskPairing(v)
		if readErr != nil {
			return readErr
		}
		refusal := fault.From(err)
		refusal.Key, refusal.Args = "desk.result_changed", resultArgs(v, p)
	}
	return v.Refuse(err, show)
}

func resultArgs(v *ui.Visit, p events.Pairing) []any {
	return []any{"First", p.First.Name, "Second", p.Second.Name, "Result", eventpages.ResultText(v, p)}
}

// typeResult takes a first result from the desk's list of boards.
func typeResult(v *ui.Visit) error {
	in := ReadResult(v.Form)
	if v.Form.Checked("turned") {
		r := team.Swapped(tournament.Result{Outcome: in.Outcome, FirstGames: in.FirstGames, SecondGames: in.SecondGames})
		in.Outcome, in.FirstGames, in.SecondGames = r.Outcome, r.FirstGames, r.SecondGames
	}
	err := v.Form.Err
	if err == nil {
		err = v.App.Events.Desk.SetResult(v.Ctx, v.Viewer, v.Param("id"), v.Param("match"), in)
	}
	if err != nil {
		return refuseResult(v, err, showDesk)
	}
	pairing, err := deskPairing(v)
	if err != nil {
		return err
	}
	// The last result of a round leaves the page at once, so it is said back.
	return v.Done(backToDesk(v), "desk.done.typed", resultArgs(v, pairing)...)
}

// correctionPage asks an organiser to confirm a correction.
type correctionPage struct {
	eventpages.EventPage
	desk.ResultPreview
	Input desk.ResultInput
}

// ruleOnMatch sets a result. A correction waits until the organiser has
// confirmed the very matches that it resets, which play may have added to since.
func ruleOnMatch(v *ui.Visit, e eventpages.EventPage) error {
	if _, err := deskPairing(v); err != nil {
		return err
	}
	in, matchID := ReadResult(v.Form), v.Param("match")
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showDeskMatch)
	}
	in.Confirm, in.Resets = v.Form.Checked("confirm"), append([]string{}, v.Form.List("reset")...)
	if in.Confirm || in.Seen.Outcome == "" {
		switch err := v.App.Events.Desk.SetResult(v.Ctx, v.Viewer, e.ID, matchID, in); {
		case err == nil && in.Outcome == events.NotPlayed:
			return v.Done(e.Path+"/desk", "desk.done.not_played")
		case err == nil:
			return v.Done(e.Path+"/desk", "desk.done.result")
		case !fault.Is(err, "confirm_reset"):
			return refuseResult(v, err, showDeskMatch)
		}
	}
	preview, err := v.App.Events.Desk.PreviewResult(v.Ctx, v.Viewer, e.ID, matchID, in)
	if err != nil {
		return refuseResult(v, err, showDeskMatch)
	}
	return v.Render("desk_correction", correctionPage{e, preview, in})
}
