package desk

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// absence turns the forfeit of an encounter, or its taking back, into rulings on
// its boards, and returns the result that those give it. It takes no other result.
func absence(s *state.State, encounter *storage.Pairing, in ResultInput) (tournament.Result, []ruling, error) {
	given, before := tournament.Result{Outcome: in.Outcome, Forfeit: true}, state.PairingOf(encounter).Result
	forfeit := in.Outcome == tournament.BothLose || in.Forfeit && (in.Outcome == tournament.FirstWins || in.Outcome == tournament.SecondWins)
	switch {
	case in.Outcome == events.NotPlayed && state.IsOpen(encounter):
		return before, nil, nil
	case in.Outcome == events.NotPlayed && encounter.Forfeit:
		given = tournament.Result{}
	case !forfeit || in.FirstGames != 0 || in.SecondGames != 0 || in.DrawnGames != 0:
		return before, nil, fault.Conflict("encounter_has_boards")
	case state.AwaitsLineUps(encounter):
		return given, nil, nil
	}
	var rulings []ruling
	for _, p := range s.BoardsOf(encounter) {
		if p.FirstGames+p.SecondGames+p.DrawnGames > 0 {
			return before, nil, fault.Conflict("encounter_begun", "Board", min(p.TeamBoard, s.Plan.Boards))
		}
		r := ruling{pairing: p, before: state.PairingOf(p).Result, result: boardForfeit(s, encounter, p, given)}
		if !s.IsDecider(p) && !r.repeats() {
			rulings = append(rulings, r)
		}
	}
	if len(rulings) == 0 {
		return before, nil, nil
	}
	result := s.With(nil, ruled(rulings)).ScoreOf(encounter).Result
	if result.Outcome == "" {
		result = tournament.Result{}
	}
	return result, rulings, nil
}

// boardForfeit is a board's result when its encounter is given one. A player who is missing anyway still loses.
func boardForfeit(s *state.State, encounter, p *storage.Pairing, given tournament.Result) tournament.Result {
	absent, board := team.Absent(given), s.BoardOf(encounter, p)
	for side, playerID := range board.Players {
		absent[side] = absent[side] || !state.InTeam(s.Entry(playerID)) || !encounter.Forfeit && team.Absent(board.Result)[side]
	}
	if s.Swaps(p.TeamBoard) {
		return team.Forfeit(absent[1], absent[0])
	}
	return team.Forfeit(absent[0], absent[1])
}

// ruled returns copies of the pairings of some rulings, with their new results.
func ruled(rulings []ruling) []*storage.Pairing {
	pairings := make([]*storage.Pairing, len(rulings))
	for i, r := range rulings {
		pairings[i] = new(*r.pairing)
		if r.result.Forfeit && state.IsOpen(r.pairing) && r.result.FirstGames+r.result.SecondGames+r.result.DrawnGames == 0 {
			pairings[i].Outcome, pairings[i].Forfeit = r.result.Outcome, true // The games played keep their score.
		} else {
			state.SetResult(pairings[i], r.result)
		}
	}
	return pairings
}

// amongTeams completes a ruling on a board, or on those of an encounter, with what the encounter's new score undoes.
func (r ruling) amongTeams(s *state.State) (ruling, error) {
	encounter, boards := r.pairing, r.boards
	if state.IsTeamBoard(r.pairing) {
		encounter, boards = s.ByMatch()[r.pairing.EncounterID], []ruling{r}
	}
	if encounter.Voided {
		return r, fault.Conflict("match_reset")
	}
	for _, board := range boards {
		if board.result.Outcome == "" && hasLeft(s, encounter, board.pairing) {
			return r, fault.Conflict("player_has_left")
		}
	}
	changed := ruled(boards)
	after := s.With(nil, changed)
	after = after.With(nil, after.Recounted(changed))
	r.noteResets(s, after.Event())
	if decider := s.DeciderOf(encounter); decider != nil && after.ScoreOf(encounter).DecidedBy != team.ByDecider {
		r.decider, r.undone = decider, append(r.undone, decider)
	}
	for i, board := range boards {
		boards[i].waits = board.result.Outcome == "" && mustWait(s, board.pairing, r.undone)
		r.waits = r.waits || boards[i].waits
	}
	return r, nil
}

// hasLeft reports whether a player of a board, or their team, is out of the event.
func hasLeft(s *state.State, encounter, board *storage.Pairing) bool {
	return slices.ContainsFunc([]string{encounter.FirstID, encounter.SecondID, board.FirstID, board.SecondID},
		func(id string) bool { return s.Entry(id).Departure != "" })
}

func applyToBoards(c *running.Change, rulings []ruling) error {
	for _, r := range rulings {
		err := c.WithMatch(r.pairing, func(_ *storage.Tx, m *storage.Match) error {
			if finalResult(m) != r.before { // Its players were quicker than the lock.
				return fault.Conflict("encounter_begun", "Board", r.pairing.TeamBoard)
			}
			_, err := apply(c, r, m)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
