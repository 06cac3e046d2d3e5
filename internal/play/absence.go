package play

import (
	"context"
	"errors"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// LongTurnUp is allowed for game 1 of a challenge whose players cannot be expected at once.
const LongTurnUp = 24 * time.Hour

// noShow ends game 1 when the time to turn up has run out.
func (s *Service) noShow(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
	if m.TournamentID == "" {
		if err := s.tellBoth(tx, g, "nobody_turned_up"); err != nil {
			return err
		}
		return s.cancel(tx, m, g, ByAbandonment)
	}
	outcome := match.Neither
	for _, c := range []engine.Color{engine.White, engine.Black} {
		if *ready(g, c) {
			outcome = m.SideOf(g.PlayerID(c))
		}
	}
	return s.forfeit(tx, m, g, outcome)
}

// flagFall ends a game whose mover has run out of time. A challenge's later game
// begins by itself, so it is lost on time only if both players came to it.
func (s *Service) flagFall(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
	late := g.Turn()
	if m.TournamentID != "" {
		return s.loseOnTime(tx, m, g, late)
	}
	waiting, err := isWaiting(tx.Reader, g, late.Opponent())
	switch came := *ready(g, late); {
	case err != nil:
		return err
	case came && waiting:
		g.Rated = g.Rated && hasMoved(g, late)
		return s.loseOnTime(tx, m, g, late)
	case came:
		return s.forfeitAbsent(tx, m, g, late.Opponent())
	case waiting:
		return s.forfeitAbsent(tx, m, g, late)
	}
	return s.endDeserted(tx, m, g)
}

func (s *Service) loseOnTime(tx *storage.Tx, m *storage.Match, g *storage.Game, late engine.Color) error {
	if err := s.tell(tx, g, late, "lost_on_time"); err != nil {
		return err
	}
	if !g.Realtime() { // Else the winner is at the board.
		if err := s.tell(tx, g, late.Opponent(), "won_on_time"); err != nil {
			return err
		}
	}
	return s.endGame(tx, m, g, winFor(late.Opponent()), ByTimeout)
}

func (s *Service) forfeitAbsent(tx *storage.Tx, m *storage.Match, g *storage.Game, absent engine.Color) error {
	if err := s.tell(tx, g, absent, "match_forfeited"); err != nil {
		return err
	}
	return s.forfeit(tx, m, g, m.SideOf(g.PlayerID(absent.Opponent())))
}

// endDeserted cancels a game to which nobody came, and ends its match on the score.
func (s *Service) endDeserted(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
	if err := s.tellBoth(tx, g, "match_deserted"); err != nil {
		return err
	}
	if err := s.cancelGame(tx, g, ByAbandonment); err != nil {
		return err
	}
	return s.endMatch(tx, m, match.Tally(m.Games).Leader(), ByAbandonment)
}

// isWaiting reports whether a player is there while their opponent's clock runs. Whoever
// has not had a turn cannot show it by a move, and need not know of Ready.
func isWaiting(r storage.Reader, g *storage.Game, c engine.Color) (bool, error) {
	if *ready(g, c) {
		return true, nil
	}
	online, seenAt, err := r.Whereabouts(g.PlayerID(c))
	if err != nil || !g.Realtime() {
		return online || seenAt > g.RunsFrom, err
	}
	// Two pages that were left open, with nothing done on either, favour neither player.
	bothOnline, _, err := r.Whereabouts(g.PlayerID(c.Opponent()))
	return online && (!bothOnline || *ready(g, c.Opponent())), err
}

// forgetLeavers takes back the Ready of those who left during a LongTurnUp, so
// that a clock starts only with both players there.
func (s *Service) forgetLeavers(ctx context.Context) error {
	now := s.DB.Estimate().Play
	games, err := s.DB.Read(ctx).GamesLeftWaiting(now.Add(-turnUpTime), now)
	for _, found := range games {
		err = errors.Join(err, s.withGame(ctx, found.ID, func(tx *storage.Tx, _ *storage.Match, g *storage.Game) error {
			if g.Version != found.Version {
				return nil
			}
			g.WhiteReady, g.BlackReady = false, false
			return s.saveGame(tx, g)
		}))
	}
	return err
}
