package plans

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Delete removes a tournament for good, for its owner or its club's officers. The people
// who entered it stay. A version, unless it is 0, must still be the tournament's.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, id string, version int64) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockTournament(id)
		if err = cmp.Or(err, tx.Expect(storage.Many)); err != nil {
			return err
		}
		if err := refuseDeletion(tx.Reader, actor, row); err != nil {
			return err
		}
		if version != 0 && version != row.Version {
			return fault.Conflict("changed_before_deletion")
		}
		return s.Remove(tx, id)
	})
}

// RefuseDeletion says why Delete would refuse the actor, or nil.
func (s *Service) RefuseDeletion(ctx context.Context, actor auth.Actor, row *storage.Tournament) error {
	return refuseDeletion(s.DB.Read(ctx), actor, row)
}

func refuseDeletion(r storage.Reader, actor auth.Actor, row *storage.Tournament) error {
	role, err := r.Role(row.ClubID, actor.PlayerID)
	if err != nil || role != storage.Officer && !state.MayOwn(actor, row) {
		return cmp.Or(err, error(fault.Forbidden("may_not_delete")))
	}
	return refusePlayed(r, row.ID)
}

// refusePlayed keeps the games that are part of their players' records and ratings.
func refusePlayed(r storage.Reader, id string) error {
	played, err := r.CountOnlineGames(id, running.OpeningPlies)
	if err == nil && played > 0 {
		return fault.Conflict("played_online", "Count", played)
	}
	return err
}

// Remove is Delete inside a transaction, for a caller who has checked who asks.
func (s *Service) Remove(tx *storage.Tx, id string) error {
	row, err := tx.LockTournament(id)
	// However small the event, all notices are searched.
	if err = cmp.Or(err, tx.Expect(storage.Many)); err != nil {
		return err
	}
	s.Hub.ScreenAfter(tx, id)
	tx.AfterCommit(func() { s.States.Drop(id) })
	if err := s.ForgetEvent(tx, id); err != nil {
		return err
	}
	paired, err := s.Play.Freeze(tx, id)
	if err != nil {
		return err
	}
	// Only now can no move be on its way.
	if err := refusePlayed(tx.Reader, id); err != nil {
		return err
	}
	if err = tx.DeleteTournamentData(id, "desk_acts", "pairings", "entries", "organisers"); err == nil && paired {
		err = s.Play.DeleteMatches(tx, id)
	}
	if err != nil {
		return err
	}
	return tx.Delete(row)
}
