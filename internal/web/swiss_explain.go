package web

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/swiss"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap { return template.FuncMap{"swissExplanation": v.swissExplanation} })
}

// swissExplanation says in a line why a board was made: its score group or
// float, and the rule that gave its colours.
func (v *visit) swissExplanation(p events.Pairing) string {
	parts := []string{v.swissScoreGroup(p)}
	switch breach := p.Notes[tournament.NoteBreach]; {
	case breach != "":
		parts = append(parts, v.t("swiss.why.by_hand"), v.t("swiss.why."+breach))
	case p.Notes[tournament.NoteByHand] != "":
		parts = append(parts, v.t("swiss.why.by_hand"))
	case p.Second == nil:
		parts = append(parts, v.t("swiss.why.left_over"))
	default:
		parts = append(parts, v.swissColours(p))
	}
	return strings.Join(parts, " · ")
}

func (v *visit) swissScoreGroup(p events.Pairing) string {
	// The format wrote these numbers, and a bye has no second one.
	first, _ := strconv.ParseFloat(p.Notes[tournament.NoteFirstScore], 64)
	second, _ := strconv.ParseFloat(p.Notes[tournament.NoteSecondScore], 64)
	if p.Second == nil || first == second {
		return v.t("swiss.why.group", "Points", v.decimal(first))
	}
	floater := p.First.Name
	if second > first {
		floater = p.Second.Name
	}
	return v.t("swiss.why.float", "Name", floater, "From", v.decimal(max(first, second)), "To", v.decimal(min(first, second)))
}

func (v *visit) swissColours(p events.Pairing) string {
	rule := swiss.ColorRule(p.Notes[tournament.NoteColorRule])
	if rule == swiss.InitialColor || rule == swiss.BothPreferences {
		return v.t("swiss.why." + string(rule))
	}
	// Both were due the same side, and whoever has it was preferred.
	side, preferred := p.Notes[tournament.NoteFirstDue], p.Second.Name
	if side == "first" {
		preferred = p.First.Name
	}
	return v.t("swiss.why.both_due_"+side, "Name", preferred) + " " + v.t("swiss.why."+string(rule))
}
