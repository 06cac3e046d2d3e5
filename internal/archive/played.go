package archive

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// A cast is who and what some games refer to.
type cast struct {
	players map[string]*storage.Player
	events  map[string]string // tournaments' names by id
	rounds  map[string]int    // by match id
	seats   map[archivedb.Seat]archivedb.TeamSeat
}

func castOf(r storage.Reader, games []*storage.Game) (c cast, err error) {
	var playerIDs, tournamentIDs, matchIDs []string
	for _, game := range games {
		playerIDs = append(playerIDs, game.WhiteID, game.BlackID)
		if game.TournamentID != "" {
			tournamentIDs, matchIDs = append(tournamentIDs, game.TournamentID), append(matchIDs, game.MatchID)
		}
	}
	if c.players, err = r.Players(playerIDs...); err != nil {
		return c, err
	}
	if c.events, err = r.TournamentNames(tournamentIDs); err != nil {
		return c, err
	}
	if c.seats, err = archivedb.TeamSeats(r, matchIDs); err != nil {
		return c, err
	}
	c.rounds, err = r.MatchRounds(matchIDs)
	return c, err
}

func displayName(player *storage.Player) string { return cmp.Or(player.Name, player.Handle) }

// recordOf writes down a game played here, as far as it has got.
func (s *Service) recordOf(played *storage.Game, c cast) (*pdn.Game, error) {
	game, err := movesOf(played)
	if err != nil {
		return nil, fmt.Errorf("game %s: %w", played.ID, err)
	}
	tag := func(name, value string) {
		if value != "" && value != "0" {
			game.Tags = append(game.Tags, pdn.Tag{Name: name, Value: value})
		}
	}
	round := strconv.Itoa(played.Number)
	if tournamentRound := c.rounds[played.MatchID]; tournamentRound > 0 {
		round = strconv.Itoa(tournamentRound) + "." + round
	}
	tag("Event", cmp.Or(c.events[played.TournamentID], "Damiera challenge"))
	tag("Site", cmp.Or(s.site, "Damiera"))
	tag("Date", played.CreatedAt.Time().Format("2006.01.02"))
	tag("Round", round)
	tag("White", displayName(c.players[played.WhiteID]))
	tag("Black", displayName(c.players[played.BlackID]))
	white := c.seats[archivedb.Seat{MatchID: played.MatchID, PlayerID: played.WhiteID}]
	black := c.seats[archivedb.Seat{MatchID: played.MatchID, PlayerID: played.BlackID}]
	tag("WhiteTeam", white.Team)
	tag("BlackTeam", black.Team)
	tag("Board", strconv.Itoa(max(white.TeamBoard, black.TeamBoard)))
	tag("WhiteRating", strconv.Itoa(played.WhiteRating))
	tag("BlackRating", strconv.Itoa(played.BlackRating))
	tag("WhiteType", playerType(c.players[played.WhiteID]))
	tag("BlackType", playerType(c.players[played.BlackID]))
	tag("UTCTime", played.CreatedAt.Time().Format(time.TimeOnly))
	tag("TimeControl", timeControl(played))
	tag("Opening", strconv.Itoa(played.Opening))
	tag("GameId", played.ID)
	tag("Termination", termination(played))
	return game, nil
}

// movesOf is a game played here without its tags.
func movesOf(played *storage.Game) (*pdn.Game, error) {
	start, err := parsePosition(played.Variant, played.StartFEN)
	if err != nil {
		return nil, err
	}
	game := &pdn.Game{Start: start, Result: pdn.Result(played.Result)}
	if played.Status == storage.Finished && played.Result == "" {
		game.Result = pdn.DoubleForfeit
	}
	readings := play.Readings(played)
	for ply, text := range strings.Fields(played.Moves) {
		move, err := game.Final().ParseMove(text)
		if err != nil {
			return nil, err
		}
		if node := game.Play(move); ply < len(readings) {
			node.Clock = new((time.Duration(readings[ply]) * time.Millisecond).Truncate(time.Second))
		}
	}
	return game, nil
}

func playerType(player *storage.Player) string {
	if player.Bot || player.Kind == storage.Computer {
		return "program"
	}
	return ""
}

func timeControl(played *storage.Game) string {
	switch {
	case played.PerMoveMS > 0:
		return fmt.Sprintf("1/%d", played.PerMoveMS/1000)
	case played.InitialMS > 0:
		return fmt.Sprintf("%d+%d", played.InitialMS/1000, played.IncrementMS/1000)
	}
	return "-"
}

// termination uses the values that PDN takes over from PGN.
func termination(played *storage.Game) string {
	switch {
	case !played.Status.Over():
		return "unterminated"
	case played.Reason == play.ByTimeout:
		return "time forfeit"
	case played.Reason == play.ByArbiter:
		return "adjudication"
	case played.Reason == play.ByAbandonment, played.Reason == play.ByForfeit, played.Status == storage.Cancelled:
		return "abandoned"
	}
	return "normal"
}
