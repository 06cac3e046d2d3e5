package running

import (
	"maps"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/team"
)

// makeEncounter turns a new pairing and its match into an encounter that awaits
// its line-ups. In a league it waits for its round, and a walkover waits for nothing.
func (c *Change) makeEncounter(p *storage.Pairing, m *storage.Match) {
	switch p.LineUpBy = c.Tx.Now.Wall; {
	case p.Outcome != "":
	case c.IsLeague():
		p.PlayBy = c.playBy(state.SlotOf(p))
		p.LineUpBy = p.PlayBy.Add(c.LineUpTime() - c.RoundTime())
	default:
		p.LineUpBy = p.LineUpBy.Add(c.LineUpTime())
	}
	state.SetResult(p, tournament.Result{})
	*m = storage.Match{
		ID: m.ID, TournamentID: m.TournamentID, FirstID: m.FirstID, SecondID: m.SecondID, Rules: m.Rules,
		Terms: storage.Terms{OverTheBoard: true, Encounter: true},
	}
}

// callLineUps seats the new encounters that need not wait, and asks the captains of the others for their line-ups.
func (c *Change) callLineUps(encounters []*storage.Pairing) error {
	var due, waiting []*storage.Pairing
	var teamIDs []string
	for _, p := range encounters {
		if p.LineUpBy <= c.Tx.Now.Wall {
			due = append(due, p)
		} else {
			waiting, teamIDs = append(waiting, p), append(teamIDs, p.FirstID, p.SecondID)
		}
	}
	if err := c.Seat(due...); err != nil || len(waiting) == 0 {
		return err
	}
	teams, err := c.Tx.Players(teamIDs...)
	if err != nil {
		return err
	}
	for id, player := range teams {
		if captainID := c.Entry(id).CaptainID; captainID != "" {
			notice := storage.Notice{Code: "team_line_up", Link: events.TeamPath(c.Row.ID, player.Handle)}
			if err := c.Notify(notice, captainID); err != nil {
				return err
			}
		}
	}
	return c.awaitLineUps(waiting)
}

func (c *Change) awaitLineUps(encounters []*storage.Pairing) error {
	deadlines := make([]instant.Wall, len(encounters))
	for i, p := range encounters {
		deadlines[i] = p.LineUpBy
	}
	return c.ScheduleAt(AdvanceJob, deadlines...)
}

// DelayLineUps moves the deadline of every encounter that waits for them.
func (c *Change) DelayLineUps(by time.Duration) error {
	var moved []*storage.Pairing
	for _, p := range c.Pairings {
		if state.AwaitsLineUps(p) {
			p = c.EditPairing(p)
			p.LineUpBy, moved = p.LineUpBy.Add(by), append(moved, p)
		}
	}
	return c.awaitLineUps(moved)
}

// awardEncounters forfeits the open boards of the teams that have withdrawn. The boards that are over stand.
func (c *Change) awardEncounters(pairings []tournament.Pairing) error {
	slots := c.BySlot()
	for _, decided := range pairings {
		encounter := slots[decided.Slot]
		if state.AwaitsLineUps(encounter) || c.ScoreOf(encounter).DecidedBy == team.ByDecider && c.DeciderOf(encounter) == nil {
			if err := c.Seat(encounter); err != nil {
				return err
			}
		}
		for _, p := range slices.DeleteFunc(c.BoardsOf(encounter), func(p *storage.Pairing) bool { return !state.IsOpen(p) }) {
			result := decided.Result
			if c.Swaps(p.TeamBoard) {
				result = team.Swapped(result)
			}
			if err := c.awardMatch(p, result.Outcome); err != nil {
				return err
			}
		}
	}
	c.Recount()
	return nil
}

// Recount gives each encounter whose boards have changed the result that they now come to.
func (c *Change) Recount() {
	if len(c.editedBoards) > 0 {
		c.adopt(nil, c.Recounted(slices.Collect(maps.Values(c.editedBoards))))
	}
}

// settleEncounters keeps each encounter, and its match, in step with its boards.
func (c *Change) settleEncounters() error {
	if !c.HasTeams() {
		return nil
	}
	c.Recount()
	for _, position := range slices.Sorted(maps.Keys(c.editedPairings)) {
		p, was := c.Pairings[position], tournament.Result{}
		if position < len(c.Before.Pairings) {
			was = state.PairingOf(c.Before.Pairings[position]).Result
		}
		is := state.PairingOf(p).Result
		if p.Voided || p.SecondID == "" || is == was {
			continue
		}
		if err := c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error { return c.mirror(m, is) }); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) mirror(m *storage.Match, r tournament.Result) error {
	if r.Outcome == "" {
		return c.Runner.Play.Reopen(c.Tx, m)
	}
	reason := ""
	if r.Forfeit {
		reason = play.ByForfeit
	}
	score := match.Score{First: r.FirstGames, Second: r.SecondGames, Draws: r.DrawnGames}
	return c.Runner.Play.SetResult(c.Tx, m, state.MatchOutcome(r.Outcome), score, reason)
}
