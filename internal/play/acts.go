package play

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// ClaimAfter is how long the player to move in an untimed game may be gone.
const ClaimAfter = time.Hour

// actInGame runs a player's act on a game that is not over, and returns the game after it.
func (s *Service) actInGame(
	ctx context.Context, actor auth.Actor, gameID string,
	act func(*storage.Tx, *storage.Match, *storage.Game, engine.Color) error,
) (*Game, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	err := s.withGame(ctx, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
		colour, plays := g.ColorOf(actor.PlayerID)
		if !plays {
			return fault.Forbidden("not_a_player")
		}
		if err := checkPlayable(g, tx.Now.Play); err != nil && g.Status != storage.Paused {
			return err
		}
		return act(tx, m, g, colour)
	})
	if errors.Is(err, errLate) {
		err = s.refuseLate(ctx, gameID)
	}
	if err != nil {
		return nil, s.hideFromOutsider(ctx, actor, gameID, err)
	}
	return s.Game(ctx, gameID)
}

// hideFromOutsider keeps a refusal from telling that a private tournament's game exists. Its players never pay for the question.
func (s *Service) hideFromOutsider(ctx context.Context, actor auth.Actor, gameID string, refusal error) error {
	if !fault.Is(refusal, "not_a_player") {
		return refusal
	}
	_, err := s.DB.Read(ctx).See(actor, storage.GameSubject, gameID)
	return cmp.Or(err, refusal)
}

// actInMatch runs a player's act on a match that is not over, and returns the match after it.
func (s *Service) actInMatch(
	ctx context.Context, actor auth.Actor, matchID string, lock func(*storage.Tx, string) (*storage.Match, error),
	act func(*storage.Tx, *storage.Match, match.Outcome) error,
) (*Match, error) {
	if err := actor.RequireOrVisitor(auth.ScopePlay); err != nil {
		return nil, err
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		m, err := lock(tx, matchID)
		switch {
		case err != nil:
			return err
		case m.SideOf(actor.PlayerID) == "":
			return fault.Forbidden("not_a_player")
		case m.Status.Over():
			return fault.Conflict("match_over")
		}
		return act(tx, m, m.SideOf(actor.PlayerID))
	})
	if err != nil {
		return nil, err
	}
	return s.Match(ctx, matchID)
}

// Resign loses one game. The match goes on if it is not decided.
func (s *Service) Resign(ctx context.Context, actor auth.Actor, gameID string) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		return s.endGame(tx, m, g, winFor(c.Opponent()), ByResignation)
	})
}

// ResignMatch loses the game in play and the whole match, whatever the score.
func (s *Service) ResignMatch(ctx context.Context, actor auth.Actor, matchID string) (*Match, error) {
	return s.actInMatch(ctx, actor, matchID, (*storage.Tx).LockMatch, func(tx *storage.Tx, m *storage.Match, side match.Outcome) error {
		if m.Terms.Held || m.Terms.OverTheBoard {
			return fault.Conflict("match_not_in_play")
		}
		return s.concede(tx, m, side, true)
	})
}

// Concede resigns a locked match for a side that cannot play on. If no game has begun, that is a forfeit.
func (s *Service) Concede(tx *storage.Tx, m *storage.Match, side match.Outcome) error {
	return s.concede(tx, m, side, false)
}

func (s *Service) concede(tx *storage.Tx, m *storage.Match, side match.Outcome, byChoice bool) error {
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	if g == nil {
		return s.forfeit(tx, m, nil, side.Other())
	}
	colour, _ := g.ColorOf(m.PlayerID(side))
	// A later game begins by itself, so whoever leaves between two games has not lost a rated one.
	g.Rated = g.Rated && (byChoice && g.Number == 1 || hasMoved(g, colour))
	if err := s.scoreGame(tx, m, g, winFor(colour.Opponent()), ByResignation); err != nil {
		return err
	}
	return s.endMatch(tx, m, side.Other(), ByResignation)
}

// hasMoved reports whether a player has made a move of their own.
func hasMoved(g *storage.Game, c engine.Color) bool {
	own := g.Ply
	if g.Opening != 0 {
		own -= 3
	}
	return own > 1 || own == 1 && g.Turn() != c
}

// Claim wins an untimed game, and its match, from an opponent who is to move and has gone.
func (s *Service) Claim(ctx context.Context, actor auth.Actor, gameID string) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		opponent, err := tx.Player(g.PlayerID(c.Opponent()))
		if err != nil {
			return err
		}
		if g.Timed() || g.Turn() == c || g.Status != storage.Active || opponent.Kind == storage.Computer {
			return fault.Conflict("not_claimable")
		}
		online, seenAt, err := tx.Whereabouts(opponent.ID)
		if err != nil {
			return err
		}
		if online {
			seenAt = tx.Now.Play
		}
		if wait := ClaimAfter - tx.Now.Play.Sub(max(seenAt, g.MovedAt)); wait > 0 {
			return fault.Conflict("opponent_not_gone", "Count", int((wait+time.Minute-1)/time.Minute))
		}
		g.Rated = g.Rated && hasMoved(g, c.Opponent())
		if err := s.scoreGame(tx, m, g, winFor(c), ByAbandonment); err != nil {
			return err
		}
		return s.endMatch(tx, m, m.SideOf(actor.PlayerID), ByAbandonment)
	})
}
