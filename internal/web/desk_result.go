package web

import (
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament"
)

func init() {
	addRoutes(func(r router) {
		const path = "/tournaments/:id/desk/matches/:match"
		r.post(path+"/result", atDesk("match", ruleOnMatch))
		r.post(path+"/quick-result", atDesk("desk", typeResult))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"seenResult": seenResult, "sent": func(form string) bool { return v.form.raw(formField) == form },
		}
	})
}

// seenResult is a pairing's result as the field "seen" carries it.
func seenResult(p events.Pairing) (string, error) {
	encoded, err := json.Marshal(events.SeenResult{
		Outcome: p.Outcome, FirstGames: p.FirstGames, SecondGames: p.SecondGames, DrawnGames: p.DrawnGames, Forfeit: p.Forfeit,
	})
	return string(encoded), err
}

// result reads a match's result. An outcome may end in "_forfeit", or be
// followed by its score. A form without "seen" showed no result.
func (f *form) result() events.ResultInput {
	chosen, score, listed := strings.Cut(f.text("outcome"), " ")
	outcome, forfeit := strings.CutSuffix(chosen, "_forfeit")
	in := events.ResultInput{
		Outcome: tournament.Outcome(outcome), Forfeit: forfeit, Reason: f.text("reason"), Seen: &events.SeenResult{},
		FirstGames: f.number("first_games", 0), SecondGames: f.number("second_games", 0), DrawnGames: f.number("drawn_games", 0),
	}
	switch typed := in.FirstGames != 0 || in.SecondGames != 0 || in.DrawnGames != 0; {
	case outcome == "" && !typed:
		f.reject(fault.Invalid("outcome", "result_missing"))
	case listed && typed:
		f.reject(fault.Invalid("outcome", "score_given_twice"))
	case listed:
		if _, err := fmt.Sscan(score, &in.FirstGames, &in.SecondGames, &in.DrawnGames); err != nil {
			f.reject(fault.Malformed("unreadable_form"))
		}
	}
	if f.checked("seen") && json.Unmarshal([]byte(f.raw("seen")), in.Seen) != nil {
		f.reject(fault.Malformed("unreadable_form"))
	}
	return in
}

// refuseResult is refuse, saying which result was there first if that is the cause.
func (v *visit) refuseResult(err error, e eventPage, show handler) error {
	if fault.Is(err, "result_changed") {
		p, readErr := v.deskPairing(e)
		if readErr != nil {
			return readErr
		}
		refusal := fault.From(err)
		refusal.Key, refusal.Args = "desk.result_changed", v.resultArgs(p)
	}
	return v.refuse(err, show)
}

func (v *visit) resultArgs(p events.Pairing) []any {
	return []any{"First", p.First.Name, "Second", p.Second.Name, "Result", v.resultText(p)}
}

// typeResult takes a first result from the desk's list of boards.
func typeResult(v *visit, e eventPage) error {
	in := v.form.result()
	err := v.form.err
	if err == nil {
		err = v.app.Events.SetResult(v.ctx, v.viewer, e.ID, v.Param("match"), in)
	}
	if err != nil {
		return v.refuseResult(err, e, showDesk)
	}
	pairing, err := v.deskPairing(e)
	if err != nil {
		return err
	}
	// The last result of a round leaves the page at once, so it is said back.
	return v.done(e.Path+"/desk", "desk.done.typed", v.resultArgs(pairing)...)
}

// correctionPage asks an organiser to confirm a correction.
type correctionPage struct {
	eventPage
	events.ResultPreview
	Input events.ResultInput
}

// ruleOnMatch sets a result. A correction waits until the organiser has
// confirmed the very matches that it resets, which play may have added to since.
func ruleOnMatch(v *visit, e eventPage) error {
	if _, err := v.deskPairing(e); err != nil {
		return err
	}
	in, matchID := v.form.result(), v.Param("match")
	if v.form.err != nil {
		return v.refuse(v.form.err, showDeskMatch)
	}
	in.Confirm, in.Resets = v.form.checked("confirm"), append([]string{}, v.form.list("reset")...)
	if in.Confirm || in.Seen.Outcome == "" {
		switch err := v.app.Events.SetResult(v.ctx, v.viewer, e.ID, matchID, in); {
		case err == nil && in.Outcome == events.NotPlayed:
			return v.done(e.Path+"/desk", "desk.done.not_played")
		case err == nil:
			return v.done(e.Path+"/desk", "desk.done.result")
		case !fault.Is(err, "confirm_reset"):
			return v.refuseResult(err, e, showDeskMatch)
		}
	}
	preview, err := v.app.Events.PreviewResult(v.ctx, v.viewer, e.ID, matchID, in)
	if err != nil {
		return v.refuseResult(err, e, showDeskMatch)
	}
	return v.render("desk_correction", correctionPage{e, preview, in})
}
