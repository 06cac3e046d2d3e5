package eventpages

import (
	"html/template"
	"slices"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

const (
	boardsPerPage = 120
	// roundLinks is how many rounds a page links to; an arena may have thousands.
	roundLinks = 40
)

type roundPage struct {
	EventPage
	Rounds []events.Round
	Round  events.Round
	Listed Listed[events.Pairing]
}

// eventRound shows the round that the address names, or else the current one.
func eventRound(v *ui.Visit, e EventPage) (err error) {
	rounds := e.Snapshot.Rounds()
	at := CurrentRound(rounds)
	if stage := tournament.Stage(v.Param("stage")); stage != "" {
		at = slices.IndexFunc(rounds, func(r events.Round) bool {
			return r.Stage == stage && strconv.Itoa(r.Number) == v.Param("number")
		})
		if at < 0 {
			return fault.NotFound("round")
		}
	}
	page := roundPage{EventPage: e}
	var rows []*storage.Pairing
	if at >= 0 {
		first := max(0, min(at-roundLinks/2, len(rounds)-roundLinks))
		page.Rounds, _ = cutList(rounds[first:], roundLinks)
		page.Round, rows = rounds[at], e.Snapshot.RowsOf(rounds[at])
		page.Round.Resting = e.Snapshot.RestingIn(page.Round, rows)
	}
	if page.Listed, err = ListRows(v, e, rows); err != nil {
		return err
	}
	return v.Render("event_round", page)
}

// CurrentRound is the index of the first round in play, or else of the last one
// played, or else of the first to come. It is -1 without rounds.
func CurrentRound(rounds []events.Round) int {
	current := min(0, len(rounds)-1)
	for i, round := range rounds {
		switch {
		case inPlay(round):
			return i
		case round.Published && round.Stage != tournament.StageThirdPlace:
			current = i
		}
	}
	return current
}

func inPlay(round events.Round) bool { return round.Published && round.Open > 0 }

// isFinale reports whether a round is a knockout's final or its match for third place, which go together.
func isFinale(round events.Round) bool {
	return round.Stage == tournament.StageThirdPlace || round.Stage == tournament.StageKnockout && round.ToFinal == 0
}

// CurrentRows are the matches being played, among the finished ones of
// their rounds so that no line moves when a result comes in.
func CurrentRows(e EventPage) (rows []*storage.Pairing) {
	if e.League || e.Format.Traits().Continuous {
		return e.Snapshot.OpenMatches()
	}
	rounds := e.Snapshot.Rounds()
	current := CurrentRound(rounds)
	for i, round := range rounds {
		if round.Published && (inPlay(round) || i == current || isFinale(round) && isFinale(rounds[current])) {
			rows = append(rows, e.Snapshot.RowsOf(round)...)
		}
	}
	return rows
}

// FirstPairings shows up to so many of CurrentRows, and says whether there are more.
func FirstPairings(e EventPage, most int) (shown []events.Pairing, more bool) {
	rows, more := cutList(CurrentRows(e), most)
	return e.Snapshot.PairingViews(rows), more
}

// EventBoard is a game in progress, with the score of its match.
type EventBoard struct {
	Game                   play.GameSummary
	Pairing                events.Pairing
	WhiteGames, BlackGames int
}

// EventBoardOf turns the score of a game's match to its colours.
func EventBoardOf(game play.GameSummary, p events.Pairing) EventBoard {
	if game.WhitePlayer.ID == p.First.ID {
		return EventBoard{game, p, p.FirstGames, p.SecondGames}
	}
	return EventBoard{game, p, p.SecondGames, p.FirstGames}
}

func eventBoards(v *ui.Visit, e EventPage) error {
	games, err := v.App.Play.OpenGames(v.Ctx, v.Viewer, e.ID, paging.Request{Limit: boardsPerPage, Cursor: v.Form.Text("cursor")})
	if err != nil {
		return err
	}
	gameOf := make(map[string]play.GameSummary, len(games.Items))
	for _, game := range games.Items {
		gameOf[game.MatchID] = game
	}
	// In the order of the pairings, a match keeps its place from one game to the next.
	var boards []EventBoard
	for _, p := range e.Snapshot.OpenMatches() {
		if game, playing := gameOf[p.MatchID]; playing {
			boards = append(boards, EventBoardOf(game, e.Snapshot.PairingView(p)))
		}
	}
	return v.Render("event_boards", struct {
		EventPage
		Boards []EventBoard
		Next   *string
	}{e, boards, games.Next})
}

// seatClock is one side's time, which counts down while it runs.
func seatClock(v *ui.Visit, game play.GameSummary, side string) template.HTML {
	clock := game.Clock
	if clock == nil {
		return ""
	}
	left := time.Duration(clock.WhiteMS) * time.Millisecond
	if side == "black" {
		left = time.Duration(clock.BlackMS) * time.Millisecond
	}
	if clock.Running != nil && *clock.Running == side && clock.StartsInMS == 0 {
		return v.TimeElement(v.Now().Add(left), "countdown")
	}
	return template.HTML(template.HTMLEscapeString(v.TimeLeft(left)))
}
