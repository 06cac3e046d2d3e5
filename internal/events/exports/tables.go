package exports

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// Table is a part of a tournament that a spreadsheet can hold.
type Table struct {
	name string
	fill func(*sheet, *reading.Snapshot)
	// forTeams, unless it is nil, fills the table of a team event instead.
	forTeams func(*sheet, *reading.Snapshot)
}

// The tables. The entrants, and the standings of individuals, can also be imported as rosters.
var (
	Entrants      = Table{"entrants", (*sheet).entrants, (*sheet).teams}
	Standings     = Table{"standings", (*sheet).standings, (*sheet).teamStandings}
	Pairings      = Table{"pairings", (*sheet).pairings, (*sheet).encounters}
	Boards        = Table{"boards", (*sheet).boards, nil}
	BoardTables   = Table{"board-tables", (*sheet).boardTables, nil}
	ClubStandings = Table{"club-standings", (*sheet).clubStandings, nil}
)

// TableCSV returns a table as a CSV file.
func (s *Service) TableCSV(ctx context.Context, id string, table Table, lang i18n.Language) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	body, err := table.of(snap, lang).csv()
	return snap.Download("-"+table.name+".csv", csvType, body), err
}

// TableWorkbook returns a table as an .xlsx file.
func (s *Service) TableWorkbook(ctx context.Context, id string, table Table, lang i18n.Language) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	body, err := table.of(snap, lang).workbook(lang.T("csv.sheet." + table.name))
	return snap.Download("-"+table.name+".xlsx", WorkbookType, body), err
}

func (table Table) of(snap *reading.Snapshot, lang i18n.Language) *sheet {
	t := &sheet{lang: lang}
	if snap.HasTeams() && table.forTeams != nil {
		table.forTeams(t, snap)
	} else {
		table.fill(t, snap)
	}
	return t
}

// accountOf is an entrant's username, if they have an account.
func accountOf(entry events.Entry) string {
	if entry.Participant.Kind == storage.Guest {
		return ""
	}
	return entry.Player
}

func (t *sheet) entrants(snap *reading.Snapshot) {
	t.heading("csv.seed", "csv.name", "csv.account", "csv.club", "csv.member_category", "csv.rating", "csv.group", "csv.status")
	for _, entry := range snap.EntryList() {
		t.add(optional(entry.Seed), entry.Participant.Name, accountOf(entry), entry.Club, entry.Category, optional(entry.Rating),
			optional(entry.Group), t.lang.T("csv.entry."+string(entry.Status)))
	}
}

func (t *sheet) standings(snap *reading.Snapshot) {
	headings := []string{"csv.rank", "csv.name", "csv.account", "csv.club", "csv.rating", "csv.group", "csv.status",
		"csv.points", "csv.won", "csv.drawn", "csv.lost"}
	for _, tieBreak := range snap.Settings.TieBreaks {
		headings = append(headings, "csv.tie_break."+string(tieBreak))
	}
	beforeTally := len(headings)
	t.heading(append(headings, "csv.byes", "csv.forfeits_won", "csv.forfeits_lost", "csv.games_won", "csv.games_drawn", "csv.games_lost")...)
	for _, standing := range snap.Ranking() {
		row := snap.StandingView(standing, false)
		cells := []any{
			row.Rank, row.Participant.Name, accountOf(row.Entry), row.Club, optional(row.Rating),
			optional(row.Group), t.lang.T("csv.entry." + string(row.Status)), row.Points, row.Won, row.Drawn, row.Lost,
		}
		for _, value := range row.TieBreaks {
			cells = append(cells, value.Value)
		}
		t.add(slices.Concat(cells, make([]any, beforeTally-len(cells)), tally(standing.Encounters))...)
	}
}

// tally counts an entrant's byes, forfeits won and lost, and games won, drawn and lost.
func tally(encounters []tournament.Encounter) []any {
	var byes, forfeitsWon, forfeitsLost, won, drawn, lost int
	for _, enc := range encounters {
		switch {
		case enc.Opponent == "":
			byes++
		case enc.Forfeit && enc.Verdict == tournament.Won:
			forfeitsWon++
		case enc.Forfeit:
			forfeitsLost++
		}
		won, drawn, lost = won+enc.GamesWon, drawn+enc.GamesDrawn, lost+enc.GamesLost
	}
	return []any{byes, forfeitsWon, forfeitsLost, won, drawn, lost}
}

// seat is an entrant's place in a pairing.
type seat struct {
	playerID string
	tournament.Slot
}

func pointsBySeat(snap *reading.Snapshot) map[seat]any {
	points := map[seat]any{}
	for _, row := range snap.Ranking() {
		for _, enc := range row.Encounters {
			points[seat{row.Entrant.ID, enc.Slot}] = enc.Points
		}
	}
	return points
}

// pairings lists every match that counts, with its result.
func (t *sheet) pairings(snap *reading.Snapshot) {
	t.heading("csv.stage", "csv.group", "csv.round", "csv.board", "csv.first", "csv.second",
		"csv.first_games", "csv.second_games", "csv.drawn_games", "csv.result", "csv.match", "csv.first_points", "csv.second_points")
	points := pointsBySeat(snap)
	for _, stored := range snap.Pairings {
		if stored.Voided {
			continue
		}
		p, second := snap.PairingView(stored), ""
		if p.Second != nil {
			second = p.Second.Name
		}
		t.add(t.lang.T("csv.stage."+string(p.Stage)), optional(p.Group), p.Round, p.Board, p.First.Name, second,
			p.FirstGames, p.SecondGames, p.DrawnGames, t.lang.T("csv.result."+resultKey(p)), p.MatchID,
			points[seat{stored.FirstID, p.Slot}], points[seat{stored.SecondID, p.Slot}])
	}
}

func resultKey(p events.Pairing) string {
	switch {
	case p.Second == nil && p.Outcome == tournament.BothLose:
		return "absent"
	case p.Second == nil && p.Requested:
		return "requested_bye"
	case p.Second == nil:
		return "bye"
	case p.Outcome == "":
		return "open"
	case p.Forfeit && p.Outcome != tournament.Drawn:
		return string(p.Outcome) + "_forfeit"
	}
	return string(p.Outcome)
}
