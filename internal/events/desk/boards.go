package desk

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const (
	maxAddedSeconds    = 24 * 60 * 60
	maxExtendedSeconds = events.MaxDaysPerRound * 24 * 60 * 60
)

// board is an open match under an organiser's hand.
type board struct {
	*running.Change
	pairing *storage.Pairing
	match   *storage.Match
	// line is what the log will say.
	line *storage.DeskAct
}

// actOnBoard runs an organiser's act on a locked match that has no result yet, and logs it.
func (s *Service) actOnBoard(
	ctx context.Context, actor auth.Actor, id string, line storage.DeskAct, act func(board) error,
) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		p, err := c.Counted(line.MatchID)
		if err = cmp.Or(err, c.RequireRunning()); err != nil {
			return err
		}
		err = c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
			if m.Status.Over() {
				return fault.Conflict("match_over")
			}
			return act(board{c, p, m, &line})
		})
		if err != nil {
			return err
		}
		return c.Log(line)
	})
}

// requireGame refuses an act meant for a game that is not the one in play. An empty id means any.
func (b board) requireGame(gameID string) error {
	if current := play.CurrentGameID(b.match); gameID != "" && gameID != current {
		return fault.Conflict("stale_game").With("game_id", current)
	}
	return nil
}

// Adjudicate ends the game in play for match.First, match.Second or match.Draw.
// The match goes on if that does not decide it.
func (s *Service) Adjudicate(
	ctx context.Context, actor auth.Actor, id, matchID, gameID string, outcome match.Outcome, reason string,
) error {
	line := events.LogLine(events.ActAdjudicated, matchID, reason, "outcome", string(outcome))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := cmp.Or(b.requireGame(gameID), fault.CheckChoice("outcome", outcome, match.First, match.Second, match.Draw)); err != nil {
			return err
		}
		b.line.PlayerID = b.match.PlayerID(outcome)
		return s.Play.Adjudicate(b.Tx, b.match, outcome)
	})
}

// AddTime adds to the clock of the player with a handle, or to both for "".
func (s *Service) AddTime(ctx context.Context, actor auth.Actor, id, matchID, gameID, handle string, seconds int, reason string) error {
	line := events.LogLine(events.ActTimeAdded, matchID, reason, "seconds", strconv.Itoa(seconds))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := cmp.Or(b.requireGame(gameID), fault.CheckRange("seconds", seconds, 1, maxAddedSeconds)); err != nil {
			return err
		}
		var side match.Outcome
		if handle != "" {
			player, err := b.Tx.PlayerByHandle(handle)
			if err != nil {
				return err
			}
			if b.line.PlayerID, side = player.ID, b.match.SideOf(player.ID); side == "" {
				return fault.Invalid("player", "not_in_match")
			}
		}
		return s.Play.AddTime(b.Tx, b.match, side, time.Duration(seconds)*time.Second)
	})
}

// Extend gives more time to turn up or, in a league, a later play-by date.
func (s *Service) Extend(ctx context.Context, actor auth.Actor, id, matchID string, seconds int, reason string) error {
	line := events.LogLine(events.ActExtended, matchID, reason, "seconds", strconv.Itoa(seconds))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := fault.CheckRange("seconds", seconds, 1, maxExtendedSeconds); err != nil {
			return err
		}
		extra := time.Duration(seconds) * time.Second
		if b.match.Status != storage.Pending {
			return s.Play.ExtendTurnUp(b.Tx, b.match, extra)
		}
		// A date that has passed is extended from now.
		extra += max(0, b.Tx.Now.Wall.Sub(b.pairing.PlayBy))
		if err := b.Postpone([]*storage.Pairing{b.pairing}, extra); err != nil {
			return err
		}
		return b.NotifyPlayers(b.pairing, "league_extended")
	})
}

// SetCap gives a match that is dragging on a cap on its games, or lifts it with 0.
func (s *Service) SetCap(ctx context.Context, actor auth.Actor, id, matchID string, maxGames int, reason string) error {
	line := events.LogLine(events.ActCapped, matchID, reason, "max_games", strconv.Itoa(maxGames))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if b.match.Terms.PlayAll {
			return fault.Conflict("games_are_counted")
		}
		return s.Play.SetCap(b.Tx, b.match, maxGames)
	})
}

// PauseMatch stops one board.
func (s *Service) PauseMatch(ctx context.Context, actor auth.Actor, id, matchID, reason string) error {
	return s.actOnBoard(ctx, actor, id, events.LogLine(events.ActMatchPaused, matchID, reason), func(b board) error {
		if b.match.Status != storage.Active {
			return fault.Conflict("match_not_in_play")
		}
		return s.Play.Pause(b.Tx, b.match)
	})
}

// ResumeMatch undoes PauseMatch.
func (s *Service) ResumeMatch(ctx context.Context, actor auth.Actor, id, matchID, reason string) error {
	return s.actOnBoard(ctx, actor, id, events.LogLine(events.ActMatchResumed, matchID, reason), func(b board) error {
		if err := b.RequireStatus(storage.Active); err != nil {
			return err
		}
		if b.match.Status != storage.Paused {
			return fault.Conflict("match_not_paused")
		}
		return s.Play.Resume(b.Tx, b.match)
	})
}
