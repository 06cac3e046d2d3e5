package web

import (
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"roundName": v.roundName, "pairingPlace": v.pairingPlace, "groupLetter": letters, "estimateText": v.estimateText,
			"logDetails": v.logDetails, "tieBreakList": v.tieBreakList, "magnitude": math.Abs,
		}
	})
}

// namedRounds is how many of a knockout's last rounds have names of their own.
const namedRounds = 5

// roundName is "Round 3", "Semi-finals" or "Lower bracket, round 2".
func (v *visit) roundName(stage tournament.Stage, number, toFinal int) string {
	switch stage {
	case tournament.StageKnockout:
		if toFinal < namedRounds {
			return v.t("event.round.before_final." + strconv.Itoa(toFinal))
		}
		return v.t("event.round.of", "Count", 2<<toFinal)
	case tournament.StageUpper, tournament.StageLower:
		if toFinal == 1 {
			return v.t("event.round.final_of." + string(stage))
		}
	case tournament.StageFinal:
		if number > 1 {
			return v.t("event.round.second_final")
		}
	}
	return v.t("event.round."+string(stage), "Number", number)
}

// pairingPlace is a pairing's round, with its group if it has one.
func (v *visit) pairingPlace(p events.Pairing) string {
	place := v.roundName(p.Stage, p.Round, p.ToFinal)
	if p.Group > 0 {
		return v.t("event.group", "Letter", letters(p.Group)) + " · " + place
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

// estimateText is "about 2 hours 30 minutes (3 rounds, 7 matches)".
func (v *visit) estimateText(estimate events.Estimate) string {
	length := time.Duration(estimate.Minutes) * time.Minute
	if length > time.Hour {
		length = length.Round(5 * time.Minute)
	}
	unbroken := func(key string, count int) string { return strings.ReplaceAll(v.t(key, "Count", count), " ", "\u00a0") }
	return v.t("event.estimate", "Length", v.duration(length),
		"Rounds", unbroken("event.rounds", estimate.Rounds), "Matches", unbroken("event.matches", estimate.Matches))
}

func (v *visit) tieBreakList(tieBreaks []tournament.TieBreak) string {
	names := make([]string, len(tieBreaks))
	for i, tieBreak := range tieBreaks {
		names[i] = v.t("event.tie_break." + string(tieBreak))
	}
	return strings.Join(names, ", ")
}

// logDetails are the particulars of an act of the desk: whom it concerned, and its figures.
func (v *visit) logDetails(entry events.LogEntry) string {
	var parts []string
	if entry.Player != nil {
		parts = append(parts, entry.Player.Name)
	}
	details := entry.Details
	number := func(key string) int {
		value, _ := strconv.Atoi(details[key])
		return value
	}
	switch ruling := v.loggedRuling(entry); {
	case ruling != "":
		parts = append(parts, ruling)
	case details["outcome"] == string(tournament.Drawn):
		parts = append(parts, v.t("desk.draw"))
	case details["outcome"] != "" && entry.Player != nil:
		parts[0] = v.t("desk.wins", "Name", entry.Player.Name)
	case number("seconds") > 0:
		parts = append(parts, v.duration(time.Duration(number("seconds"))*time.Second))
	case number("max_games") > 0:
		parts = append(parts, v.t("terms.at_most", "Count", number("max_games")))
	case details["max_games"] != "":
		parts = append(parts, v.t("event.log.no_cap"))
	case details["rounds"] != "":
		parts = append(parts, v.t("swiss.byes.rounds")+" "+details["rounds"])
	case number("count") > 0:
		parts = append(parts, v.t("event.entrants", "Count", number("count")))
	case number("round") > 0:
		parts = append(parts, v.t("event.round.rounds", "Number", number("round")))
	case number("number") > 0:
		parts = append(parts, v.t("desk.sheet", "Number", number("number")))
	}
	return strings.Join(parts, ", ")
}
