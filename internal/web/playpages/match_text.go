package playpages

import (
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/match"
)

// clockText is "5+3", "3 days a move" or "no clock".
func clockText(v *ui.Visit, rules match.Rules) string {
	clock := rules.Clock
	switch {
	case clock == nil:
		return v.T("terms.untimed")
	case clock.DaysPerMove > 0:
		return v.T("terms.days_a_move", "Count", clock.DaysPerMove)
	case clock.InitialSeconds%60 != 0:
		return fmt.Sprintf("%d:%02d+%d", clock.InitialSeconds/60, clock.InitialSeconds%60, clock.IncrementSeconds)
	}
	return fmt.Sprintf("%d+%d", clock.InitialSeconds/60, clock.IncrementSeconds)
}

// LengthText is "first to 2, at most 4 games".
func LengthText(v *ui.Visit, rules match.Rules) string {
	switch rules.MaxGames {
	case 0:
		return v.T("terms.first_to", "Count", rules.Wins)
	case 1:
		return v.T("terms.one_game")
	}
	return v.T("terms.first_to", "Count", rules.Wins) + ", " + v.T("terms.at_most", "Count", rules.MaxGames)
}

// rulesText is every term of a match in one line.
func rulesText(v *ui.Visit, rules match.Rules) string {
	return v.T("variant."+rules.Variant.String()) + " · " + clockText(v, rules) + " · " + rulesDetails(v, rules)
}

// matchText is rulesText for a match that exists, and so may belong to an event.
func matchText(v *ui.Visit, m *play.Match) string {
	return v.T("variant."+m.Rules.Variant.String()) + " · " + matchTerms(v, m)
}

// matchTerms is matchText without the variant.
func matchTerms(v *ui.Visit, m *play.Match) string {
	return paceText(v, m.Rules, m.OverTheBoard) + " · " + stagedDetails(v, m.Rules, m.PlayAll, m.OverTheBoard)
}

// paceText is clockText, except that a room has clocks of its own.
func paceText(v *ui.Visit, rules match.Rules, overTheBoard bool) string {
	switch {
	case !overTheBoard:
		return clockText(v, rules)
	case rules.Clock == nil:
		return v.T("event.over_the_board")
	}
	return v.T("event.over_the_board") + ", " + clockText(v, rules)
}

// rulesDetails is rulesText without the variant and the clock.
func rulesDetails(v *ui.Visit, rules match.Rules) string {
	return stagedDetails(v, rules, false, false)
}

// stagedDetails is rulesDetails in an event, which may have every game played, or be held in a room.
// The site's ratings have no bearing on a room, so nothing is said of them there.
func stagedDetails(v *ui.Visit, rules match.Rules, playAll, overTheBoard bool) string {
	terms := []string{LengthText(v, rules)}
	if playAll && rules.MaxGames > 1 {
		terms[0] = v.T("terms.all_games", "Count", rules.MaxGames)
	}
	switch {
	case overTheBoard:
	case rules.Rated:
		terms = append(terms, v.T("terms.rated"))
	default:
		terms = append(terms, v.T("terms.unrated"))
	}
	if len(rules.Openings) > 0 {
		terms = append(terms, v.T("terms.drawn_openings", "Tables", strings.Join(rules.Openings, ", ")))
	}
	if rules.FEN != "" {
		terms = append(terms, v.T("terms.from_position"))
	}
	usual := rules.Variant.DefaultDrawRules()
	if rules.Repetitions != usual.Repetitions {
		terms = append(terms, v.T("terms.draw_at_repetition", "Count", rules.Repetitions))
	}
	if rules.MoveRule != usual.MoveRule {
		terms = append(terms, v.T("terms.with_move_rule."+rules.MoveRule.String(), "Moves", rules.Variant.MoveRuleLimit()/2))
	}
	return strings.Join(terms, " · ")
}
