package team

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/damiera/damiera/tournament"
)

func TestRandomEvents(t *testing.T) {
	for i, format := range slices.DeleteFunc(tournament.Formats(), func(f tournament.Format) bool { return !Plays(f) }) {
		for field := 2; field <= 24; field++ {
			t.Run(fmt.Sprint(format, "/", field), func(t *testing.T) {
				e := &randomEvent{t: t, random: rand.New(rand.NewPCG(uint64(i), uint64(field))), played: map[tournament.Slot]Encounter{}}
				e.draw(format, field)
				e.playOut()
				e.recount()
			})
		}
	}
}

type randomEvent struct {
	tournament.Event
	t      *testing.T
	random *rand.Rand
	rules  Rules
	played map[tournament.Slot]Encounter
}

func (e *randomEvent) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *randomEvent) draw(format tournament.Format, field int) {
	e.rules = Rules{Boards: MinBoards + e.random.IntN(3), Points: standard.Points, FixedOrder: e.random.IntN(2) == 0}
	var err error
	e.Settings, err = tournament.Settings{Format: format, Rounds: 5}.Normalise()
	e.check(err)
	e.Settings.TieBreaks, _ = Ranking(format, nil)
	for i := range field {
		e.Entrants = append(e.Entrants, tournament.Entrant{ID: string(rune('A' + i)), Lot: i + 1})
	}
	e.Entrants, err = tournament.Draw(e.Settings, tournament.ByLot, e.Entrants)
	e.check(err)
}

func (e *randomEvent) playOut() {
	for turn := range 500 {
		e.TieBreaker = e.rules.Scores(e.played).BreakTie
		step, err := e.Next()
		if errors.Is(err, tournament.ErrDeadEnd) {
			e.Closed, err = true, nil
		}
		e.check(err)
		if step.Finished && len(step.Reset)+len(step.Forfeited)+len(step.Due) == 0 {
			return
		}
		e.Event = e.Apply(step)
		for _, p := range step.Reset {
			delete(e.played, p.Slot)
		}
		if at := e.random.IntN(len(e.Entrants)); turn < 20 && e.random.IntN(6) == 0 && !e.Entrants[at].Left() {
			e.Entrants[at], err = e.Withdraw(e.Entrants[at].ID)
			e.check(err)
		}
		corrected := -1
		if turn < 20 {
			corrected = e.random.IntN(1 + 2*len(e.Pairings))
		}
		for i, p := range e.Pairings {
			if _, known := e.played[p.Slot]; !p.IsBye() && (!known || i == corrected) {
				e.played[p.Slot] = e.play(p)
				e.Pairings[i].Result = e.rules.Score(e.played[p.Slot], p.Stage.NeedsWinner()).Result
			}
		}
	}
	e.t.Fatal("the event is stuck")
}

// play seats two teams by line-ups that may break any rule.
func (e *randomEvent) play(p tournament.Pairing) Encounter {
	enc := Encounter{Teams: [2]string{p.First, p.Second}, Boards: make([]Board, e.rules.Boards), Decider: results[[]rune("10")[e.random.IntN(2)]]}
	for side, teamID := range enc.Teams {
		list, given := []string{teamID + "1", teamID + "2", teamID + "3", teamID + "4", teamID + "5"}, make([]string, e.rules.Boards)
		for i := range given {
			given[i] = append(list, "", "stranger")[e.random.IntN(7)]
		}
		if slices.ContainsFunc(e.Entrants, func(entrant tournament.Entrant) bool { return entrant.ID == teamID && entrant.Left() }) {
			list = nil
		}
		seats, _ := e.rules.LineUp(list, given)
		for i, player := range seats {
			if enc.Boards[i].Players[side] = player; player != "" && (player[:1] != teamID || slices.Contains(seats[:i], player)) {
				e.t.Fatalf("%s fields %q", teamID, seats)
			}
		}
	}
	for i, board := range enc.Boards {
		drawn := results[[]rune("111000======+-x")[e.random.IntN(15)]]
		enc.Boards[i].Result = cmp.Or(Forfeit(board.Players[0] == "", board.Players[1] == ""), drawn)
	}
	return enc
}

var worth = map[tournament.Outcome][2]float64{tournament.FirstWins: {2, 0}, tournament.SecondWins: {0, 2}, tournament.Drawn: {1, 1}}

