package storage

import (
	"database/sql"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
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

	// Colour is the challenger's in game 1, or "" to draw lots.
	Colour string
	// RematchOf is the match after which it was offered, or "".
	RematchOf string
	// AttendedUntil is how long the author of a wait for quick pairing counts as there without a socket; 0 for always.
	AttendedUntil instant.Wall
	Requirements
}

// Requirements are the stored form of players.Requirements.
type Requirements struct {
	PeopleOnly                    bool
	MinRatedGames, MinAccountDays int
}

// challengerBusy holds for a challenge that would start a clock while its author, a person, has one
// running or is called to a tournament's board. An invitation's game waits for them, and whoever names
// an opponent during a game means to play both.
const challengerBusy = `(speed NOT IN ('correspondence', 'untimed') AND kind <> 'link'
	AND NOT (SELECT bot FROM players WHERE players.id = challenger_id)
	AND (EXISTS (SELECT 1 FROM games WHERE white_id = challenger_id AND ` + keepsAtBoard + `)
		OR EXISTS (SELECT 1 FROM games WHERE black_id = challenger_id AND ` + keepsAtBoard + `)))`

const keepsAtBoard = `finished_at = 0 AND initial_ms > 0 AND deadline <> 0 AND (runs_from <> 0 OR tournament_id <> '')
	AND (challenges.kind <> 'direct' OR games.created_at > challenges.created_at)`

// ChallengerBusy reports whether a challenge must wait for its author to finish a game.
func (r Reader) ChallengerBusy(challengeID string) (bool, error) {
	n, err := find.Count(r.orm.Model(&Challenge{}).Where("id = ?", challengeID).Where(challengerBusy))
	return n > 0, err
}

// AttendChallenge sets a challenge's AttendedUntil, which no version shows.
func (tx *Tx) AttendChallenge(id string, until instant.Wall) error {
	return tx.orm.Exec("UPDATE challenges SET attended_until = ? WHERE id = ?", until, id).Error
}

// ChallengeFilter narrows the open challenges. Zero fields allow anything.
type ChallengeFilter struct {
	Variant              string
	Speed                match.Speed
	Rated                *bool
	MinRating, MaxRating int
	// ViewerID hides the challenges of those who block this player, or whom they block, or from whom they are KeptApart.
	ViewerID string
	// Met hides the challenges of others that require more.
	Met Requirements
}

// Challenge finds a challenge.
func (r Reader) Challenge(id string) (*Challenge, error) {
	return find.One[Challenge](r.orm.Where("id = ?", id), "challenge")
}

// LockChallenge is Challenge for a change.
func (tx *Tx) LockChallenge(id string) (*Challenge, error) {
	return find.One[Challenge](tx.locking().Where("id = ?", id), "challenge")
}

// OpenChallenges lists a page of the challenges that anyone may accept, newest first.
func (r Reader) OpenChallenges(filter ChallengeFilter, w paging.Window) ([]*Challenge, error) {
	query := r.orm.Where("status = 'pending' AND NOT "+challengerBusy).
		Where(&Challenge{Kind: OpenChallenge, Variant: filter.Variant, Speed: filter.Speed}).
		Where("rating >= ?", filter.MinRating).
		Where("(challenger_id = ? OR (NOT people_only OR ?) AND min_rated_games <= ? AND min_account_days <= ?)",
			filter.ViewerID, filter.Met.PeopleOnly, filter.Met.MinRatedGames, filter.Met.MinAccountDays).
		Where("NOT "+keptApart("challenger_id"), sql.Named("viewer", filter.ViewerID))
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
	return find.All[*Challenge](find.NewestFirst(query, w))
}

// PendingChallengesOf lists the challenges from and to a player that await an answer, oldest first.
func (r Reader) PendingChallengesOf(playerID string) ([]*Challenge, error) {
	return find.All[*Challenge](r.orm.Raw(`SELECT * FROM challenges WHERE challenger_id = ? AND status = 'pending'
		UNION ALL SELECT * FROM challenges WHERE opponent_id = ? AND status = 'pending'
		ORDER BY created_at, id`, playerID, playerID))
}

// QuickChallenges lists those who wait for quick pairing and are free to play, longest first.
func (r Reader) QuickChallenges() ([]*Challenge, error) {
	return find.All[*Challenge](r.orm.Where("status = 'pending' AND kind = ? AND NOT "+challengerBusy, QuickChallenge).Order("id"))
}

// ExpiredChallenges lists the ids of the pending challenges whose time is up.
func (r Reader) ExpiredChallenges(now instant.Wall) ([]string, error) {
	return find.All[string](r.orm.Table("challenges").Select("id").Where("status = 'pending' AND expires_at <= ?", now))
}
