package team

import (
	"cmp"
	"slices"
	"sort"

	"github.com/damiera/damiera/tournament"
)

// Scores are the encounters of an event, from which its tables come.
type Scores struct {
	rules  Rules
	bySlot map[tournament.Slot]scored
}

type scored struct {
	Encounter
	Score
}

// Scores adds up every encounter that counts.
func (r Rules) Scores(encounters map[tournament.Slot]Encounter) Scores {
	scores := Scores{rules: r, bySlot: make(map[tournament.Slot]scored, len(encounters))}
	for slot, e := range encounters {
		scores.bySlot[slot] = scored{e, r.Score(e, slot.Stage.NeedsWinner())}
	}
	return scores
}

func (e Encounter) side(team string) int {
	if e.Teams[1] == team {
		return 1
	}
	return 0
}

// Points returns a team's board points in the encounter at a slot, and its opponent's. A bye has none.
func (s Scores) Points(slot tournament.Slot, team string) (own, against float64) {
	e := s.bySlot[slot]
	side := e.side(team)
	return e.Points[side], e.Points[1-side]
}

// BoardPoints adds up those of the encounters that a line of a table counts.
func (s Scores) BoardPoints(row tournament.Standing) tournament.TieBreakValue {
	value := tournament.TieBreakValue{TieBreak: BoardPoints, Shares: make([]tournament.Share, 0, len(row.Encounters))}
	for _, enc := range row.Encounters {
		if own, _ := s.Points(enc.Slot, row.Entrant.ID); own != 0 {
			value.Value += own
			value.Shares = append(value.Shares, tournament.Share{Round: enc.Round, Opponent: enc.Opponent, Value: own})
		}
	}
	return value
}

// ByBoard is [Scores.BoardPoints] for each board.
func (s Scores) ByBoard(row tournament.Standing) []float64 {
	totals := make([]float64, s.rules.Boards)
	for _, enc := range row.Encounters {
		e := s.bySlot[enc.Slot]
		side := e.side(row.Entrant.ID)
		for board, points := range e.ByBoard {
			totals[board] += points[side]
		}
	}
	return totals
}

// BreakTie is the TieBreaker of a [tournament.Event].
func (s Scores) BreakTie(tieBreak tournament.TieBreak, tied []tournament.Standing) (values []tournament.TieBreakValue) {
	switch tieBreak {
	case BoardPoints:
		for _, row := range tied {
			values = append(values, s.BoardPoints(row))
		}
	case HigherBoards:
		totals := make([][]float64, len(tied))
		for i, row := range tied {
			totals[i] = s.ByBoard(row)
		}
		sorted := slices.SortedFunc(slices.Values(totals), slices.Compare)
		for _, own := range totals {
			behind := sort.Search(len(sorted), func(i int) bool { return slices.Compare(sorted[i], own) >= 0 })
			values = append(values, tournament.TieBreakValue{TieBreak: HigherBoards, Value: float64(behind)})
		}
	}
	return values
}

// BoardRow is what one player has scored on one board.
type BoardRow struct {
	// Rank is shared by those who are level on points and on matches.
	Rank   int
	Player string
	Points float64
	// Won, Drawn and Lost count matches, forfeits included.
	Won, Drawn, Lost int
}

// Played counts the row's matches.
func (row BoardRow) Played() int { return row.Won + row.Drawn + row.Lost }

// BoardTables ranks the players of each board by points, and then by fewer
// matches. It leaves out the encounters of the teams that are struck from the table.
func (s Scores) BoardTables(struck map[string]bool) [][]BoardRow {
	tables := make([][]BoardRow, s.rules.Boards)
	for board := range tables {
		rows := map[string]BoardRow{}
		for _, e := range s.bySlot {
			if board >= len(e.Boards) || e.Boards[board].Result.Outcome == "" || struck[e.Teams[0]] || struck[e.Teams[1]] {
				continue
			}
			result := e.Boards[board].Result
			for side, player := range e.Boards[board].Players {
				if player != "" {
					rows[player] = rows[player].with(player, result.Outcome, e.ByBoard[board][side])
				}
				result = Swapped(result)
			}
		}
		tables[board] = ranked(rows)
	}
	return tables
}

// with adds a match in which the player was the first side.
func (row BoardRow) with(player string, outcome tournament.Outcome, points float64) BoardRow {
	row.Player, row.Points = player, row.Points+points
	switch outcome {
	case tournament.FirstWins:
		row.Won++
	case tournament.Drawn:
		row.Drawn++
	default:
		row.Lost++
	}
	return row
}

func ranked(byPlayer map[string]BoardRow) []BoardRow {
	rows := make([]BoardRow, 0, len(byPlayer))
	for _, row := range byPlayer {
		rows = append(rows, row)
	}
	level := func(a, b BoardRow) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Played(), b.Played()))
	}
	slices.SortFunc(rows, func(a, b BoardRow) int { return cmp.Or(level(a, b), cmp.Compare(a.Player, b.Player)) })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && level(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
