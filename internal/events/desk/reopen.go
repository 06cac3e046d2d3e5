package desk

import (
	"slices"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// mustWait reports whether a match that is set back would start its clocks
// while one of its players is at another board.
func mustWait(s *state.State, p *storage.Pairing, undone []*storage.Pairing) bool {
	return !s.Plan.OverTheBoard && !s.IsLeague() && slices.ContainsFunc(s.OpenMatches(), func(other *storage.Pairing) bool {
		goes := func(u *storage.Pairing) bool { return u.MatchID == other.MatchID || u.MatchID == other.EncounterID }
		return (state.Plays(other, p.FirstID) || state.Plays(other, p.SecondID)) && !slices.ContainsFunc(undone, goes)
	})
}

// reopen takes back the result of a locked match. In a room the match keeps its
// score sheets. Online its games are on record, so a new match takes its place.
func reopen(c *running.Change, r ruling, m *storage.Match) (err error) {
	p := c.EditPairing(r.pairing)
	if c.Plan.OverTheBoard {
		state.SetResult(p, tournament.Result{})
		err = c.Runner.Play.Reopen(c.Tx, m)
	} else {
		p, err = replay(c, p)
	}
	if err != nil || !r.waits && c.Row.Status != storage.Paused {
		return err
	}
	return c.WithMatch(p, c.Runner.Play.Hold)
}

func replay(c *running.Change, p *storage.Pairing) (*storage.Pairing, error) {
	again := state.PairingOf(p)
	again.Result, again.Notes = tournament.Result{}, p.NoteMap()
	if err := c.Void(p); err != nil {
		return nil, err
	}
	var err error
	if state.IsTeamBoard(p) {
		encounter := c.ByMatch()[p.EncounterID]
		err = c.AddBoards(running.Seating{Encounter: encounter, Board: p.TeamBoard, Players: c.BoardOf(encounter, p).Players})
	} else {
		err = c.Publish([]tournament.Pairing{again})
	}
	if err != nil {
		return nil, err
	}
	p = c.Matches()[len(c.Matches())-1]
	return p, c.NotifyPlayers(p, "tournament_replay")
}
