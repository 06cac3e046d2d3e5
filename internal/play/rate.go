package play

import (
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/rating"
)

// Each game is a rating period of its own, and so is each idlePeriod without one.
const idlePeriod = 5 * 24 * time.Hour

// rate applies a finished game to both players' ratings.
func rate(tx *storage.Tx, g *storage.Game) error {
	stored, err := tx.LockRatings(g.Variant, g.WhiteID, g.BlackID)
	if err != nil {
		return err
	}
	var before [2]rating.Rating
	colours := []engine.Color{engine.White, engine.Black}
	for _, c := range colours {
		r := stored[g.PlayerID(c)]
		before[c] = r.Idle(float64(tx.Now.Wall.Sub(r.PlayedAt) / idlePeriod))
	}
	var changes []storage.RatingChange
	for _, c := range colours {
		r := stored[g.PlayerID(c)]
		old := players.StrengthOf(r)
		r.Rating = before[c].Update(rating.Result{Opponent: before[c.Opponent()], Score: count(r, c, g.Result)})
		r.PlayedAt = tx.Now.Wall
		*showRating(g, c, old) = players.StrengthOf(r).Rating - old.Rating
		changes = append(changes, storage.RatingChange{
			GameID: g.ID, PlayerID: r.PlayerID, Variant: r.Variant, Value: r.Value, CreatedAt: tx.Now.Wall,
		})
	}
	if err := tx.Upsert([]*storage.Rating{stored[g.WhiteID], stored[g.BlackID]}); err != nil {
		return err
	}
	return tx.Insert(changes)
}

// count adds a result to the record of the player of c, and returns their score.
func count(r *storage.Rating, c engine.Color, result engine.Result) float64 {
	switch result {
	case engine.Draw:
		r.Draws++
		return 0.5
	case winFor(c):
		r.Wins++
		return 1
	}
	r.Losses++
	return 0
}

// showRating writes a player's rating on a game, and returns the place for their gain.
func showRating(g *storage.Game, c engine.Color, strength players.Strength) (gain *int) {
	if c == engine.White {
		g.WhiteRating, g.WhiteProvisional = strength.Rating, strength.Provisional
		return &g.WhiteRatingGain
	}
	g.BlackRating, g.BlackProvisional = strength.Rating, strength.Provisional
	return &g.BlackRatingGain
}
