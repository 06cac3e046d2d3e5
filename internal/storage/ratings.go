package storage

import (
	"slices"

	"gorm.io/gorm"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament/rating"
)

// Rating is a player's rating in one variant, with the rated games behind it.
type Rating struct {
	PlayerID string `gorm:"primaryKey"`
	Variant  string `gorm:"primaryKey"`
	rating.Rating
	Wins, Draws, Losses int
	PlayedAt            instant.Wall
}

// RatingChange is a player's rating after one game.
type RatingChange struct {
	GameID    string `gorm:"primaryKey"`
	PlayerID  string `gorm:"primaryKey"`
	Variant   string
	Value     float64
	CreatedAt instant.Wall
}

// Rivalry is one player's score against another.
type Rivalry struct {
	PlayerID            string `gorm:"primaryKey"`
	OpponentID          string `gorm:"primaryKey"`
	Wins, Draws, Losses int
}

// inVariant keeps PostgreSQL, while it has no statistics, from reading a whole variant through the index of the best ratings.
func (r Reader) inVariant() string {
	if r.db.Postgres() {
		return "variant || '' = ?"
	}
	return "variant = ?"
}

// Ratings returns, by player id, the ratings of those who have one in the variant.
func (r Reader) Ratings(variant string, playerIDs ...string) (map[string]*Rating, error) {
	return ratingsByPlayer(find.AllIn[*Rating](r.orm.Where(r.inVariant(), variant), "player_id", playerIDs))
}

// LockRatings is Ratings for a change. It gives a first rating to whoever has none.
func (tx *Tx) LockRatings(variant string, playerIDs ...string) (map[string]*Rating, error) {
	playerIDs = slices.Sorted(slices.Values(playerIDs))
	lock := func() (map[string]*Rating, error) {
		return ratingsByPlayer(find.AllIn[*Rating](tx.locking().Where(tx.inVariant(), variant).Order("player_id"), "player_id", playerIDs))
	}
	if ratings, err := lock(); err != nil || len(ratings) == len(playerIDs) {
		return ratings, err
	}
	first := make([]Rating, len(playerIDs))
	for i, playerID := range playerIDs {
		first[i] = Rating{PlayerID: playerID, Variant: variant, Rating: rating.Initial(), PlayedAt: tx.Now.Wall}
	}
	if err := tx.insertMissing(first); err != nil {
		return nil, err
	}
	return lock()
}

func ratingsByPlayer(ratings []*Rating, err error) (map[string]*Rating, error) {
	byPlayer := make(map[string]*Rating, len(ratings))
	for _, r := range ratings {
		byPlayer[r.PlayerID] = r
	}
	return byPlayer, err
}

// RatingsOf lists a player's ratings in all variants.
func (r Reader) RatingsOf(playerID string) ([]Rating, error) {
	return find.All[Rating](r.orm.Where("player_id = ?", playerID).Order("variant DESC"))
}

// BestRatings lists the ratings of accounts in good standing from the highest
// down, leaving out those less sure than maxDeviation.
func (r Reader) BestRatings(variant string, maxDeviation float64, offset, limit int) ([]Rating, error) {
	return find.All[Rating](r.orm.Where("variant = ? AND deviation <= ?", variant, maxDeviation).
		Where("EXISTS (SELECT 1 FROM players WHERE id = player_id AND kind = ? AND NOT suspended)", Account).
		Order("value DESC, player_id").Offset(offset).Limit(limit))
}

// RatingStep is a change by a game or, if Refund is not 0, by giving that game's points back.
type RatingStep struct {
	RatingChange
	Refund int
}

// LatestRatingChanges lists a player's last changes in a variant, by games that are listed to the viewer, newest first.
// A refund tells on a cheat, so only the player and administrators see one.
func (r Reader) LatestRatingChanges(viewer auth.Actor, playerID, variant string, offset, limit int) ([]RatingStep, error) {
	from := func(table, refund string) *gorm.DB {
		return r.orm.Table(table).Select("game_id, value, created_at, "+refund+" AS refund").Where("player_id = ? AND variant = ?", playerID, variant)
	}
	steps := r.orm.Table("(?) AS steps", from("rating_changes", "0"))
	if viewer.PlayerID == playerID || viewer.RequireAdmin() == nil {
		steps = r.orm.Table("(? UNION ALL ?) AS steps", from("rating_changes", "0"), from("rating_refunds", "points"))
	}
	return find.All[RatingStep](steps.Where("EXISTS (SELECT 1 FROM games WHERE games.id = game_id AND ?)", heldBy("games", listedTo(viewer))).
		Order("created_at DESC, (refund > 0) DESC, game_id DESC").Offset(offset).Limit(limit))
}

// AddToRivalry adds games to a pair's score, as seen from both sides.
func (tx *Tx) AddToRivalry(a Rivalry) error {
	b := Rivalry{PlayerID: a.OpponentID, OpponentID: a.PlayerID, Wins: a.Losses, Draws: a.Draws, Losses: a.Wins}
	if b.PlayerID < a.PlayerID {
		a, b = b, a
	}
	return tx.orm.Exec(`INSERT INTO rivalries VALUES (?, ?, ?, ?, ?), (?, ?, ?, ?, ?)
		ON CONFLICT (player_id, opponent_id) DO UPDATE SET wins = rivalries.wins + excluded.wins,
		draws = rivalries.draws + excluded.draws, losses = rivalries.losses + excluded.losses`,
		a.PlayerID, a.OpponentID, a.Wins, a.Draws, a.Losses, b.PlayerID, b.OpponentID, b.Wins, b.Draws, b.Losses).Error
}

// Rivalries lists a player's scores, against the most frequent opponents first;
// only against one if an id is given. Games that are not listed to the viewer are taken off the totals.
func (r Reader) Rivalries(viewer auth.Actor, playerID, opponentID string, offset, limit int) ([]Rivalry, error) {
	hidden := func(side, opponent string, won, lost engine.Result) *gorm.DB {
		return r.orm.Table("games").Select(opponent+` AS opponent_id, CASE result WHEN ? THEN -1 ELSE 0 END AS wins,
			CASE WHEN result IN ? THEN 0 ELSE -1 END AS draws, CASE result WHEN ? THEN -1 ELSE 0 END AS losses`,
			won, []engine.Result{won, lost}, lost).
			// The || keeps the search to the hidden tournaments, and off the index of all the player's games.
			Where(side+" || '' = ? AND "+scoredOnline, playerID).
			Where(`tournament_id <> '' AND tournament_id IN (SELECT tournaments.id FROM entries own
				JOIN tournaments ON tournaments.id = own.tournament_id WHERE own.player_id = ? AND NOT ?)`, playerID, listedTo(viewer))
	}
	query := r.orm.Table("(? UNION ALL ? UNION ALL ?) AS parts",
		r.orm.Table("rivalries").Select("opponent_id, wins, draws, losses").Where("player_id = ?", playerID),
		hidden("white_id", "black_id", engine.WhiteWins, engine.BlackWins), hidden("black_id", "white_id", engine.BlackWins, engine.WhiteWins))
	if opponentID != "" {
		query = query.Where("opponent_id = ?", opponentID)
	}
	return find.All[Rivalry](query.Select(`opponent_id, CAST(SUM(wins) AS BIGINT) AS wins, CAST(SUM(draws) AS BIGINT) AS draws,
		CAST(SUM(losses) AS BIGINT) AS losses`).Group("opponent_id").Having("SUM(wins + draws + losses) > 0").
		Order("SUM(wins + draws + losses) DESC, opponent_id").Offset(offset).Limit(limit))
}
