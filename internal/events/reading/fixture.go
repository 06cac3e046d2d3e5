package reading

import (
	"context"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// FixtureInPlace is Fixture for the match that counts in another's place: itself, unless it was reset.
func (s *Service) FixtureInPlace(ctx context.Context, matchID string) (events.Fixture, error) {
	fixture, err := s.Fixture(ctx, matchID)
	if err != nil || !fixture.Pairing.Reset {
		return fixture, err
	}
	snap, err := s.Read(ctx, fixture.Tournament.ID)
	if err != nil {
		return fixture, err
	}
	if p := snap.BySlot()[fixture.Pairing.Slot]; p != nil {
		for _, inPlace := range append(snap.BoardsOf(p), p) {
			if inPlace.TeamBoard == fixture.Pairing.TeamBoard {
				fixture.Pairing = snap.PairingView(inPlace)
			}
		}
	}
	return fixture, nil
}

// Fixture returns a match's place in its tournament.
func (s *Service) Fixture(ctx context.Context, matchID string) (events.Fixture, error) {
	id, err := s.TournamentOf(ctx, matchID)
	if err != nil {
		return events.Fixture{}, err
	}
	var fixture events.Fixture
	_, err = s.ReadWith(ctx, id, func(r storage.Reader, snap *Snapshot) error {
		summaries, err := s.summaries(r, snap.Row)
		if err == nil {
			fixture = events.Fixture{Tournament: summaries[0], Pairing: snap.PairingView(snap.OfMatch(matchID))}
		}
		return err
	})
	return fixture, err
}

// TournamentOf returns the id of the tournament that a match belongs to.
func (s *Service) TournamentOf(ctx context.Context, matchID string) (string, error) {
	m, err := s.DB.Read(ctx).Match(matchID)
	if err != nil {
		return "", err
	}
	if m.TournamentID == "" {
		return "", fault.NotFound("fixture")
	}
	return m.TournamentID, nil
}
