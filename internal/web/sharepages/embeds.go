package sharepages

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// maxRows cuts a framed list, which every visitor of the other site fetches at every result.
const maxRows = 200

type eventEmbed struct {
	eventpages.EventPage
	// Heading names what is shown, and Whole is the page that has all of it.
	Heading, Whole string
	Standings      []events.Standing
	Pairings       []events.Pairing
	BoardTables    []events.BoardTable
	Clubs          []events.ClubStanding
	Cut            bool
	Bracket        eventpages.BracketLayout
}

func embedStandings(v *ui.Visit, e eventpages.EventPage) error {
	page := eventEmbed{EventPage: e, Heading: v.T("share.standings"), Whole: e.Path + "/standings"}
	page.Standings, page.Cut = firstRows(e.Snapshot.Standings(false))
	return v.Render("embed_event", page)
}

func embedPairings(v *ui.Visit, e eventpages.EventPage) error {
	page := eventEmbed{EventPage: e, Heading: v.T("share.pairings"), Whole: e.Path + "/rounds"}
	page.Pairings, page.Cut = eventpages.FirstPairings(e, maxRows)
	return v.Render("embed_event", page)
}

// embedEncounters is embedPairings with each encounter's boards, of which there are no more than a list has rows.
func embedEncounters(v *ui.Visit, e eventpages.EventPage) error {
	page := eventEmbed{EventPage: e, Heading: v.T("share.encounters"), Whole: e.Path + "/rounds"}
	page.Pairings, page.Cut = eventpages.FirstPairings(e, maxRows/max(1, e.Plan.Boards))
	return v.Render("embed_event", page)
}

func embedBoardTables(v *ui.Visit, e eventpages.EventPage) error {
	page := eventEmbed{EventPage: e, Heading: v.T("share.board-tables"), Whole: e.Path + "/board-tables"}
	for _, table := range e.Snapshot.BoardTables() {
		if most := maxRows / e.Plan.Boards; len(table.Rows) > most {
			table.Rows, page.Cut = table.Rows[:most], true
		}
		if len(table.Rows) > 0 {
			page.BoardTables = append(page.BoardTables, table)
		}
	}
	return v.Render("embed_event", page)
}

func embedClubs(v *ui.Visit, e eventpages.EventPage) error {
	page := eventEmbed{EventPage: e, Heading: v.T("share.clubs"), Whole: e.Path + "/clubs"}
	page.Clubs, page.Cut = firstRows(e.Snapshot.ClubStandings())
	return v.Render("embed_event", page)
}

func embedBracket(v *ui.Visit, e eventpages.EventPage) error {
	return v.Render("embed_event", eventEmbed{
		EventPage: e, Heading: v.T("share.bracket"), Whole: e.Path + "/bracket", Bracket: eventpages.ReadBracket(v, e),
	})
}

func firstRows[T any](all []T) (kept []T, cut bool) {
	return all[:min(len(all), maxRows)], len(all) > maxRows
}

func embedGame(v *ui.Visit) error {
	game, err := v.App.Play.Game(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render("embed_game", game)
}

// gameState says whose turn it is, or how the game ended.
func gameState(v *ui.Visit, game *play.Game) string {
	switch {
	case game.Status == storage.Cancelled:
		return v.T("game.cancelled")
	case game.Status == storage.Paused:
		return v.T("share.paused")
	case !game.Status.Over():
		return v.T("game.to_move." + game.Turn)
	case game.Result == nil:
		return v.T("match.double_forfeit")
	case *game.Result == engine.White.String():
		return v.T("game.won_by", "Name", game.WhitePlayer.Name)
	case *game.Result == engine.Black.String():
		return v.T("game.won_by", "Name", game.BlackPlayer.Name)
	}
	return v.T("game.drawn")
}
