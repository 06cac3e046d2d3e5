package web

import (
	"html/template"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament"
)

// swissFormBytes is room for the fields that travel with an uploaded file.
const swissFormBytes = 64 << 10

func init() {
	planReaders = append(planReaders, readSwissOptions)
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"swissEntrants":  v.swissEntrants,
			"swissForbidden": func(id string) ([]events.ForbiddenPair, error) { return v.app.Events.ForbiddenPairs(v.ctx, id) },
		}
	})
	addRoutes(func(r router) {
		for path, forbidden := range map[string]bool{"/forbid": true, "/allow": false} {
			r.post("/tournaments/:id/desk"+path, deskAct(showDeskSettings, "/desk/settings", "desk.done.saved",
				func(v *visit, id string) error {
					pair := [2]string{v.form.text("first"), v.form.text("second")}
					return v.app.Events.SetForbidden(v.ctx, v.viewer, id, pair, forbidden, v.form.text("reason"))
				}))
		}
		r.get("/tournaments/import", signedIn(showSwissImport))
		r.upload("/tournaments/import", events.MaxTRFBytes+swissFormBytes, signedIn(importSwiss))
	})
}

func readSwissOptions(f *form, plan *events.Plan) {
	points := func(name string) *float64 {
		if f.text(name) == "" {
			return nil
		}
		return new(f.decimal(name, 0))
	}
	plan.Swiss = tournament.SwissOptions{
		AllocatedBye: points("allocated_bye"), RequestedBye: points("requested_bye"), MissedRound: f.decimal("missed_round", 0),
		ScoringByes: f.optionalNumber("scoring_byes"), LastRoundBye: f.checked("last_round_bye"), TopSeedMoves: f.text("top_seed_moves"),
	}
}

// swissEntrants offers a tournament's entrants by name, after an empty choice.
func (v *visit) swissEntrants(id string) ([]option, error) {
	entries, err := v.app.Events.Entries(v.ctx, id)
	var choices []option
	for _, entry := range entries {
		choices = append(choices, option{entry.Player, entry.Participant.Name})
	}
	slices.SortFunc(choices, func(a, b option) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return append([]option{{"", "—"}}, choices...), err
}

func showSwissImport(v *visit) error { return v.render("swiss_import", nil) }

func importSwiss(v *visit) error {
	in := events.TRFImport{
		Name: v.form.text("name"), Rounds: v.form.number("rounds", 0), Online: v.form.checked("online"), Rules: v.form.matchOptions(),
		Language: v.lang,
	}
	in.Rules.Rated = nil // The form does not ask, so the default holds.
	data, err := uploadedFile(v)
	if err == nil && data == nil {
		err = fault.Invalid("file", "trf_missing")
	}
	if err == nil {
		err = v.form.err
	}
	if err != nil {
		return v.refuse(err, showSwissImport)
	}
	event, err := v.app.Events.ImportTRF(v.ctx, v.viewer, in, data)
	if err != nil {
		return v.refuse(err, showSwissImport)
	}
	v.notice = v.t("swiss.done.imported")
	for _, warning := range event.Warnings {
		v.notice += " " + warning.Message
	}
	return v.redirect(eventPath(event.ID) + "/desk")
}
