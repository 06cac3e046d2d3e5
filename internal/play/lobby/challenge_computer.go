package lobby

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

// AdmitToComputer sets the check that may refuse a player one more match against the computer.
func (s *Service) AdmitToComputer(admit func(tx *storage.Tx, playerID string) error) {
	s.admitToComputer = admit
}

// challengeComputer makes a challenge that is accepted at once.
func (s *Service) challengeComputer(
	ctx context.Context, actor auth.Actor, computer *storage.Player, request ChallengeRequest,
) (*Challenge, error) {
	options := request.Rules
	if options.Rated != nil && *options.Rated {
		return nil, fault.Invalid("rules.rated", "computer_rated")
	}
	options.Rated = new(false)
	rules, err := play.ResolveRules(options)
	if err != nil {
		return nil, err
	}
	if err := play.RequireComputer(rules.Variant); err != nil {
		return nil, err
	}
	challenge := &storage.Challenge{
		Kind: storage.DirectChallenge, ChallengerID: actor.PlayerID, OpponentID: computer.ID, Rules: rules, Colour: request.Colour,
	}
	if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return s.offerToComputer(tx, challenge) }); err != nil {
		return nil, err
	}
	return s.Challenge(ctx, challenge.ID)
}

func (s *Service) offerToComputer(tx *storage.Tx, challenge *storage.Challenge) error {
	// The turn makes a count of the player's games hold against a second request at the same moment.
	if err := tx.TakeTurn(challenge.ChallengerID); err != nil {
		return err
	}
	if s.admitToComputer != nil {
		if err := s.admitToComputer(tx, challenge.ChallengerID); err != nil {
			return err
		}
	}
	challenge.MatchID = ""
	if err := s.offer(tx, challenge); err != nil {
		return err
	}
	return s.startMatch(tx, challenge, challenge.OpponentID, nil)
}
