package events

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
)

// WithdrawEverywhere takes a suspended or deleted account out of every
// unfinished tournament. It may be called again.
func (s *Service) WithdrawEverywhere(ctx context.Context, playerID string) error {
	return s.actOnEach(ctx, playerID, storage.Reader.UnfinishedTournamentsOf, func(c *change) error {
		entry := c.entry(playerID)
		if !takesPart(entry) || c.row.Status.Over() {
			return errUnchanged
		}
		return c.leave(c.editEntry(entry))
	})
}

// ForgetPlayer drops a deleted account's clubs and its place among organisers.
// A co-organiser inherits its events; one that is left without any, and cannot
// finish by itself, is cancelled. It may be called again.
func (s *Service) ForgetPlayer(ctx context.Context, playerID string) error {
	return s.actOnEach(ctx, playerID, storage.Reader.TournamentsNaming, func(c *change) error {
		if entry := c.entry(playerID); entry != nil {
			c.editEntry(entry).Club = ""
		}
		if err := c.tx.Delete(&storage.Organiser{TournamentID: c.row.ID, PlayerID: playerID}); err != nil {
			return err
		}
		heirs, err := c.tx.Organisers(c.row.ID)
		heirs = slices.DeleteFunc(heirs, func(p *storage.Player) bool { return p.Kind != storage.Account })
		switch {
		case err != nil || c.row.OwnerID != playerID:
			return err
		case len(heirs) > 0:
			c.row.OwnerID = heirs[0].ID
		case !c.row.Status.Over() && c.needsOrganiser():
			return c.cancel("")
		}
		return nil
	})
}

func (s *state) needsOrganiser() bool {
	return s.plan.OverTheBoard || s.plan.ManualRounds || s.row.Attention != "" || s.row.Status == storage.Paused ||
		s.row.Status == storage.Pending && s.row.StartsAt == 0
}

func (s *Service) actOnEach(
	ctx context.Context, playerID string, find func(storage.Reader, string) ([]string, error), act func(*change) error,
) error {
	tournamentIDs, err := find(s.DB.Read(ctx), playerID)
	for _, id := range tournamentIDs {
		if err := s.act(ctx, auth.Actor{}, id, act); err != nil {
			return err
		}
	}
	return err
}
