package exports

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/tournament"
)

// teams has a line for each player.
func (t *sheet) teams(snap *reading.Snapshot) {
	t.heading("csv.team", "csv.board_order", "csv.name", "csv.account", "csv.club", "csv.member_category", "csv.rating", "csv.captain", "csv.status")
	for _, team := range snap.Teams() {
		for i, player := range team.Players {
			mark, status := "", team.Status
			if !state.InTeam(snap.Entry(player.Participant.ID)) {
				status = player.Status
			}
			if team.Captain != nil && team.Captain.ID == player.Participant.ID {
				mark = "X"
			}
			t.add(team.Participant.Name, i+1, player.Participant.Name, accountOf(player), team.Club, player.Category, optional(player.Rating),
				mark, t.lang.T("csv.entry."+string(status)))
		}
	}
}

func (t *sheet) teamStandings(snap *reading.Snapshot) {
	headings := []string{"csv.rank", "csv.team", "csv.club", "csv.group", "csv.status", "csv.won", "csv.drawn", "csv.lost", "csv.match_points"}
	for _, tieBreak := range snap.Settings.TieBreaks {
		headings = append(headings, "csv.tie_break."+string(tieBreak))
	}
	t.heading(headings...)
	for board := range snap.Plan.Boards {
		t.rows[0] = append(t.rows[0], t.lang.T("print.on_board", "Number", board+1))
	}
	for _, row := range snap.Standings(false) {
		cells := make([]any, len(t.rows[0]))
		at := copy(cells, []any{
			row.Rank, row.Participant.Name, row.Club, optional(row.Group), t.lang.T("csv.entry." + string(row.Status)),
			row.Won, row.Drawn, row.Lost, row.Points,
		})
		for i, value := range row.TieBreaks {
			cells[at+i] = value.Value
		}
		for i, points := range row.ByBoard {
			cells[len(headings)+i] = points
		}
		t.add(cells...)
	}
}

func (t *sheet) place(slot tournament.Slot) []any {
	return []any{t.lang.T("csv.stage." + string(slot.Stage)), optional(slot.Group), slot.Round, slot.Board}
}

// both gives the two cells of a score, which are empty without one.
func both(points []float64) []any {
	if len(points) == 0 {
		return make([]any, 2)
	}
	return []any{points[0], points[1]}
}

func nameOf(card *players.Card) string {
	if card == nil {
		return ""
	}
	return card.Name
}

func (t *sheet) encounters(snap *reading.Snapshot) {
	t.heading("csv.stage", "csv.group", "csv.round", "csv.table", "csv.first_team", "csv.second_team", "csv.first_board_points",
		"csv.second_board_points", "csv.result", "csv.decided_by", "csv.first_match_points", "csv.second_match_points", "csv.match")
	points := pointsBySeat(snap)
	for _, stored := range snap.Pairings {
		if stored.Voided {
			continue
		}
		p, decidedBy := snap.PairingView(stored), ""
		if by := snap.EncounterOf(p).DecidedBy; by != "" {
			decidedBy = t.lang.T("csv.decided_by." + by)
		}
		t.add(slices.Concat(t.place(p.Slot), []any{p.First.Name, nameOf(p.Second)}, both(p.BoardPoints), []any{
			t.lang.T("csv.result." + resultKey(p)), decidedBy, points[seat{stored.FirstID, p.Slot}], points[seat{stored.SecondID, p.Slot}], p.MatchID,
		})...)
	}
}

// boards lists each from the side of its encounter's first team.
func (t *sheet) boards(snap *reading.Snapshot) {
	t.heading("csv.stage", "csv.group", "csv.round", "csv.table", "csv.team_board", "csv.first_team", "csv.first_team_player",
		"csv.second_team", "csv.second_team_player", "csv.first_team_colour", "csv.first_board_points", "csv.second_board_points",
		"csv.first_games", "csv.second_games", "csv.drawn_games", "csv.result", "csv.match")
	for _, encounter := range snap.Encounters() {
		for _, board := range encounter.Boards {
			var number, colour any = board.Number, nil
			p, side := board.Pairing, snap.Rules.Variant.FirstMover()
			if p.Teams[0].ID != encounter.Participants[0].ID {
				p, side = p.Turned(), side.Opponent()
			}
			if p.Decider {
				number = t.lang.T("print.decider")
			} else {
				colour = t.lang.T("board.side." + side.String())
			}
			t.add(slices.Concat(t.place(encounter.Slot), []any{
				number, encounter.Participants[0].Name, nameOf(board.Players[0]), encounter.Participants[1].Name, nameOf(board.Players[1]), colour,
			}, both(board.Points), []any{p.FirstGames, p.SecondGames, p.DrawnGames, t.lang.T("csv.result." + resultKey(p)), p.MatchID})...)
		}
	}
}

func (t *sheet) boardTables(snap *reading.Snapshot) {
	t.heading("csv.team_board", "csv.rank", "csv.name", "csv.account", "csv.team", "csv.points", "csv.played", "csv.won", "csv.drawn", "csv.lost")
	for _, table := range snap.BoardTables() {
		for _, row := range table.Rows {
			t.add(table.Board, row.Rank, row.Participant.Name, accountOf(row.Entry), nameOf(row.Team), row.Points, row.Played, row.Won, row.Drawn, row.Lost)
		}
	}
}

func (t *sheet) clubStandings(snap *reading.Snapshot) {
	t.heading("csv.rank", "csv.club", "csv.points", "club_ranking.players", "csv.counted")
	for _, row := range snap.ClubStandings() {
		counted := make([]string, len(row.Counted))
		for i, scorer := range row.Counted {
			counted[i] = scorer.Participant.Name + " (" + events.Decimal(t.lang, scorer.Points) + ")"
		}
		t.add(row.Rank, row.Club, row.Points, row.Players, strings.Join(counted, " + "))
	}
}
