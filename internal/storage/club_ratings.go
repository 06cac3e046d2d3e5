package storage

import (
	"database/sql"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/rating"
)

// Audience is for whom a club's ratings were worked out.
type Audience string

// The audiences.
const (
	ForMembers  Audience = "members"  // from all the club's events
	ForEveryone Audience = "everyone" // from its public ones alone
)

// ClubRating is a player's rating over the board, in one club and variant.
type ClubRating struct {
	ClubID              string   `gorm:"primaryKey"`
	Audience            Audience `gorm:"primaryKey"`
	Variant             string   `gorm:"primaryKey"`
	PlayerID            string   `gorm:"primaryKey"`
	Value, Deviation    float64
	Wins, Draws, Losses int
	PlayedAt            instant.Wall
	History             []ClubRatingStep `gorm:"serializer:json;not null"`
}

// ClubRatingStep is a rating after a day of a tournament.
type ClubRatingStep struct {
	TournamentID string       `json:"in"`
	At           instant.Wall `json:"at"`
	Rating       int          `json:"rating"`
}

// ClubRatings lists those that match the fields of one that are not zero.
func (r Reader) ClubRatings(like ClubRating) ([]ClubRating, error) {
	return find.All[ClubRating](r.orm.Where(&like).Order("club_id, variant DESC"))
}

// DeleteClubRatings removes one of a club's lists.
func (tx *Tx) DeleteClubRatings(list ClubRating) error {
	return pieces.ExecMany(tx.orm, "DELETE FROM club_ratings WHERE club_id = @club AND audience = @audience AND variant = @variant",
		sql.Named("club", list.ClubID), sql.Named("audience", list.Audience), sql.Named("variant", list.Variant))
}

// ClubRatingsAmong is ClubRatings for some players, without their histories.
func (r Reader) ClubRatingsAmong(like ClubRating, playerIDs []string) ([]ClubRating, error) {
	return find.AllIn[ClubRating](r.orm.Omit("history").Where(&like), "player_id", playerIDs)
}

func (r Reader) listedClubRatings(like ClubRating) *gorm.DB {
	return r.orm.Model(&ClubRating{}).Where(&like).Where("EXISTS (SELECT 1 FROM players WHERE id = player_id AND kind <> ?)", Deleted)
}

// BestClubRatings is ClubRatings from the highest down, without histories or anyone erased.
func (r Reader) BestClubRatings(like ClubRating, offset, limit int) ([]ClubRating, error) {
	return find.All[ClubRating](r.listedClubRatings(like).Omit("history").Order("value DESC, player_id").Offset(offset).Limit(limit))
}

// ClubRatingVariants lists the variants of BestClubRatings, the most played first.
func (r Reader) ClubRatingVariants(like ClubRating) ([]string, error) {
	return find.All[string](r.listedClubRatings(like).Select("variant").Group("variant").Order("SUM(wins + draws + losses) DESC, variant"))
}

// ClubRatingVersion is raised by every change to what a club's ratings come from.
type ClubRatingVersion struct {
	ClubID  string `gorm:"primaryKey"`
	Version int64
}

// RaiseClubRatingVersion notes such a change.
func (tx *Tx) RaiseClubRatingVersion(clubID string) error {
	return tx.orm.Exec(`INSERT INTO club_rating_versions VALUES (?, 1)
		ON CONFLICT (club_id) DO UPDATE SET version = club_rating_versions.version + 1`, clubID).Error
}

// ClubRatingVersion reads a club's.
func (r Reader) ClubRatingVersion(clubID string) (*ClubRatingVersion, error) {
	return find.One[ClubRatingVersion](r.orm.Where("club_id = ?", clubID), "club")
}

// LockClubRatingVersion keeps it from being raised until the transaction ends.
func (tx *Tx) LockClubRatingVersion(clubID string) (*ClubRatingVersion, error) {
	return find.One[ClubRatingVersion](tx.locking().Where("club_id = ?", clubID), "club")
}

// StartedTournamentsOf lists a club's tournaments that have been drawn, with only their terms and state.
func (r Reader) StartedTournamentsOf(clubID string) ([]*Tournament, error) {
	return find.All[*Tournament](r.orm.Select("id, club_id, visibility, status, plan, rules").
		Where("club_id <> '' AND club_id = ? AND started_at <> 0", clubID))
}

// PlayedPairing is a match that was played out.
type PlayedPairing struct {
	TournamentID string
	Stage        tournament.Stage
	Round        int
	PairedAt     instant.Wall
	rating.Meeting
}

// PlayedPairingsOf lists those between people in a club's tournaments, in the order in which they were paired.
func (r Reader) PlayedPairingsOf(clubID string) ([]PlayedPairing, error) {
	query := r.orm.Raw(`SELECT p.tournament_id, p.stage, p.round, m.created_at, p.first_id, p.second_id, p.first_games, p.second_games, p.drawn_games
		FROM tournaments t JOIN pairings p ON p.tournament_id = t.id JOIN matches m ON m.id = p.match_id
		WHERE t.club_id <> '' AND t.club_id = ? AND p.outcome <> '' AND p.second_id <> '' AND NOT p.forfeit AND NOT p.voided
			AND NOT EXISTS (SELECT 1 FROM players WHERE id = p.first_id AND kind = ?)
		ORDER BY m.created_at, p.tournament_id, p.position`, clubID, Team)
	return find.Scan(query, func(rows *sql.Rows, p *PlayedPairing) error {
		return rows.Scan(&p.TournamentID, (*string)(&p.Stage), &p.Round, &p.PairedAt, &p.First, &p.Second, &p.FirstWins, &p.SecondWins, &p.Draws)
	})
}
