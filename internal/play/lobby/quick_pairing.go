package lobby

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// The gap in rating that a waiting player accepts grows as they wait.
const (
	firstRatingGap     = 150
	ratingGapPerSecond = 25
)

// QuickPair puts the actor among those waiting for a match with these rules,
// in place of any earlier wait. The challenge has a match once someone is found.
func (s *Service) QuickPair(ctx context.Context, actor auth.Actor, options match.Options) (*Challenge, error) {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return nil, err
	}
	rules, err := play.ResolveRules(options)
	if err != nil {
		return nil, err
	}
	challenge := &storage.Challenge{Kind: storage.QuickChallenge, ChallengerID: actor.PlayerID, Rules: rules}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		// Of two requests at the same moment, the second must see the first one's wait.
		if err := tx.TakeTurn(actor.PlayerID); err != nil {
			return err
		}
		if err := s.WithdrawChallenges(tx, actor.PlayerID, isQuick); err != nil {
			return err
		}
		return s.offer(tx, challenge)
	})
	if err != nil {
		return nil, err
	}
	s.Report("quick pairing", s.pairWaiting(ctx))
	return s.Challenge(ctx, challenge.ID)
}

func isQuick(c *storage.Challenge) bool { return c.Kind == storage.QuickChallenge }

// poolKey is what two waits must share. A rated game between a person and a bot takes a challenge.
type poolKey struct {
	rules    string
	ratedBot bool
	// pupilOf gives the pupils of each club a pool of their own.
	pupilOf string
}

// pools groups those who can be paired with each other, the longest wait first.
func (s *Service) pools(ctx context.Context) (map[poolKey][]*storage.Challenge, error) {
	waiting, err := s.DB.Read(ctx).QuickChallenges()
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	if waiting, err = s.attended(ctx, waiting); err != nil {
		return nil, err
	}
	people, err := s.DB.Read(ctx).Players(challengerIDs(waiting)...)
	if err != nil {
		return nil, err
	}
	pools := map[poolKey][]*storage.Challenge{}
	for _, c := range waiting {
		rules, err := json.Marshal(c.Rules)
		if err != nil {
			return nil, err
		}
		key := poolKey{string(rules), c.Rated && people[c.ChallengerID].Bot, people[c.ChallengerID].PupilOf}
		pools[key] = append(pools[key], c)
	}
	return pools, nil
}

// pairWaiting gives each player, the longest wait first, the nearest opponent in rating.
func (s *Service) pairWaiting(ctx context.Context) error {
	pools, err := s.pools(ctx)
	if err != nil {
		return err
	}
	now := s.DB.Estimate().Wall
	for _, pool := range pools {
		for len(pool) > 1 {
			longest := pool[0]
			pool = pool[1:]
			opponent, err := s.findPartner(ctx, longest, pool, now)
			if err != nil {
				return err
			}
			pool = slices.DeleteFunc(pool, func(c *storage.Challenge) bool { return c == opponent })
		}
	}
	return nil
}

// findPartner starts a match for a waiting player, and returns with whom; or nil.
func (s *Service) findPartner(
	ctx context.Context, c *storage.Challenge, others []*storage.Challenge, now instant.Wall,
) (*storage.Challenge, error) {
	gap := func(other *storage.Challenge) int { return max(c.Rating-other.Rating, other.Rating-c.Rating) }
	accepted := firstRatingGap + ratingGapPerSecond*int(now.Sub(c.CreatedAt)/time.Second)
	nearest := slices.SortedStableFunc(slices.Values(others), func(a, b *storage.Challenge) int { return gap(a) - gap(b) })
	for _, other := range nearest {
		if gap(other) > accepted {
			break
		}
		blocked, err := s.DB.Read(ctx).EitherBlocks(c.ChallengerID, other.ChallengerID)
		if err != nil {
			return nil, err
		}
		if !blocked && other.ChallengerID != c.ChallengerID {
			return other, s.DB.Write(ctx, func(tx *storage.Tx) error { return s.pair(tx, c.ID, other.ID) })
		}
	}
	return nil, nil
}

// pair starts the match, unless another process has just taken one of the two.
func (s *Service) pair(tx *storage.Tx, earlierID, laterID string) error {
	earlier, err := tx.LockChallenge(earlierID)
	if err != nil || earlier.Status != storage.Pending {
		return err
	}
	later, err := tx.LockChallenge(laterID)
	if err != nil || later.Status != storage.Pending {
		return err
	}
	return s.startMatch(tx, earlier, later.ChallengerID, later)
}
