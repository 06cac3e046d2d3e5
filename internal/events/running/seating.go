package running

import (
	"cmp"
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// A Seating is a board to be made, with the first team's player and the second's. An empty seat has none.
type Seating struct {
	Encounter *storage.Pairing
	Board     int
	Players   [2]string
}

// Seat gives encounters what they lack: their boards, from the line-ups, or else their deciding match.
func (c *Change) Seat(encounters ...*storage.Pairing) error {
	if len(encounters) == 0 {
		return nil
	}
	var seatings []Seating
	lists := c.Lists()
	for _, p := range encounters {
		switch p = c.Pairings[p.Position]; {
		case state.AwaitsLineUps(p):
			seatings = append(seatings, c.lineUp(c.EditPairing(p), lists)...)
		case state.IsOpen(p) && c.DeciderOf(p) == nil:
			seatings = append(seatings, c.decider(p, lists))
		}
	}
	return c.AddBoards(seatings...)
}

func (c *Change) lineUp(encounter *storage.Pairing, lists map[string][]*storage.Entry) []Seating {
	encounter.LineUpBy = 0
	if c.IsLeague() {
		encounter.PlayBy = c.playBy(state.SlotOf(encounter))
	}
	seatings, round := make([]Seating, c.Plan.Boards), state.LineUpRound(state.SlotOf(encounter))
	for side, teamID := range []string{encounter.FirstID, encounter.SecondID} {
		entry := c.Entry(teamID)
		seats, _ := c.LineUp(entry, lists[teamID], round)
		for i, playerID := range seats {
			seatings[i].Encounter, seatings[i].Board, seatings[i].Players[side] = encounter, i+1, playerID
		}
		if round == 0 && entry.LineUps[round] != nil {
			c.KeepLineUp(entry, round, nil) // It was for one encounter of the bracket.
		}
	}
	return seatings
}

// KeepLineUp stores a team's line-up for a round or, if it is empty, forgets it.
func (c *Change) KeepLineUp(entry *storage.Entry, round int, playerIDs []string) {
	lineUps := map[int][]int{} // The stored ones are shared with the state that others are reading.
	maps.Copy(lineUps, entry.LineUps)
	delete(lineUps, round)
	for _, playerID := range playerIDs {
		position := -1
		if playerID != "" {
			position = c.Entry(playerID).Position
		}
		lineUps[round] = append(lineUps[round], position)
	}
	c.EditEntry(entry).LineUps = lineUps
}

// decider seats the players of board 1 or, for one who is missing, the next of their team.
func (c *Change) decider(encounter *storage.Pairing, lists map[string][]*storage.Entry) Seating {
	seating, played := Seating{Encounter: encounter, Board: c.Plan.Boards + 1}, c.Played(encounter)
	for side, teamID := range played.Teams {
		var candidates []string
		for _, board := range played.Boards {
			candidates = append(candidates, board.Players[side])
		}
		candidates = append(candidates, state.Available(lists[teamID])...)
		at := slices.IndexFunc(candidates, func(playerID string) bool { return state.InTeam(c.Entry(playerID)) })
		if at >= 0 && c.Entry(teamID).Departure == "" {
			seating.Players[side] = candidates[at]
		}
	}
	return seating
}

// AddBoards creates the matches of boards whose places are free. An empty seat is forfeited at once.
func (c *Change) AddBoards(seatings ...Seating) error {
	matches := make([]*storage.Match, len(seatings))
	var open []*storage.Pairing
	for i, seating := range seatings {
		p, stage := c.boardPairing(seating), tournament.StageRounds
		rules := c.RulesFor(stage, 0)
		if seating.Board > c.Plan.Boards {
			rules, stage = c.Rules, p.Stage
		}
		matches[i] = c.newMatch(p, rules, c.Staging(stage, nil))
		row := &storage.Pairing{
			MatchID: matches[i].ID, TournamentID: c.Row.ID, EncounterID: seating.Encounter.MatchID, TeamBoard: seating.Board,
			Stage: p.Stage, GroupNumber: p.Group, Round: p.Round, Board: p.Board, ToFinal: p.ToFinal, FirstID: p.First, SecondID: p.Second,
		}
		state.SetResult(row, p.Result)
		if p.Open() {
			open = append(open, row)
		}
		if p.Open() && c.IsLeague() {
			row.PlayBy, row.RemindedAt = c.playBy(p.Slot), c.Tx.Now.Wall
		}
		c.AppendBoard(row)
		c.editedBoards[row.Position] = row
	}
	if err := c.Runner.Play.Create(c.Tx, matches...); err != nil {
		return err
	}
	c.Recount()
	for _, p := range open {
		if c.Row.Status != storage.Paused {
			break
		}
		if err := c.WithMatch(p, c.Runner.Play.Hold); err != nil {
			return err
		}
	}
	if !c.IsLeague() {
		return nil
	}
	return c.announceFixtures(open)
}

// boardPairing gives a seating its colours.
func (c *Change) boardPairing(s Seating) tournament.Pairing {
	p := tournament.Pairing{
		Slot: state.SlotOf(s.Encounter), ToFinal: s.Encounter.ToFinal,
		First: cmp.Or(s.Players[0], s.Encounter.FirstID), Second: cmp.Or(s.Players[1], s.Encounter.SecondID),
		Result: team.Forfeit(s.Players[0] == "", s.Players[1] == ""),
	}
	if c.Swaps(s.Board) {
		p.First, p.Second, p.Result = p.Second, p.First, team.Swapped(p.Result)
	}
	return p
}
