package web

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/tournament/match"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"rulesForm": v.rulesForm, "rulesText": v.rulesText, "rulesDetails": v.rulesDetails,
			"clockText": v.clockText, "lengthText": v.lengthText,
		}
	})
}

// initialTimes are the clocks on offer, in seconds.
var initialTimes = []int{15, 30, 60, 120, 180, 240, 300, 420, 600, 900, 1200, 1500, 1800, 2700, 3600, 5400, 7200, 10800}

// rulesForm is what the "rules-fields" partial starts with.
type rulesForm struct {
	match.Options
	// Pace is "realtime", "days" or "none".
	Pace         string
	Times        match.Clock
	InitialTimes []option
	Tables       map[string][]option
	// Unusual says that a field under "more options" is in use.
	Unusual bool
}

// rulesForm takes match.Options, or nothing for a new form's defaults.
func (v *visit) rulesForm(given any) rulesForm {
	f := rulesForm{Pace: "realtime", Times: match.Clock{InitialSeconds: 600, IncrementSeconds: 5, DaysPerMove: 3}}
	var isGiven bool
	f.Options, isGiven = indirect(given).(match.Options)
	switch {
	case f.Clock == nil && isGiven:
		f.Pace = "none"
	case f.Clock != nil && f.Clock.DaysPerMove > 0:
		f.Pace, f.Times.DaysPerMove = "days", f.Clock.DaysPerMove
	case f.Clock != nil:
		f.Times.InitialSeconds, f.Times.IncrementSeconds = f.Clock.InitialSeconds, f.Clock.IncrementSeconds
	}
	f.Variant = cmp.Or(f.Variant, engine.Italian.String())
	f.Wins = cmp.Or(f.Wins, new(1))
	f.Rated = cmp.Or(f.Rated, new(f.FEN == ""))
	f.forgetDefaultDraws()
	f.Unusual = len(f.Openings) > 0 || f.Repetitions != nil || f.MoveRule != "" || f.FEN != "" || v.refusal != nil

	for _, seconds := range slices.Compact(slices.Sorted(slices.Values(append([]int{f.Times.InitialSeconds}, initialTimes...)))) {
		f.InitialTimes = append(f.InitialTimes, option{strconv.Itoa(seconds), v.duration(time.Duration(seconds) * time.Second)})
	}
	f.Tables = map[string][]option{}
	for _, variant := range []engine.Variant{engine.Italian, engine.English} {
		f.Tables[variant.String()] = v.optionsOf("terms.table.", openings.Tables(variant)...)
	}
	return f
}

// forgetDefaultDraws empties the draw fields that hold the variant's own
// values, so that they follow a change of variant.
func (f *rulesForm) forgetDefaultDraws() {
	variant, err := engine.ParseVariant(f.Variant)
	if err != nil {
		return
	}
	usual := variant.DefaultDrawRules()
	if f.Repetitions != nil && *f.Repetitions == usual.Repetitions {
		f.Repetitions = nil
	}
	if f.MoveRule == usual.MoveRule.String() {
		f.MoveRule = ""
	}
}

// matchOptions reads the fields of the "rules-fields" partial.
func (f *form) matchOptions() match.Options {
	options := match.Options{
		Variant:     cmp.Or(f.text("variant"), engine.Italian.String()),
		Wins:        f.optionalNumber("wins"),
		MaxGames:    f.optionalNumber("max_games"),
		Repetitions: f.optionalNumber("repetitions"),
		MoveRule:    f.text("move_rule"),
		FEN:         f.text("fen"),
	}
	options.Openings = f.list("openings_" + options.Variant)
	options.Rated = new(f.checked("rated") && options.FEN == "")
	switch f.text("clock") {
	case "realtime":
		options.Clock = &match.Clock{
			InitialSeconds:   f.number("initial_seconds", 0),
			IncrementSeconds: f.number("increment_seconds", 0),
		}
	case "days":
		// Zero would ask for the other kind of clock, and be refused under the wrong field.
		options.Clock = &match.Clock{DaysPerMove: cmp.Or(f.number("days_per_move", 0), -1)}
	}
	return options
}

// clockText is "5+3", "3 days a move" or "no clock".
func (v *visit) clockText(rules match.Rules) string {
	clock := rules.Clock
	switch {
	case clock == nil:
		return v.t("terms.untimed")
	case clock.DaysPerMove > 0:
		return v.t("terms.days_a_move", "Count", clock.DaysPerMove)
	case clock.InitialSeconds%60 != 0:
		return fmt.Sprintf("%d:%02d+%d", clock.InitialSeconds/60, clock.InitialSeconds%60, clock.IncrementSeconds)
	}
	return fmt.Sprintf("%d+%d", clock.InitialSeconds/60, clock.IncrementSeconds)
}

// lengthText is "first to 2, at most 4 games".
func (v *visit) lengthText(rules match.Rules) string {
	switch rules.MaxGames {
	case 0:
		return v.t("terms.first_to", "Count", rules.Wins)
	case 1:
		return v.t("terms.one_game")
	}
	return v.t("terms.first_to", "Count", rules.Wins) + ", " + v.t("terms.at_most", "Count", rules.MaxGames)
}

// rulesText is every term of a match in one line.
func (v *visit) rulesText(rules match.Rules) string {
	return v.t("variant."+rules.Variant.String()) + " · " + v.clockText(rules) + " · " + v.rulesDetails(rules)
}

// rulesDetails is rulesText without the variant and the clock.
func (v *visit) rulesDetails(rules match.Rules) string {
	terms := []string{v.lengthText(rules), v.t("terms.unrated")}
	if rules.Rated {
		terms[1] = v.t("terms.rated")
	}
	if len(rules.Openings) > 0 {
		terms = append(terms, v.t("terms.drawn_openings", "Tables", strings.Join(rules.Openings, ", ")))
	}
	if rules.FEN != "" {
		terms = append(terms, v.t("terms.from_position"))
	}
	usual := rules.Variant.DefaultDrawRules()
	if rules.Repetitions != usual.Repetitions {
		terms = append(terms, v.t("terms.draw_at_repetition", "Count", rules.Repetitions))
	}
	if rules.MoveRule != usual.MoveRule {
		terms = append(terms, v.t("terms.with_move_rule."+rules.MoveRule.String()))
	}
	return strings.Join(terms, " · ")
}
