package events

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

const (
	maxAddedSeconds    = 24 * 60 * 60
	maxExtendedSeconds = maxDaysPerRound * 24 * 60 * 60
)

// board is an open match under an organiser's hand.
type board struct {
	*change
	pairing *storage.Pairing
	match   *storage.Match
	// line is what the log will say.
	line *storage.DeskAct
}

// actOnBoard runs an organiser's act on a locked match that has no result yet, and logs it.
func (s *Service) actOnBoard(
	ctx context.Context, actor auth.Actor, id string, line storage.DeskAct, act func(board) error,
) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		p, err := c.counted(line.MatchID)
		if err = cmp.Or(err, c.requireRunning()); err != nil {
			return err
		}
		err = c.withMatch(p, func(_ *storage.Tx, m *storage.Match) error {
			if m.Status.Over() {
				return fault.Conflict("match_over")
			}
			return act(board{c, p, m, &line})
		})
		return cmp.Or(err, c.log(line))
	})
}

func boardAct(act, matchID, reason string, details ...string) storage.DeskAct {
	line := storage.DeskAct{Act: act, MatchID: matchID, Text: reason, Details: map[string]string{}}
	for i := 0; i < len(details); i += 2 {
		line.Details[details[i]] = details[i+1]
	}
	return line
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
	line := boardAct(actAdjudicated, matchID, reason, "outcome", string(outcome))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := cmp.Or(b.requireGame(gameID), fault.CheckChoice("outcome", outcome, match.First, match.Second, match.Draw)); err != nil {
			return err
		}
		b.line.PlayerID = b.match.PlayerID(outcome)
		return s.play.Adjudicate(b.tx, b.match, outcome)
	})
}

// AddTime adds to the clock of the player with a handle, or to both for "".
func (s *Service) AddTime(ctx context.Context, actor auth.Actor, id, matchID, gameID, handle string, seconds int, reason string) error {
	line := boardAct(actTimeAdded, matchID, reason, "seconds", strconv.Itoa(seconds))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := cmp.Or(b.requireGame(gameID), fault.CheckRange("seconds", seconds, 1, maxAddedSeconds)); err != nil {
			return err
		}
		var side match.Outcome
		if handle != "" {
			player, err := b.tx.PlayerByHandle(handle)
			if err != nil {
				return err
			}
			if b.line.PlayerID, side = player.ID, b.match.SideOf(player.ID); side == "" {
				return fault.Invalid("player", "not_in_match")
			}
		}
		return s.play.AddTime(b.tx, b.match, side, time.Duration(seconds)*time.Second)
	})
}

// Extend gives more time to turn up or, in a league, a later play-by date.
func (s *Service) Extend(ctx context.Context, actor auth.Actor, id, matchID string, seconds int, reason string) error {
	line := boardAct(actExtended, matchID, reason, "seconds", strconv.Itoa(seconds))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if err := fault.CheckRange("seconds", seconds, 1, maxExtendedSeconds); err != nil {
			return err
		}
		extra := time.Duration(seconds) * time.Second
		if b.match.Status != storage.Pending {
			return s.play.ExtendTurnUp(b.tx, b.match, extra)
		}
		// A date that has passed is extended from now.
		extra += max(0, b.tx.Now.Wall.Sub(b.pairing.PlayBy))
		return cmp.Or(b.postpone([]*storage.Pairing{b.pairing}, extra), b.notifyPlayers(b.pairing, "league_extended"))
	})
}

// SetCap gives a match that is dragging on a cap on its games, or lifts it with 0.
func (s *Service) SetCap(ctx context.Context, actor auth.Actor, id, matchID string, maxGames int, reason string) error {
	line := boardAct(actCapped, matchID, reason, "max_games", strconv.Itoa(maxGames))
	return s.actOnBoard(ctx, actor, id, line, func(b board) error {
		if b.match.Terms.PlayAll {
			return fault.Conflict("games_are_counted")
		}
		return s.play.SetCap(b.tx, b.match, maxGames)
	})
}

// PauseMatch stops one board.
func (s *Service) PauseMatch(ctx context.Context, actor auth.Actor, id, matchID, reason string) error {
	return s.actOnBoard(ctx, actor, id, boardAct(actMatchPaused, matchID, reason), func(b board) error {
		if b.match.Status != storage.Active {
			return fault.Conflict("match_not_in_play")
		}
		return s.play.Pause(b.tx, b.match)
	})
}

// ResumeMatch undoes PauseMatch.
func (s *Service) ResumeMatch(ctx context.Context, actor auth.Actor, id, matchID, reason string) error {
	return s.actOnBoard(ctx, actor, id, boardAct(actMatchResumed, matchID, reason), func(b board) error {
		if err := b.require(storage.Active); err != nil {
			return err
		}
		if b.match.Status != storage.Paused {
			return fault.Conflict("match_not_paused")
		}
		return s.play.Resume(b.tx, b.match)
	})
}

// ScoreSheet is a game played over the board.
type ScoreSheet struct {
	Number  int           `json:"number,omitempty" doc:"The game's place in the match. That of a stored sheet replaces it; 0 adds one."`
	Starter match.Outcome `json:"starter,omitempty" enum:"first,second" doc:"Who moved first. By default they take turns, from the pairing's starter."`
	Outcome match.Outcome `json:"outcome" enum:"first,second,draw"`
	Moves   string        `json:"moves" doc:"As written on the sheet, with or without move numbers."`
}

// AddScoreSheet stores the moves of a game played over the board, once the
// engine has checked them, and returns the game's id. The match's result stays as typed.
func (s *Service) AddScoreSheet(ctx context.Context, actor auth.Actor, id, matchID string, sheet ScoreSheet) (gameID string, err error) {
	err = s.organise(ctx, actor, id, func(c *change) error {
		p, err := c.counted(matchID)
		if err = cmp.Or(err, fault.CheckText("moves", sheet.Moves, 1, maxSheetText)); err != nil {
			return err
		}
		return c.withMatch(p, func(tx *storage.Tx, m *storage.Match) error {
			inTurn := c.starter(p)
			if cmp.Or(sheet.Number, len(m.Games)+1)%2 == 0 {
				inTurn = inTurn.Other()
			}
			game, err := s.play.AddScoreSheet(tx, m, play.ScoreSheet{
				Number: sheet.Number, Starter: cmp.Or(sheet.Starter, inTurn), Outcome: sheet.Outcome, Moves: splitMoves(sheet.Moves),
			})
			if err != nil {
				return err
			}
			gameID = game.ID
			return c.log(boardAct(actScoreSheet, matchID, "", "number", strconv.Itoa(game.Number)))
		})
	})
	return gameID, err
}
