package eventpages

import (
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// namedRounds is how many of a knockout's last rounds have names of their own.
const namedRounds = 5

// roundName is "Round 3", "Semi-finals" or "Lower bracket, round 2".
func roundName(v *ui.Visit, stage tournament.Stage, number, toFinal int) string {
	switch stage {
	case tournament.StageKnockout:
		if toFinal < namedRounds {
			return v.T("event.round.before_final." + strconv.Itoa(toFinal))
		}
		return v.T("event.round.of", "Count", 2<<toFinal)
	case tournament.StageUpper, tournament.StageLower:
		if toFinal == 1 {
			return v.T("event.round.final_of." + string(stage))
		}
	case tournament.StageFinal:
		if number > 1 {
			return v.T("event.round.second_final")
		}
	}
	return v.T("event.round."+string(stage), "Number", number)
}

// pairingPlace is a pairing's round, with its group if it has one.
func pairingPlace(v *ui.Visit, p events.Pairing) string {
	place := roundName(v, p.Stage, p.Round, p.ToFinal)
	if p.Group > 0 {
		return v.T("event.group", "Letter", letters(p.Group)) + " · " + place
	}
	return place
}

// letters counts A, B, … Z, AA, AB.
func letters(number int) string {
	if number <= 0 {
		return ""
	}
	return letters((number-1)/26) + string(rune('A'+(number-1)%26))
}

// EstimateText is "about 2 hours 30 minutes (3 rounds, 7 matches)".
func EstimateText(v *ui.Visit, estimate events.Estimate) string {
	length := time.Duration(estimate.Minutes) * time.Minute
	if length > time.Hour {
		length = length.Round(5 * time.Minute)
	}
	unbroken := func(key string, count int) string { return strings.ReplaceAll(v.T(key, "Count", count), " ", "\u00a0") }
	return v.T("event.estimate", "Length", v.Duration(length),
		"Rounds", unbroken("event.rounds", estimate.Rounds), "Matches", unbroken("event.matches", estimate.Matches))
}

func tieBreakList(v *ui.Visit, tieBreaks []tournament.TieBreak) string {
	names := make([]string, len(tieBreaks))
	for i, tieBreak := range tieBreaks {
		names[i] = v.T("event.tie_break." + string(tieBreak))
	}
	return strings.Join(names, ", ")
}
