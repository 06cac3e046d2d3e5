package lobby

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// reloadHolds is how long a page without a socket shows that its reader still waits.
	reloadHolds = 10 * time.Second
	// whileConnected is an AttendedUntil long past, so that only a socket counts.
	whileConnected instant.Wall = 1
)

// KeepWaiting notes that the actor is looking at the page of their wait for quick pairing.
// From then on it is paired only while they are there. Any other challenge is left alone.
func (s *Service) KeepWaiting(ctx context.Context, actor auth.Actor, c *Challenge) error {
	if c.Kind != storage.QuickChallenge || c.Status != storage.Pending || c.ChallengerPlayer.ID != actor.PlayerID {
		return nil
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error { return tx.AttendChallenge(c.ID, tx.Now.Wall.Add(reloadHolds)) })
}

// attended keeps the waits whose author is there. A program that has neither a
// page nor a socket cannot be seen to leave, and is taken at its word.
func (s *Service) attended(ctx context.Context, waiting []*storage.Challenge) ([]*storage.Challenge, error) {
	online, err := s.DB.Read(ctx).OnlineAmong(challengerIDs(waiting))
	if err != nil {
		return nil, err
	}
	slices.Sort(online)
	now := s.DB.Estimate().Wall
	var present []*storage.Challenge
	for _, c := range waiting {
		_, connected := slices.BinarySearch(online, c.ChallengerID)
		if connected && c.AttendedUntil != whileConnected {
			if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return tx.AttendChallenge(c.ID, whileConnected) }); err != nil {
				return nil, err
			}
		}
		if connected || c.AttendedUntil == 0 || now < c.AttendedUntil {
			present = append(present, c)
		}
	}
	return present, nil
}

func challengerIDs(challenges []*storage.Challenge) []string {
	playerIDs := make([]string, len(challenges))
	for i, c := range challenges {
		playerIDs[i] = c.ChallengerID
	}
	return playerIDs
}
