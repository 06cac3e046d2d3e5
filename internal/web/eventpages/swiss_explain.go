package eventpages

import (
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/swiss"
)

// swissExplanation says in a line why a board was made: its score group or
// float, and the rule that gave its colours.
func swissExplanation(v *ui.Visit, p events.Pairing) string {
	parts := []string{swissScoreGroup(v, p)}
	if virtual := swissVirtualPoints(v, p); virtual != "" {
		parts = append(parts, virtual)
	}
	switch breach := p.Notes[tournament.NoteBreach]; {
	case breach != "":
		parts = append(parts, v.T("swiss.why.by_hand"), v.T("swiss.why."+breach))
	case p.Notes[tournament.NoteByHand] != "":
		parts = append(parts, v.T("swiss.why.by_hand"))
	case p.Second == nil:
		parts = append(parts, v.T("swiss.why.left_over"))
	default:
		parts = append(parts, swissColours(v, p))
	}
	return strings.Join(parts, " · ")
}

// notedPoints reads a number that the format wrote. A missing one is 0.
func notedPoints(p events.Pairing, key string) float64 {
	points, _ := strconv.ParseFloat(p.Notes[key], 64)
	return points
}

// swissVirtualPoints says whose score group was raised. Baku gives all of them the same.
func swissVirtualPoints(v *ui.Visit, p events.Pairing) string {
	switch first, second := notedPoints(p, tournament.NoteFirstVirtual), notedPoints(p, tournament.NoteSecondVirtual); {
	case first > 0 && second > 0:
		return v.T("swiss.why.virtual_both", "Points", v.Decimal(first))
	case first > 0:
		return v.T("swiss.why.virtual", "Name", p.First.Name, "Points", v.Decimal(first))
	case second > 0:
		return v.T("swiss.why.virtual", "Name", p.Second.Name, "Points", v.Decimal(second))
	}
	return ""
}

func swissScoreGroup(v *ui.Visit, p events.Pairing) string {
	first := notedPoints(p, tournament.NoteFirstScore) + notedPoints(p, tournament.NoteFirstVirtual)
	second := notedPoints(p, tournament.NoteSecondScore) + notedPoints(p, tournament.NoteSecondVirtual)
	if p.Second == nil || first == second {
		return v.T("swiss.why.group", "Points", v.Decimal(first))
	}
	floater := p.First.Name
	if second > first {
		floater = p.Second.Name
	}
	return v.T("swiss.why.float", "Name", floater, "From", v.Decimal(max(first, second)), "To", v.Decimal(min(first, second)))
}

func swissColours(v *ui.Visit, p events.Pairing) string {
	rule := swiss.ColorRule(p.Notes[tournament.NoteColorRule])
	if rule == swiss.InitialColor || rule == swiss.BothPreferences {
		return v.T("swiss.why." + string(rule))
	}
	// Both were due the same side, and whoever has it was preferred.
	side, preferred := p.Notes[tournament.NoteFirstDue], p.Second.Name
	if side == "first" {
		preferred = p.First.Name
	}
	return v.T("swiss.why.both_due_"+side, "Name", preferred) + " " + v.T("swiss.why."+string(rule))
}
