package notifydb

import (
	"time"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// The occasions that are read from games and challenges. The queries spell them too.
const (
	// YourTurn is of a game that is untimed or has days per move.
	YourTurn = "your_turn"
	// TimeLow is of a mover who has a quarter of their time left, and at most a day.
	TimeLow = "time_low"
	// Awaited is of a challenge's live game, for which only the opponent has turned up.
	Awaited    = "awaited"
	Challenged = "challenged"
)

// newsFor is how long a turn or a challenge is worth telling to someone who has not been told.
const newsFor = time.Hour

// Occasion is a reason to notify a player.
type Occasion struct {
	PlayerID, Code string
	// Subject is the id of a game, a challenge, a match or a notice.
	Subject string
	// Ply and MovedAt tell one turn of a game from another, even after a move is taken back.
	Ply     int
	MovedAt instant.Play
}

// ofGames is the occasion, or an empty code, of each game in play. A live game's moves make none: its
// time runs low once. An untimed game waits in silence for a computer's opponent.
const ofGames = `SELECT subject, player_id, code, began_at,
		CASE WHEN code = 'time_low' AND live THEN 0 ELSE ply END AS ply,
		CASE WHEN code = 'time_low' AND live THEN 0 ELSE began_at END AS moved_at
	FROM (SELECT id AS subject, ply, moved_at AS began_at, initial_ms > 0 AS live,
		CASE WHEN initial_ms > 0 AND runs_from = 0 THEN CASE WHEN white_ready THEN black_id ELSE white_id END
			WHEN fen LIKE 'W%' THEN white_id ELSE black_id END AS player_id,
		CASE WHEN deadline BETWEEN 1 AND @now THEN ''
			WHEN initial_ms > 0 AND runs_from = 0 THEN
				CASE WHEN white_ready <> black_ready AND tournament_id = '' THEN 'awaited' ELSE '' END
			WHEN deadline BETWEEN 1 AND @tomorrow AND 4 * (deadline - @now) <= initial_ms + per_move_ms THEN 'time_low'
			WHEN initial_ms = 0 AND (per_move_ms > 0 OR white_id NOT LIKE @computer AND black_id NOT LIKE @computer) THEN 'your_turn'
			ELSE '' END AS code
		FROM games WHERE finished_at = 0 AND status = 'active') AS in_play`

// unnoted keeps, of the occasions o, the new ones of players who want any.
const unnoted = `EXISTS (SELECT 1 FROM recipients r WHERE r.player_id = o.player_id AND (r.push <> '[]' OR r.mail <> '[]'))
	AND NOT EXISTS (SELECT 1 FROM noted_occasions n WHERE n.subject = o.subject AND n.player_id = o.player_id
		AND n.code = o.code AND n.ply = o.ply AND n.moved_at = o.moved_at)`

func gameValues(now instant.Play) map[string]any {
	return map[string]any{"now": now, "tomorrow": now.Add(24 * time.Hour), "computer": storage.ComputerPrefix + "%"}
}

// NewInGames lists up to limit occasions that are not noted. A warning of time waits while
// its player is at the board, so nothing is stored for those who are playing.
func NewInGames(r find.Source, now instant.Play, limit int) ([]Occasion, error) {
	values := gameValues(now)
	values["since"], values["most"] = now.Add(-newsFor), limit
	return find.All[Occasion](find.In(r).Raw(`SELECT subject, player_id, code, ply, moved_at FROM (`+ofGames+`) AS o
		WHERE CASE code WHEN '' THEN FALSE
			WHEN 'time_low' THEN NOT EXISTS (SELECT 1 FROM `+liveLooks+` WHERE l.player_id = o.player_id AND l.page = '/games/' || o.subject)
			ELSE began_at > @since END
		AND `+unnoted+` ORDER BY subject LIMIT @most`, values))
}

// InGame returns the occasion of one game, or none if it is not in play.
func InGame(r find.Source, gameID string, now instant.Play) ([]Occasion, error) {
	values := gameValues(now)
	values["game"] = gameID
	return find.All[Occasion](find.In(r).Raw(`SELECT subject, player_id, code, ply, moved_at FROM (`+ofGames+`) AS o
		WHERE subject = @game`, values))
}

// NewInChallenges is NewInGames for the challenges that name an opponent.
func NewInChallenges(r find.Source, now instant.Wall, limit int) ([]Occasion, error) {
	return find.All[Occasion](find.In(r).Raw(`SELECT * FROM (
			SELECT id AS subject, opponent_id AS player_id, 'challenged' AS code, 0 AS ply, 0 AS moved_at
			FROM challenges WHERE status = 'pending' AND kind = 'direct' AND created_at > ?
		) AS o WHERE `+unnoted+` ORDER BY subject LIMIT ?`, now.Add(-newsFor), limit))
}

// Note records an occasion, and reports whether this is the first time.
func Note(tx *storage.Tx, o Occasion) (bool, error) {
	noted := find.In(tx).Exec("INSERT INTO noted_occasions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		o.Subject, o.PlayerID, o.Code, o.Ply, o.MovedAt, tx.Now.Wall)
	return noted.RowsAffected == 1, noted.Error
}

// Pairing finds the pairing of a match.
func Pairing(r find.Source, matchID string) (*storage.Pairing, error) {
	return find.One[storage.Pairing](find.In(r).Where("match_id = ?", matchID), "fixture")
}

// RoundGoesOn reports whether a pairing's round still has a match without a result.
func RoundGoesOn(r find.Source, p *storage.Pairing) (bool, error) {
	open, err := find.Maybe[storage.Pairing](find.In(r).
		Where("tournament_id = ? AND stage = ? AND round = ? AND outcome = '' AND NOT voided", p.TournamentID, p.Stage, p.Round))
	return open != nil, err
}

// LineUpBy is the last deadline for which a captain's teams in an event may give line-ups, or 0.
func LineUpBy(r find.Source, tournamentID, captainID string) (by instant.Wall, err error) {
	err = find.In(r).Raw(`SELECT COALESCE(MAX(p.line_up_by), 0) FROM entries e
		JOIN pairings p ON p.tournament_id = e.tournament_id AND e.player_id IN (p.first_id, p.second_id)
		WHERE e.tournament_id = ? AND e.captain_id = ? AND NOT p.voided`, tournamentID, captainID).Scan(&by).Error
	return by, err
}

// Notice finds a notice that has not been dismissed.
func Notice(r find.Source, id string) (*storage.Notice, error) {
	return find.One[storage.Notice](find.In(r).Where("id = ?", id), "page")
}
