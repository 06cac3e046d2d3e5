package play

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const (
	// turnUpTime is allowed for game 1 of a challenge, and before the clock of a later game starts.
	turnUpTime       = 30 * time.Second
	tournamentTurnUp = 3 * time.Minute
	// readyHolds is how long Ready on a scheduled match waits for the opponent's.
	readyHolds = 15 * time.Minute
	// settleIn lets two players who are both ready reach the board.
	settleIn = 5 * time.Second
)

func ready(g *storage.Game, c engine.Color) *bool {
	if c == engine.White {
		return &g.WhiteReady
	}
	return &g.BlackReady
}

// awaitPlayers sets what happens if nobody turns up for a game that is new or resumed.
func awaitPlayers(g *storage.Game, m *storage.Match, now instant.Play) {
	bothReady := g.WhiteReady && g.BlackReady
	switch {
	case !g.Timed() || g.Status != storage.Active:
	case bothReady && g.Number == 1 && m.Terms.Scheduled:
		g.StartBy(now.Add(settleIn))
	case bothReady:
		g.StartBy(now)
	case g.Number > 1:
		g.StartBy(now.Add(turnUpTime))
	case g.PerMoveMS > 0:
		g.Deadline = now + instant.Play(g.PerMoveMS)
	case g.TournamentID == "":
		g.Deadline = now + instant.Play(cmp.Or(m.Terms.TurnUpMS, turnUpTime.Milliseconds()))
	default:
		g.Deadline = now + instant.Play(cmp.Or(m.Terms.TurnUpMS, tournamentTurnUp.Milliseconds()))
	}
	setFlag(g)
}

// turnUp notes that a player has pressed Ready or is making a move.
func turnUp(g *storage.Game, c engine.Color, now instant.Play) {
	if *ready(g, c) {
		return
	}
	*ready(g, c) = true
	switch {
	case g.WhiteReady && g.BlackReady:
		g.StartBy(now)
	case g.RunsFrom != 0 || g.Deadline == 0 || c != g.Turn():
	// Whoever moves second may be waiting to turn up by a move, so their time begins now.
	case g.PerMoveMS > 0:
		g.Deadline = max(g.Deadline, now+instant.Play(g.PerMoveMS))
	case g.TournamentID == "":
		g.Deadline = max(g.Deadline, now.Add(turnUpTime))
	}
}

// setFlag makes the mover's flag the game's deadline, once the clock is set to run.
func setFlag(g *storage.Game) {
	if g.RunsFrom != 0 {
		g.Deadline = g.FlagAt(g.Turn())
	}
}

// Ready says that the actor has turned up for a game.
func (s *Service) Ready(ctx context.Context, actor auth.Actor, gameID string) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, _ *storage.Match, g *storage.Game, c engine.Color) error {
		if *ready(g, c) {
			return nil
		}
		if err := checkPlayable(g, tx.Now.Play); err != nil {
			return err
		}
		turnUp(g, c, tx.Now.Play)
		setFlag(g)
		if g.RunsFrom == 0 && g.Realtime() {
			g.MovedAt = tx.Now.Play // forgetLeavers counts from here.
		}
		return s.saveGame(tx, g)
	})
}

func readyAt(m *storage.Match, side match.Outcome) *instant.Wall {
	if side == match.First {
		return &m.FirstReadyAt
	}
	return &m.SecondReadyAt
}

// ReadyForMatch says that the actor is, or is no longer, ready to begin a
// scheduled match. It begins when both are.
func (s *Service) ReadyForMatch(ctx context.Context, actor auth.Actor, matchID string, isReady bool) (*Match, error) {
	return s.actInMatch(ctx, actor, matchID, lockFixture, func(tx *storage.Tx, m *storage.Match, side match.Outcome) error {
		if m.Status != storage.Pending || !m.Terms.Scheduled || m.Terms.Held {
			return fault.Conflict("match_not_waiting")
		}
		if *readyAt(m, side) = 0; !isReady {
			return s.SaveMatch(tx, m)
		}
		*readyAt(m, side) = tx.Now.Wall
		opponent, err := tx.Player(m.PlayerID(side.Other()))
		if err != nil {
			return err
		}
		if opponent.Kind != storage.Computer && tx.Now.Wall.Sub(*readyAt(m, side.Other())) > readyHolds {
			return s.SaveMatch(tx, m)
		}
		if err := checkFree(tx, m); err != nil {
			return err
		}
		m.Status = storage.Active
		if err := s.startGames(tx, m); err != nil {
			return err
		}
		if err := s.SaveMatch(tx, m); err != nil {
			return err
		}
		return runHooks(s.matchBegun, tx, m)
	})
}

// lockFixture locks a match and, if it is scheduled, first its players.
// That keeps two fixtures of one player from beginning at the same moment.
func lockFixture(tx *storage.Tx, matchID string) (*storage.Match, error) {
	m, err := tx.Match(matchID)
	if err != nil {
		return nil, err
	}
	if m.Terms.Scheduled {
		if err := tx.LockPlayers(m.FirstID, m.SecondID); err != nil {
			return nil, err
		}
	}
	return tx.LockMatch(matchID)
}

// checkFree refuses to begin a match while one of its players has another in the same tournament.
func checkFree(tx *storage.Tx, m *storage.Match) error {
	for _, playerID := range []string{min(m.FirstID, m.SecondID), max(m.FirstID, m.SecondID)} {
		player, err := tx.Player(playerID)
		if err != nil {
			return err
		}
		games, err := tx.OpenGamesOf(playerID)
		if err != nil {
			return err
		}
		for _, game := range games {
			if game.TournamentID == m.TournamentID && game.Realtime() {
				return fault.Conflict("player_busy", "Name", player.Handle)
			}
		}
	}
	return nil
}
