package storage

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// LatestResults lists a player's last public games with one colour, newest first; only against one opponent if
// an id is given. It reads their results, and as much of their moves as holds an opening.
func (r Reader) LatestResults(playerID string, colour engine.Color, opponentID string, limit int) ([]*Game, error) {
	query := r.orm.Select("id, variant, start_fen, substr(moves, 1, 60) AS moves, result, finished_at").
		Where(colour.String()+"_id = ? AND "+scoredOnline, playerID).Where(PubliclyHeld("games"))
	if opponentID != "" {
		query = query.Where(colour.Opponent().String()+"_id = ?", opponentID)
	}
	return find.All[*Game](query.Order("id DESC").Limit(limit))
}
