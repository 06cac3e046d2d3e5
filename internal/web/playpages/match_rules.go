package playpages

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

// initialTimes are the clocks on offer, in seconds.
var initialTimes = []int{15, 30, 60, 120, 180, 240, 300, 420, 600, 900, 1200, 1500, 1800, 2700, 3600, 5400, 7200, 10800}

// rulesForm is what the "rules-fields" partial starts with.
type rulesForm struct {
	match.Options
	// Pace is "realtime", "days" or "none".
	Pace         string
	Times        match.Clock
	InitialTimes []ui.Option
	Variants     []ui.Option
	Tables       map[string][]ui.Option
	// Unusual says that a field under "more options" is in use.
	Unusual bool
}

// newRulesForm takes match.Options, or nothing for a new form's defaults.
func newRulesForm(v *ui.Visit, given, againstComputer any) rulesForm {
	f := rulesForm{Pace: "realtime", Times: match.Clock{InitialSeconds: 600, IncrementSeconds: 5, DaysPerMove: 3}}
	var isGiven bool
	f.Options, isGiven = ui.Indirect(given).(match.Options)
	switch {
	case f.Clock == nil && isGiven:
		f.Pace = "none"
	case f.Clock != nil && f.Clock.DaysPerMove > 0:
		f.Pace, f.Times.DaysPerMove = "days", f.Clock.DaysPerMove
	case f.Clock != nil:
		f.Times.InitialSeconds, f.Times.IncrementSeconds = f.Clock.InitialSeconds, f.Clock.IncrementSeconds
	}
	f.Variant = cmp.Or(f.Variant, engine.DefaultVariant.String())
	f.Wins = cmp.Or(f.Wins, new(1))
	f.Rated = cmp.Or(f.Rated, new(f.FEN == ""))
	f.forgetDefaultDraws()
	f.Unusual = len(f.Openings) > 0 || f.Repetitions != nil || f.MoveRule != "" || f.FEN != "" || v.Refusal != nil

	for _, seconds := range slices.Compact(slices.Sorted(slices.Values(append([]int{f.Times.InitialSeconds}, initialTimes...)))) {
		f.InitialTimes = append(f.InitialTimes, ui.Option{Value: strconv.Itoa(seconds), Label: v.Duration(time.Duration(seconds) * time.Second)})
	}
	f.Tables = map[string][]ui.Option{}
	for _, variant := range engine.Variants() {
		if againstComputer == true && play.RequireComputer(variant) != nil {
			continue
		}
		f.Variants = append(f.Variants, v.OptionsOf("variant.", variant.String())...)
		f.Tables[variant.String()] = v.OptionsOf("terms.table.", openings.Tables(variant)...)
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

// ReadMatchOptions reads the fields of the "rules-fields" partial.
func ReadMatchOptions(f *ui.Form) match.Options {
	options := match.Options{
		Variant:     cmp.Or(f.Text("variant"), engine.DefaultVariant.String()),
		Wins:        f.OptionalNumber("wins"),
		MaxGames:    f.OptionalNumber("max_games"),
		Repetitions: f.OptionalNumber("repetitions"),
		MoveRule:    f.Text("move_rule"),
		FEN:         f.Text("fen"),
	}
	options.Openings = f.List("openings_" + options.Variant)
	options.Rated = new(f.Checked("rated"))
	switch pace := f.Text("clock"); pace {
	case "realtime":
		options.Clock = &match.Clock{
			InitialSeconds:   f.Number("initial_seconds", 0),
			IncrementSeconds: f.Number("increment_seconds", 0),
		}
	case "days":
		// Zero would ask for the other kind of clock, and be refused under the wrong field.
		options.Clock = &match.Clock{DaysPerMove: cmp.Or(f.Number("days_per_move", 0), -1)}
	default:
		f.Reject(fault.CheckChoice("clock", cmp.Or(pace, "none"), "realtime", "days", "none"))
	}
	return options
}
