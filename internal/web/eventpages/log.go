package eventpages

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// loggedRuling words what a line of the log says of results: the one typed and
// the one that it replaced, or the matches that a withdrawal forfeited. It is
// empty for any other line.
func loggedRuling(v *ui.Visit, entry events.LogEntry) string {
	details := entry.Details
	if count, _ := strconv.Atoi(details["forfeits"]); count > 0 {
		return v.T("log.forfeits", "Count", count)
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
			results = append(results, ResultText(v, p))
		}
	}
	return strings.Join(results, " → ")
}

// logDetails are the particulars of an act of the desk: whom it concerned, and its figures.
func logDetails(v *ui.Visit, entry events.LogEntry) string {
	var parts []string
	if entry.Player != nil {
		parts = append(parts, entry.Player.Name)
	}
	details := entry.Details
	number := func(key string) int {
		value, _ := strconv.Atoi(details[key])
		return value
	}
	switch ruling := loggedRuling(v, entry); {
	case ruling != "":
		parts = append(parts, ruling)
	case details["outcome"] == string(tournament.Drawn):
		parts = append(parts, v.T("desk.draw"))
	case details["outcome"] != "" && entry.Player != nil:
		parts[0] = v.T("desk.wins", "Name", entry.Player.Name)
	case number("team_board") > 0:
		parts = append(parts, v.T("team.board", "Number", number("team_board")))
	case number("seconds") > 0:
		parts = append(parts, v.Duration(time.Duration(number("seconds"))*time.Second))
	case number("max_games") > 0:
		parts = append(parts, v.T("terms.at_most", "Count", number("max_games")))
	case details["max_games"] != "":
		parts = append(parts, v.T("event.log.no_cap"))
	case details["rounds"] != "":
		parts = append(parts, v.T("swiss.byes.rounds")+" "+details["rounds"])
	case number("count") > 0:
		parts = append(parts, v.T("event.entrants", "Count", number("count")))
	case number("round") > 0:
		parts = append(parts, v.T("event.round.rounds", "Number", number("round")))
	case number("number") > 0:
		parts = append(parts, v.T("desk.sheet", "Number", number("number")))
	}
	return strings.Join(parts, ", ")
}
