package events

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// NotPlayed is the outcome that an organiser gives to take a result back.
const NotPlayed tournament.Outcome = "not_played"

// mustWait reports whether a match that is set back would start its clocks
// while one of its players is at another board.
func (s *state) mustWait(p *storage.Pairing, undone []*storage.Pairing) bool {
	return !s.plan.OverTheBoard && !s.isLeague() && slices.ContainsFunc(s.openPairings(), func(other *storage.Pairing) bool {
		return (plays(other, p.FirstID) || plays(other, p.SecondID)) && !slices.Contains(undone, other)
	})
}

// reopen takes back the result of a locked match. In a room the match keeps its
// score sheets. Online its games are on record, so a new match takes its place.
func (c *change) reopen(r ruling, m *storage.Match) (err error) {
	p := c.editPairing(r.pairing)
	if c.plan.OverTheBoard {
		setResult(p, tournament.Result{})
		err = c.service.play.Reopen(c.tx, m)
	} else {
		p, err = c.replay(p)
	}
	if err != nil || !r.waits && c.row.Status != storage.Paused {
		return err
	}
	return c.withMatch(p, c.service.pauseMatch)
}

func (c *change) replay(p *storage.Pairing) (*storage.Pairing, error) {
	again := pairingOf(p)
	again.Result, again.Notes = tournament.Result{}, p.NoteMap()
	if err := c.void(p); err != nil {
		return nil, err
	}
	if err := c.publish([]tournament.Pairing{again}); err != nil {
		return nil, err
	}
	p = c.pairings[len(c.pairings)-1]
	return p, c.notifyPlayers(p, "tournament_replay")
}

// FixtureInPlace is Fixture for the match that counts in another's place: itself, unless it was reset.
func (s *Service) FixtureInPlace(ctx context.Context, matchID string) (Fixture, error) {
	fixture, err := s.Fixture(ctx, matchID)
	if err != nil || !fixture.Pairing.Reset {
		return fixture, err
	}
	sc, err := s.show(ctx, fixture.Tournament.ID, nil)
	if err != nil {
		return fixture, err
	}
	if p := sc.slots()[fixture.Pairing.Slot]; p != nil {
		fixture.Pairing = sc.pairingView(p)
	}
	return fixture, nil
}
