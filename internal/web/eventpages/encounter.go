package eventpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

// EncounterPage is an encounter of two teams, in public or at the desk.
type EncounterPage struct {
	EventPage
	Encounter events.TeamEncounter
	Line      TeamLine
	// Pairings are its boards.
	Pairings []events.Pairing
	Verdict  string
}

// ReadEncounter shows the event's encounter with an id.
func ReadEncounter(v *ui.Visit, e EventPage, id string) (EncounterPage, error) {
	stored, err := e.Snapshot.EncounterByID(id)
	if err != nil {
		return EncounterPage{}, err
	}
	p, open := e.Snapshot.PairingView(stored), 0
	page := EncounterPage{EventPage: e, Encounter: e.Snapshot.EncounterOf(p)}
	page.Line = encounterLine(v, e, p, page.Encounter)
	for _, board := range page.Encounter.Boards {
		if page.Pairings = append(page.Pairings, board.Pairing); !board.Pairing.Status.Over() {
			open++
		}
	}
	switch {
	case p.Second == nil || p.Reset:
	case p.Outcome != "":
		page.Verdict = ResultText(v, p)
	case open > 0:
		page.Verdict = v.T("team.encounter.open", "Count", open)
	}
	return page, nil
}

// Has reports whether the team with a handle is one of the two.
func (p EncounterPage) Has(handle string) bool { return slices.Contains(p.Encounter.Teams, handle) }

// eventEncounter adds each board's latest game. The id of a board leads to its encounter.
func eventEncounter(v *ui.Visit, e EventPage) error {
	if p := e.Snapshot.ByMatch()[v.Param("encounter")]; p != nil && state.IsTeamBoard(p) {
		return v.Redirect(events.EncounterPath(e.ID, p.EncounterID))
	}
	encounter, err := ReadEncounter(v, e, v.Param("encounter"))
	if err != nil {
		return err
	}
	latest, err := v.App.Play.LatestGames(v.Ctx, encounter.Encounter.Matches)
	if err != nil {
		return err
	}
	page := struct {
		EncounterPage
		Games  []EventBoard
		Moving bool
	}{EncounterPage: encounter}
	for _, p := range page.Pairings {
		if game, has := latest[p.MatchID]; has {
			page.Games = append(page.Games, EventBoardOf(game, p))
		}
		// A league's board starts when its players are ready, which the tournament's version does not tell.
		page.Moving = page.Moving || !e.OverTheBoard && !p.Status.Over()
	}
	return v.Render("event_encounter", page)
}

func eventBoardTables(v *ui.Visit, e EventPage) error {
	page := struct {
		EventPage
		Tables []events.BoardTable
		Board  int
		Rows   paging.List[events.BoardStanding]
	}{EventPage: e, Board: v.Form.Number("board", 1)}
	if !e.HasTeams() || !e.Drawn() {
		return v.Render("event_board_tables", page)
	}
	err := cmp.Or(v.Form.Err, fault.CheckRange("board", page.Board, 1, e.Plan.Boards))
	if err != nil {
		return err
	}
	page.Tables = e.Snapshot.BoardTables()
	if page.Rows, err = paging.Slice(v.Paging(standingsPerPage), page.Tables[page.Board-1].Rows); err != nil {
		return err
	}
	return v.Render("event_board_tables", page)
}
