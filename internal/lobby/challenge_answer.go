package lobby

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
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
	if err := actor.Require(auth.ScopePlay); err != nil {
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
	if err := checkCanMeet(tx.Reader, playerID, c.ChallengerID); err != nil {
		return err
	}
	// Whoever sits down to a game against the clock must not be paired into a second.
	if c.Rules.Clock != nil && c.Speed != match.Correspondence {
		for _, seated := range []string{c.ChallengerID, playerID} {
			if err := s.WithdrawChallenges(tx, seated, isQuick); err != nil {
				return err
			}
		}
	}
	return s.startMatch(tx, c, playerID)
}

func (s *Service) startMatch(tx *storage.Tx, c *storage.Challenge, opponentID string) error {
	m := &storage.Match{
		FirstID: c.ChallengerID, SecondID: opponentID, Rules: c.Rules,
		Terms: storage.Terms{Terms: match.Terms{ColoursByLot: true}},
	}
	if err := s.play.Create(tx, m); err != nil {
		return err
	}
	return s.fulfil(tx, c, opponentID, m.ID)
}

func (s *Service) fulfil(tx *storage.Tx, c *storage.Challenge, opponentID, matchID string) error {
	c.Status, c.OpponentID, c.MatchID = storage.Finished, opponentID, matchID
	return s.save(tx, c)
}

// Decline turns down a challenge to the actor.
func (s *Service) Decline(ctx context.Context, actor auth.Actor, id string) (*Challenge, error) {
	return s.answer(ctx, actor, id, func(tx *storage.Tx, c *storage.Challenge) error {
		if c.OpponentID != actor.PlayerID {
			return fault.Forbidden("not_your_challenge")
		}
		return s.close(tx, c, Declined)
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
