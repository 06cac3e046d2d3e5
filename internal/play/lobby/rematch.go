package lobby

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Rematch challenges the opponent of a match that is over to another with the
// same rules. If the opponent has just done so, it accepts their challenge.
func (s *Service) Rematch(ctx context.Context, actor auth.Actor, matchID string) (*Challenge, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	var challengeID string
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		// Of two who ask at the same moment, the second must see the first one's challenge.
		if err := tx.TakeTurn(matchID); err != nil {
			return err
		}
		m, err := tx.Match(matchID)
		switch {
		case err != nil:
			return err
		case m.SideOf(actor.PlayerID) == "":
			return fault.Forbidden("not_a_player")
		case !m.Status.Over() || m.SecondID == "":
			return fault.Conflict("match_not_over")
		}
		challengeID, err = s.rematch(tx, m, actor.PlayerID)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Challenge(ctx, challengeID)
}

func (s *Service) rematch(tx *storage.Tx, m *storage.Match, playerID string) (challengeID string, err error) {
	if m.RematchID != "" {
		earlier, err := tx.LockChallenge(m.RematchID)
		switch {
		case err != nil:
			return "", err
		case earlier.Status == storage.Pending && earlier.ChallengerID != playerID:
			return earlier.ID, s.accept(tx, earlier, playerID)
		case earlier.Status != storage.Cancelled:
			return earlier.ID, nil
		}
	}
	opponent, err := tx.Player(m.PlayerID(m.SideOf(playerID).Other()))
	if err != nil {
		return "", err
	}
	challenge := &storage.Challenge{
		Kind: storage.DirectChallenge, ChallengerID: playerID, OpponentID: opponent.ID, Rules: m.Rules, RematchOf: m.ID,
	}
	if m.TournamentID == "" && !m.Terms.ColoursByLot {
		// Sides that were chosen are exchanged.
		colour, err := firstMover(m.Rules)
		if err != nil {
			return "", err
		}
		if m.FirstID == playerID {
			colour = colour.Opponent()
		}
		challenge.Colour = colour.String()
	}
	offer := s.offer
	if opponent.Kind == storage.Computer {
		offer, challenge.Rules.Rated = s.offerToComputer, false
	}
	if err := offer(tx, challenge); err != nil {
		return "", err
	}
	return challenge.ID, s.play.NoteRematch(tx, m.ID, challenge.ID)
}
