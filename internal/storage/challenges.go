package storage

import (
	"github.com/damiera/damiera/internal/instant"
	"github.com/damiera/damiera/internal/paging"
	"github.com/damiera/damiera/tournament/match"
)

// ChallengeKind says who may accept a challenge.
type ChallengeKind string

// The kinds of challenge.
const (
	DirectChallenge ChallengeKind = "direct" // a named player
	OpenChallenge   ChallengeKind = "open"   // anyone; listed in the lobby
	LinkChallenge   ChallengeKind = "link"   // whoever has its address
	QuickChallenge  ChallengeKind = "quick"  // the server finds an opponent
)

// Challenge is the offer of a match. Once accepted it is Finished and has a MatchID.
type Challenge struct {
	ID           string
	Kind         ChallengeKind
	ChallengerID string
	OpponentID   string      `gorm:"serializer:optional"`
	Rules        match.Rules `gorm:"serializer:json"`
	Variant      string
	Speed        match.Speed
	Rated        bool
	Rating       int
	Provisional  bool
	Status       Status
	// Reason says why it was cancelled.
	Reason               string
	MatchID              string `gorm:"serializer:optional"`
	Version              int64
	CreatedAt, ExpiresAt instant.Wall
}

// ChallengeFilter narrows the open challenges. Zero fields allow anything.
type ChallengeFilter struct {
	Variant              string
	Speed                match.Speed
	Rated                *bool
	MinRating, MaxRating int
	// ViewerID hides the challenges of those who block this player, or whom they block.
	ViewerID string
}

// Challenge finds a challenge.
func (r Reader) Challenge(id string) (*Challenge, error) {
	return one[Challenge](r.orm.Where("id = ?", id), "challenge")
}

// LockChallenge is Challenge for a change.
func (tx *Tx) LockChallenge(id string) (*Challenge, error) {
	return one[Challenge](tx.locking().Where("id = ?", id), "challenge")
}

// ChallengeVersions reads the versions of challenges.
func (r Reader) ChallengeVersions(ids []string) ([]Versioned, error) {
	return allIn[Versioned](r.orm.Table("challenges").Select("id, version"), "id", ids)
}

// OpenChallenges lists a page of the challenges that anyone may accept, newest first.
func (r Reader) OpenChallenges(filter ChallengeFilter, w paging.Window) ([]*Challenge, error) {
	query := r.orm.Where("status = 'pending'").
		Where(&Challenge{Kind: OpenChallenge, Variant: filter.Variant, Speed: filter.Speed}).
		Where("rating >= ?", filter.MinRating)
	if filter.MaxRating > 0 {
		query = query.Where("rating <= ?", filter.MaxRating)
	}
	if filter.Rated != nil {
		query = query.Where("rated = ?", *filter.Rated)
	}
	if filter.ViewerID != "" {
		query = query.Where(`challenger_id NOT IN (SELECT blocked_id FROM blocks WHERE player_id = ?
			UNION ALL SELECT player_id FROM blocks WHERE blocked_id = ?)`, filter.ViewerID, filter.ViewerID)
	}
	return all[*Challenge](newestFirst(query, w))
}

// PendingChallengesOf lists the challenges from and to a player that await an answer, oldest first.
func (r Reader) PendingChallengesOf(playerID string) ([]*Challenge, error) {
	return all[*Challenge](r.orm.Raw(`SELECT * FROM challenges WHERE challenger_id = ? AND status = 'pending'
		UNION ALL SELECT * FROM challenges WHERE opponent_id = ? AND status = 'pending'
		ORDER BY created_at, id`, playerID, playerID))
}

// QuickChallenges lists those who wait for quick pairing, longest first.
func (r Reader) QuickChallenges() ([]*Challenge, error) {
	return all[*Challenge](r.orm.Where("status = 'pending' AND kind = ?", QuickChallenge).Order("id"))
}

// ExpiredChallenges lists the ids of the pending challenges whose time is up.
func (r Reader) ExpiredChallenges(now instant.Wall) ([]string, error) {
	return all[string](r.orm.Table("challenges").Select("id").Where("status = 'pending' AND expires_at <= ?", now))
}
