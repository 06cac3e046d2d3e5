package web

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/fault"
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
			"resultOptions": v.resultOptions, "gameOptions": v.gameOptions, "resultText": v.resultText,
			"sent": func(form string) bool { return v.form.raw(formField) == form },
		}
	})
}

// gameOptions are the ways in which one game of a match can end.
func (v *visit) gameOptions(p events.Pairing) []option {
	return []option{
		{"first", v.t("desk.wins", "Name", p.First.Name)},
		{"second", v.t("desk.wins", "Name", p.Second.Name)},
		{"draw", v.t("desk.draw")},
	}
}

// resultOptions are the ways in which the whole match can.
func (v *visit) resultOptions(p events.Pairing) []option {
	choices := append(v.gameOptions(p)[:2],
		option{"first_forfeit", v.t("desk.wins_by_forfeit", "Name", p.First.Name)},
		option{"second_forfeit", v.t("desk.wins_by_forfeit", "Name", p.Second.Name)})
	if !p.Stage.NeedsWinner() {
		choices = append(choices, option{"draw", v.t("desk.drawn_match")})
	}
	return append(choices, option{string(tournament.BothLose), v.t("desk.both_forfeit")})
}

// resultText is a result in the words of its option, and its score if it has one.
func (v *visit) resultText(p events.Pairing) string {
	value := string(p.Outcome)
	if p.Forfeit && p.Outcome != tournament.BothLose {
		value += "_forfeit"
	}
	choices := v.resultOptions(p)
	at := slices.IndexFunc(choices, func(o option) bool { return o.Value == value })
	switch {
	case at < 0:
		return pairingScore(p)
	case p.Forfeit || p.FirstGames+p.SecondGames == 0:
		return choices[at].Label
	}
	return choices[at].Label + " (" + pairingScore(p) + ")"
}

// result reads a match's result. An outcome may end in "_forfeit".
func (f *form) result() events.ResultInput {
	outcome, forfeit := strings.CutSuffix(f.text("outcome"), "_forfeit")
	in := events.ResultInput{
		Outcome: tournament.Outcome(outcome), Forfeit: forfeit, Reason: f.text("reason"),
		FirstGames: f.number("first_games", 0), SecondGames: f.number("second_games", 0), DrawnGames: f.number("drawn_games", 0),
	}
	if in.Outcome == "" && in.FirstGames == 0 && in.SecondGames == 0 && in.DrawnGames == 0 {
		f.reject(fault.Invalid("outcome", "result_missing"))
	}
	return in
}

// typeResult takes a first result from the desk's list of boards. It never
// corrects one, which another organiser may have typed a moment before.
func typeResult(v *visit, e eventPage) error {
	pairing, err := v.deskPairing(e)
	if err != nil {
		return err
	}
	in := v.form.result()
	if pairing.Outcome != "" {
		v.form.reject(fault.Conflict("result_typed_already"))
	}
	if err = v.form.err; err == nil {
		err = v.app.Events.SetResult(v.ctx, v.viewer, e.ID, pairing.MatchID, in)
	}
	if err != nil {
		return v.refuse(err, showDesk)
	}
	// The last result of a round leaves the page at once, so it is said back.
	return v.done(e.Path+"/desk", "desk.done.typed",
		"First", pairing.First.Name, "Second", pairing.Second.Name, "Result", v.resultText(withResult(pairing, in)))
}

// correctionPage asks an organiser to confirm a correction.
type correctionPage struct {
	eventPage
	Pairing events.Pairing
	Input   events.ResultInput
	// Outcome is as the form sent it.
	Outcome string
	Resets  []events.Pairing
}

// Corrected is the pairing as it would become.
func (p correctionPage) Corrected() events.Pairing { return withResult(p.Pairing, p.Input) }

// withResult is a pairing with a result as it was typed.
func withResult(pairing events.Pairing, in events.ResultInput) events.Pairing {
	byLead := []tournament.Outcome{tournament.SecondWins, tournament.Drawn, tournament.FirstWins}
	pairing.Outcome = cmp.Or(in.Outcome, byLead[1+cmp.Compare(in.FirstGames, in.SecondGames)])
	pairing.FirstGames, pairing.SecondGames, pairing.Forfeit = in.FirstGames, in.SecondGames, in.Forfeit
	return pairing
}

// ruleOnMatch sets a result. A correction waits until the organiser has
// confirmed the very matches that it resets, which play may have added to since.
func ruleOnMatch(v *visit, e eventPage) error {
	pairing, err := v.deskPairing(e)
	if err != nil {
		return err
	}
	in := v.form.result()
	if v.form.err != nil {
		return v.refuse(v.form.err, showDeskMatch)
	}
	resets, err := v.app.Events.PreviewResult(v.ctx, v.viewer, e.ID, pairing.MatchID, in)
	if err != nil {
		return v.refuse(err, showDeskMatch)
	}
	unseen := func(p events.Pairing) bool { return !slices.Contains(v.form.list("reset"), p.MatchID) }
	in.Confirm = v.form.checked("confirm") && !slices.ContainsFunc(resets, unseen)
	if !in.Confirm && (pairing.Outcome != "" || len(resets) > 0) {
		return v.render("desk_correction", correctionPage{e, pairing, in, v.form.text("outcome"), resets})
	}
	if err := v.app.Events.SetResult(v.ctx, v.viewer, e.ID, pairing.MatchID, in); err != nil {
		return v.refuse(err, showDeskMatch)
	}
	return v.done(e.Path+"/desk", "desk.done.result")
}
