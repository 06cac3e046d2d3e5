package lobby

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// refuseVisitors gives the refusal with that code if one of some participants is a visitor.
func refuseVisitors(r storage.Reader, code string, playerIDs ...string) error {
	found, err := r.Players(playerIDs...)
	for _, player := range found {
		if player.Kind == storage.Visitor {
			return fault.Forbidden(code)
		}
	}
	return err
}

func checkUnratedForVisitors(r storage.Reader, c *storage.Challenge, opponentID string) error {
	if !c.Rules.Rated {
		return nil
	}
	return refuseVisitors(r, "visitors_play_unrated", c.ChallengerID, opponentID)
}

// OpenToVisitors reports whether someone who is yet to become a visitor could accept it.
func (c *Challenge) OpenToVisitors() bool {
	asksForAPast := c.Requirements.MinRatedGames > 0 || c.Requirements.MinAccountDays > 0
	return c.Status == storage.Pending && !c.Rules.Rated && !asksForAPast && (c.Kind == storage.LinkChallenge || c.Kind == storage.OpenChallenge)
}

// HandOver makes a visitor's invitations an account's, so that a link which was sent still works.
func (s *Service) HandOver(tx *storage.Tx, visitorID, accountID string) error {
	pending, err := tx.PendingChallengesOf(visitorID)
	if err != nil {
		return err
	}
	for _, listed := range pending {
		c, err := tx.LockChallenge(listed.ID)
		if err != nil {
			return err
		}
		if c.Kind == storage.LinkChallenge && c.Status == storage.Pending {
			c.ChallengerID = accountID
			if err := s.save(tx, c); err != nil {
				return err
			}
		}
	}
	return nil
}