// A line is a team's, recounted from the boards.
type line struct {
	points, boardPoints float64
	byBoard             []float64
	against             map[string]float64
}

func (e *randomEvent) lines() map[string]*line {
	lines, struck := map[string]*line{}, map[string]bool{}
	for _, entrant := range e.Entrants {
		lines[entrant.ID] = &line{byBoard: make([]float64, e.rules.Boards), against: map[string]float64{}}
		struck[entrant.ID] = entrant.Exit == tournament.ExitStruck
	}
	for _, p := range e.Pairings {
		if p.IsBye() && e.Settings.Format.Traits().Byes {
			lines[p.First].points += 2
		}
		if p.IsBye() || struck[p.First] || struck[p.Second] {
			continue
		}
		var byBoard [2][]float64
		var sum [2]float64
		for _, board := range e.played[p.Slot].Boards {
			for side, points := range worth[board.Result.Outcome] {
				byBoard[side], sum[side] = append(byBoard[side], points), sum[side]+points
			}
		}
		lead := cmp.Compare(sum[0], sum[1])
		if decided := worth[e.played[p.Slot].Decider.Outcome]; p.Stage != tournament.StageRounds {
			lead = cmp.Or(lead, slices.Compare(byBoard[0], byBoard[1]), cmp.Compare(decided[0], decided[1]))
		}
		points := [2]float64{float64(1 + lead), float64(1 - lead)}
		if sum == [2]float64{} {
			points = sum
		}
		if worth[p.Result.Outcome] != points {
			e.t.Fatalf("%+v ends %+v", e.played[p.Slot], p.Result)
		}
		for side, teamID := range []string{p.First, p.Second} {
			if own := lines[teamID]; p.Stage == tournament.StageRounds || e.Settings.Format.Traits().Eliminates() {
				own.points, own.boardPoints = own.points+points[side], own.boardPoints+sum[side]
				own.against[p.Opponent(teamID)] += points[side] // A Swiss may repeat a pairing that was forfeited.
				for i, scored := range byBoard[side] {
					own.byBoard[i] += scored
				}
			}
		}
	}
	return lines
}

// key has all that ranks a team in a table, in order.
func key(lines map[string]*line, table []tournament.Standing, teamID string) []float64 {
	own := lines[teamID]
	tied := slices.DeleteFunc(slices.Clone(table), func(row tournament.Standing) bool {
		return lines[row.Entrant.ID].points != own.points || lines[row.Entrant.ID].boardPoints != own.boardPoints
	})
	direct, berger, meetings := 0.0, 0.0, 0
	for _, row := range tied {
		direct += own.against[row.Entrant.ID]
		for _, other := range tied {
			if _, met := lines[row.Entrant.ID].against[other.Entrant.ID]; met {
				meetings++
			}
		}
	}
	if meetings < len(tied)*(len(tied)-1) {
		direct = 0
	}
	for opponent, points := range own.against {
		berger += points / 2 * lines[opponent].points
	}
	return append([]float64{own.points, own.boardPoints, direct, berger}, own.byBoard...)
}

func (e *randomEvent) recount() {
	lines, scores, tables := e.lines(), e.rules.Scores(e.played), e.Tables()
	for _, row := range e.Standings() {
		own := lines[row.Entrant.ID]
		if row.Points != own.points || scores.BoardPoints(row).Value != own.boardPoints || !slices.Equal(scores.ByBoard(row), own.byBoard) {
			e.t.Fatalf("%+v, recounted as %+v", row, own)
		}
	}
	if !e.Settings.Format.Traits().Bracket {
		tables = append(tables, e.Standings())
	}
	for _, table := range tables {
		table = slices.DeleteFunc(table, func(row tournament.Standing) bool { return row.Entrant.Exit == tournament.ExitStruck })
		for _, row := range table {
			own, rank := key(lines, table, row.Entrant.ID), 1
			for _, other := range table {
				rank += max(0, slices.Compare(key(lines, table, other.Entrant.ID), own))
			}
			if shown := []float64{row.Points, row.TieBreaks[0].Value, row.TieBreaks[1].Value, row.TieBreaks[2].Value}; row.Rank != rank || !slices.Equal(shown, own[:4]) {
				e.t.Fatalf("%s is at %d with %v, recounted as %d with %v", row.Entrant.ID, row.Rank, shown, rank, own)
			}
		}
	}
}
