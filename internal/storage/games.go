package storage

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/timer"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament/match"
)

// Game is one game of a match, with all its moves.
type Game struct {
	ID               string
	MatchID          string
	TournamentID     string
	Number           int
	Stage            match.Stage
	Variant          string
	WhiteID, BlackID string
	StartFEN         string `gorm:"column:start_fen"`
	Opening          int
	Rated            bool
	Status           Status
	Result           engine.Result
	Reason           string

	// Moves are full paths, and Readings the mover's clock after each in
	// milliseconds (none in an untimed game); both are space-separated.
	Moves, Readings string
	Ply             int
	FEN             string `gorm:"column:fen"`
	// DrawOffer is the colour whose offer stands, or "".
	DrawOffer                      string
	WhiteOfferFrom, BlackOfferFrom int
	// StopOffer is the colour that last offered to stop the match level, which stands up to the ply StopOfferUntil.
	StopOffer      string
	StopOfferUntil int

	// Takebacks counts them, and TakenBack lists the moves that they undid.
	Takebacks int
	TakenBack string
	// TakebackOffer is the colour that last asked for one, which stands only at the ply TakebackOfferPly.
	TakebackOffer                        string
	TakebackOfferPly                     int
	WhiteTakebackFrom, BlackTakebackFrom int

	timer.Timer
	WhiteReady, BlackReady bool
	// Deadline is the flag's fall or, before the clock first starts, the end of the time to turn up.
	Deadline instant.Play
	MovedAt  instant.Play

	// The ratings are those before the game; 0 for a player who had none.
	WhiteRating, BlackRating           int
	WhiteProvisional, BlackProvisional bool
	WhiteRatingGain, BlackRatingGain   int

	Version               int64
	CreatedAt, FinishedAt instant.Wall
}

// Conditions on a row of games. A score sheet is not online, and a forfeited game counts in no score.
const (
	online       = `NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = games.match_id AND terms LIKE '%"over_the_board":true%')`
	scoredOnline = "games.status = 'finished' AND games.reason <> 'forfeit' AND " + online
	// tryOut is a visitor's game against the computer, which no public list shows.
	tryOut = `((white_id LIKE '` + ComputerPrefix + `%' OR black_id LIKE '` + ComputerPrefix + `%')
		AND EXISTS (SELECT 1 FROM players WHERE players.id IN (white_id, black_id) AND kind = 'visitor'))`
)

// PlayerID returns who has the given colour.
func (g *Game) PlayerID(c engine.Color) string {
	if c == engine.White {
		return g.WhiteID
	}
	return g.BlackID
}

// ColorOf returns a player's colour, and whether they play in the game.
func (g *Game) ColorOf(playerID string) (engine.Color, bool) {
	if playerID == g.WhiteID {
		return engine.White, true
	}
	return engine.Black, playerID == g.BlackID
}

// Turn returns the side to move.
func (g *Game) Turn() engine.Color {
	if strings.HasPrefix(g.FEN, "W") {
		return engine.White
	}
	return engine.Black
}

// Game finds a game.
func (r Reader) Game(id string) (*Game, error) {
	return find.One[Game](r.orm.Where("id = ?", id), "game")
}

// LockGame is Game for a change. Lock its match first.
func (tx *Tx) LockGame(id string) (*Game, error) {
	return find.One[Game](tx.locking().Where("id = ?", id), "game")
}

// UpdateGame is Update for a game that keeps its place and its players. SQLite would write their indexes again.
func (tx *Tx) UpdateGame(g *Game) error {
	return tx.orm.Model(g).Select("*").Omit("match_id", "tournament_id", "number", "white_id", "black_id").Updates(g).Error
}

// Games finds games, in no order.
func (r Reader) Games(ids []string) ([]*Game, error) { return find.AllIn[*Game](r.orm, "id", ids) }

// GamesOfMatch lists some of a match's games, in order.
func (r Reader) GamesOfMatch(matchID string, offset, limit int) ([]*Game, error) {
	return find.All[*Game](r.orm.Where("match_id = ?", matchID).Order("number").Offset(offset).Limit(limit))
}

// GamesOf lists a page of a player's games that are listed to the viewer, newest first.
func (r Reader) GamesOf(viewer auth.Actor, playerID string, w paging.Window) ([]*Game, error) {
	var both []*Game
	for _, column := range []string{"white_id", "black_id"} {
		own := r.orm.Where(column+" = ?", playerID).Where(r.whole("created_at"))
		found, err := find.All[*Game](find.NewestFirst(own.Where(heldBy("games", listedTo(viewer))), w))
		if err != nil {
			return nil, err
		}
		both = append(both, found...)
	}
	slices.SortFunc(both, func(a, b *Game) int { return strings.Compare(b.ID, a.ID) })
	return both[:min(len(both), w.Fetch())], nil
}

// OpenGamesOf lists a player's games that are not over, oldest first.
func (r Reader) OpenGamesOf(playerID string) ([]*Game, error) {
	return find.All[*Game](r.orm.Raw(`SELECT * FROM games WHERE white_id = ? AND finished_at = 0
		UNION ALL SELECT * FROM games WHERE black_id = ? AND finished_at = 0 ORDER BY id`, playerID, playerID))
}

// OpenGames lists to a viewer a page of the games that are not over, newest
// first; of one tournament if an id is given.
func (r Reader) OpenGames(viewer auth.Actor, tournamentID string, w paging.Window) ([]*Game, error) {
	query := r.orm.Where("finished_at = 0").Where(r.whole("created_at"))
	if tournamentID == "" {
		query = query.Where(heldBy("games", listedTo(viewer))).Where("NOT " + tryOut)
	} else {
		query = query.Where("tournament_id = ?", tournamentID).Where(heldBy("games", openTo(viewer)))
	}
	return find.All[*Game](find.NewestFirst(query, w))
}

// GamesLeftWaiting lists the challenges' games whose clock is yet to start, and for which one person
// turned up before the given time and has no socket open. Their time to turn up has not ended by now.
func (r Reader) GamesLeftWaiting(before, now instant.Play) ([]Versioned, error) {
	return find.All[Versioned](r.orm.Raw(`SELECT id, version FROM (
			SELECT id, version, CASE WHEN white_ready THEN white_id ELSE black_id END AS waiter_id FROM games
			WHERE finished_at = 0 AND runs_from = 0 AND initial_ms > 0 AND tournament_id = ''
				AND white_ready <> black_ready AND moved_at <= ? AND deadline > ?
		) AS waiting WHERE waiter_id NOT LIKE ? AND NOT EXISTS (SELECT 1 FROM connections WHERE player_id = waiter_id)`,
		before, now, ComputerPrefix+"%"))
}

// Deadline is when a game must next be looked at.
type Deadline struct {
	ID       string
	Deadline instant.Play
}

// DeadlinesUntil lists the games' deadlines up to the given time.
func (r Reader) DeadlinesUntil(until instant.Play) ([]Deadline, error) {
	return find.All[Deadline](r.orm.Table("games").Select("id, deadline").
		Where("finished_at = 0 AND deadline BETWEEN 1 AND ?", until))
}
