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

// flagFall ends a game whose mover has run out of time.
func (s *Service) flagFall(tx *storage.Tx, m *storage.Match, g *storage.Game) error {
	late := g.Turn()
	if m.TournamentID == "" && !*ready(g, late) {
		return s.endDeserted(tx, m, g, late)
	}
	if err := s.tell(tx, g, late, "lost_on_time"); err != nil {
		return err
	}
	if !g.Realtime() { // Else the winner is at the board.
		if err := s.tell(tx, g, late.Opponent(), "won_on_time"); err != nil {
			return err
		}
	}
	g.Rated = g.Rated && (m.TournamentID != "" || hasMoved(g, late))
	return s.endGame(tx, m, g, winFor(late.Opponent()), ByTimeout)
}

// endDeserted ends a challenge in which a later game began by itself, and a player never came to it.
func (s *Service) endDeserted(tx *storage.Tx, m *storage.Match, g *storage.Game, absent engine.Color) error {
	there, err := isWaiting(tx.Reader, g, absent.Opponent())
	if err != nil {
		return err
	}
	if there {
		if err := s.tell(tx, g, absent, "match_forfeited"); err != nil {
			return err
		}
		return s.forfeit(tx, m, g, m.SideOf(g.PlayerID(absent.Opponent())))
	}
	if err := s.tellBoth(tx, g, "match_deserted"); err != nil {
		return err
	}
	if err := s.cancelGame(tx, g, ByAbandonment); err != nil {
		return err
	}
	return s.endMatch(tx, m, match.Tally(m.Games).Leader(), ByAbandonment)
}

// isWaiting reports whether a player is there for an opponent who has not moved. Whoever
// moves second cannot show it by a move, and need not know of Ready.
func isWaiting(r storage.Reader, g *storage.Game, c engine.Color) (bool, error) {
	if *ready(g, c) {
		return true, nil
	}
	online, seenAt, err := r.Whereabouts(g.PlayerID(c))
	if err != nil || !g.Realtime() {
		return online || seenAt > g.RunsFrom, err
	}
	// An open page shows nothing if the absent player has left one open too.
	bothOnline, _, err := r.Whereabouts(g.PlayerID(c.Opponent()))
	return online && !bothOnline, err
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
