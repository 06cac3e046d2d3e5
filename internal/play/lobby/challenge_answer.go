package lobby

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Why a challenge was cancelled.
const (
	Declined  = "declined"
	Withdrawn = "withdrawn"
	Expired   = "expired"
)

// answer runs an act on a locked challenge, and returns the challenge after it.
func (s *Service) answer(
	ctx context.Context, actor auth.Actor, id string, act func(*storage.Tx, *storage.Challenge) error,
) (*Challenge, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		challenge, err := tx.LockChallenge(id)
		if err != nil {
			return err
		}
		return act(tx, challenge)
	})
	if err != nil {
		return nil, err
	}
	return s.Challenge(ctx, id)
}

// Accept starts the match of a challenge.
func (s *Service) Accept(ctx context.Context, actor auth.Actor, id string) (*Challenge, error) {
	return s.answer(ctx, actor, id, func(tx *storage.Tx, c *storage.Challenge) error { return s.accept(tx, c, actor.PlayerID) })
}

func (s *Service) accept(tx *storage.Tx, c *storage.Challenge, playerID string) error {
	switch {
	case c.ChallengerID == playerID:
		return fault.Forbidden("own_challenge")
	case c.Kind == storage.QuickChallenge, c.Kind == storage.DirectChallenge && c.OpponentID != playerID:
		return fault.Forbidden("not_your_challenge")
	case c.Status != storage.Pending || c.ExpiresAt <= tx.Now.Wall:
		return fault.Conflict("challenge_closed")
	}
	if err := CheckCanMeet(tx.Reader, playerID, c.ChallengerID); err != nil {
		return err
	}
	if err := players.Requirements(c.Requirements).Admit(tx.Reader, playerID, tx.Now.Wall); err != nil {
		return err
	}
	if err := checkUnratedForVisitors(tx.Reader, c, playerID); err != nil {
		return err
	}
	if busy, err := tx.ChallengerBusy(c.ID); busy || err != nil {
		return cmp.Or[error](err, fault.Conflict("challenger_busy"))
	}
	if err := s.startMatch(tx, c, playerID, nil); err != nil {
		return err
	}
	return s.announceAccepted(tx, c)
}

// Unmet gives the refusal that Accept would, if the actor does not meet a challenge's requirements.
func (s *Service) Unmet(ctx context.Context, actor auth.Actor, c *Challenge) (*fault.Error, error) {
	if actor.PlayerID == "" || actor.PlayerID == c.ChallengerPlayer.ID {
		return nil, nil
	}
	err := c.Requirements.Admit(s.DB.Read(ctx), actor.PlayerID, s.DB.Estimate().Wall)
	if err != nil && fault.From(err).Kind == fault.KindForbidden {
		return fault.From(err), nil
	}
	return nil, err
}

// announceAccepted tells those who do not watch the challenge: the spectators
// of the match before a rematch, and the absent author of an invitation.
func (s *Service) announceAccepted(tx *storage.Tx, c *storage.Challenge) error {
	switch {
	case c.RematchOf != "":
		return s.play.Touch(tx, c.RematchOf)
	case c.Kind == storage.LinkChallenge:
		if online, _, err := tx.Whereabouts(c.ChallengerID); online || err != nil {
			return err
		}
		return s.Notify(tx, storage.NoticeNaming(c.OpponentID, "invitation_accepted", "/matches/"+c.MatchID+"/board"), c.ChallengerID)
	}
	return nil
}

// Decline turns down a challenge to the actor.
func (s *Service) Decline(ctx context.Context, actor auth.Actor, id string) (*Challenge, error) {
	return s.answer(ctx, actor, id, func(tx *storage.Tx, c *storage.Challenge) error {
		if c.OpponentID != actor.PlayerID {
			return fault.Forbidden("not_your_challenge")
		}
		if err := s.close(tx, c, Declined); err != nil {
			return err
		}
		return s.Notify(tx, storage.NoticeNaming(actor.PlayerID, "challenge_declined", "/challenges/"+c.ID), c.ChallengerID)
	})
}

// Cancel withdraws the actor's own challenge, or their wait for quick pairing.
func (s *Service) Cancel(ctx context.Context, actor auth.Actor, id string) (*Challenge, error) {
	return s.answer(ctx, actor, id, func(tx *storage.Tx, c *storage.Challenge) error {
		if c.ChallengerID != actor.PlayerID {
			return fault.Forbidden("not_your_challenge")
		}
		return s.close(tx, c, Withdrawn)
	})
}

// WithdrawChallenges cancels those pending challenges, from or to a player, that are chosen.
func (s *Service) WithdrawChallenges(tx *storage.Tx, playerID string, chosen func(*storage.Challenge) bool) error {
	pending, err := tx.PendingChallengesOf(playerID)
	if err != nil {
		return err
	}
	for _, c := range pending {
		if chosen(c) {
			if err := s.closeIfPending(tx, c.ID, Withdrawn); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) closeIfPending(tx *storage.Tx, id, reason string) error {
	c, err := tx.LockChallenge(id)
	if err != nil || c.Status != storage.Pending {
		return err
	}
	return s.close(tx, c, reason)
}

func (s *Service) close(tx *storage.Tx, c *storage.Challenge, reason string) error {
	if c.Status != storage.Pending {
		return fault.Conflict("challenge_closed")
	}
	c.Status, c.Reason = storage.Cancelled, reason
	return s.save(tx, c)
}

func (s *Service) save(tx *storage.Tx, c *storage.Challenge) error {
	c.Version++
	s.announce(tx, c)
	return tx.Update(c)
}

func (s *Service) expireChallenges(ctx context.Context) error {
	expired, err := s.DB.Read(ctx).ExpiredChallenges(s.DB.Estimate().Wall)
	if err != nil {
		return err
	}
	for _, id := range expired {
		if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return s.closeIfPending(tx, id, Expired) }); err != nil {
			return err
		}
	}
	return nil
}
