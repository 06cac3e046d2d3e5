package web

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/tournament/match"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"rulesText": v.rulesText, "rulesDetails": v.rulesDetails, "clockText": v.clockText, "lengthText": v.lengthText,
			"matchText": v.matchText, "matchTerms": v.matchTerms, "paceText": v.paceText, "stagedDetails": v.stagedDetails,
		}
	})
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

// matchText is rulesText for a match that exists, and so may belong to an event.
func (v *visit) matchText(m *play.Match) string {
	return v.t("variant."+m.Rules.Variant.String()) + " · " + v.matchTerms(m)
}

// matchTerms is matchText without the variant.
func (v *visit) matchTerms(m *play.Match) string {
	return v.paceText(m.Rules, m.OverTheBoard) + " · " + v.stagedDetails(m.Rules, m.PlayAll, m.OverTheBoard)
}

// paceText is clockText, except that a room has clocks of its own.
func (v *visit) paceText(rules match.Rules, overTheBoard bool) string {
	switch {
	case !overTheBoard:
		return v.clockText(rules)
	case rules.Clock == nil:
		return v.t("event.over_the_board")
	}
	return v.t("event.over_the_board") + ", " + v.clockText(rules)
}

// rulesDetails is rulesText without the variant and the clock.
func (v *visit) rulesDetails(rules match.Rules) string { return v.stagedDetails(rules, false, false) }

// stagedDetails is rulesDetails in an event, which may have every game played, or be held in a room.
// The site's ratings have no bearing on a room, so nothing is said of them there.
func (v *visit) stagedDetails(rules match.Rules, playAll, overTheBoard bool) string {
	terms := []string{v.lengthText(rules)}
	if playAll && rules.MaxGames > 1 {
		terms[0] = v.t("terms.all_games", "Count", rules.MaxGames)
	}
	switch {
	case overTheBoard:
	case rules.Rated:
		terms = append(terms, v.t("terms.rated"))
	default:
		terms = append(terms, v.t("terms.unrated"))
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
