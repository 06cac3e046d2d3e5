package web

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
)

// loggedRuling words what a line of the log says of results: the one typed and
// the one that it replaced, or the matches that a withdrawal forfeited. It is
// empty for any other line.
func (v *visit) loggedRuling(entry events.LogEntry) string {
	details := entry.Details
	if count, _ := strconv.Atoi(details["forfeits"]); count > 0 {
		return v.t("log.forfeits", "Count", count)
	}
	if entry.Match == nil {
		return ""
	}
	var results []string
	for _, prefix := range []string{"previous_", ""} {
		if score := details[prefix+"score"]; score != "" {
			p := *entry.Match
			p.Outcome, p.FirstGames, p.SecondGames = tournament.Outcome(details[prefix+"outcome"]), 0, 0
			p.DrawnGames, _ = strconv.Atoi(details[prefix+"drawn_games"])
			// A forfeit is stored as signs.
			_, err := fmt.Sscanf(score, "%d–%d", &p.FirstGames, &p.SecondGames)
			p.Forfeit = err != nil
			results = append(results, v.resultText(p))
		}
	}
	return strings.Join(results, " → ")
}
