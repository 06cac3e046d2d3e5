package play

import (
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// Every act in this file takes a match that tx has locked.

// Forfeit ends a match in favour of match.First, match.Second or match.Neither.
func (s *Service) Forfeit(tx *storage.Tx, m *storage.Match, outcome match.Outcome) error {
	if m.Status.Over() {
		return fault.Conflict("match_over")
	}
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	return s.forfeit(tx, m, g, outcome)
}

// SetResult types in a match's result, or corrects it; the reason is ByArbiter,
// ByForfeit, or "" for a result played over the board. A game in play is
// cancelled. Finished games and ratings stay as they are.
func (s *Service) SetResult(tx *storage.Tx, m *storage.Match, outcome match.Outcome, score match.Score, reason string) error {
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	if err := s.cancelGame(tx, g, ByArbiter); err != nil {
		return err
	}
	m.FirstWins, m.SecondWins, m.Draws = score.First, score.Second, score.Draws
	return s.endMatch(tx, m, outcome, reason)
}

// Reopen takes back the result of a match over the board. Its score sheets stay.
func (s *Service) Reopen(tx *storage.Tx, m *storage.Match) error {
	was := m.Status
	m.Status, m.Outcome, m.Reason, m.FinishedAt = storage.Active, "", "", 0
	m.FirstWins, m.SecondWins, m.Draws = 0, 0, 0
	return s.saveWithoutResult(tx, m, was)
}

// Void cancels a match, finished or not. Its finished games stay on record.
func (s *Service) Void(tx *storage.Tx, m *storage.Match) error {
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	return s.cancel(tx, m, g, ByArbiter)
}

// Begun reports whether anything has been played in a match: a result or a player's move.
func Begun(r storage.Reader, m *storage.Match) (bool, error) {
	if len(m.Games) != 1 || m.Status.Over() {
		return m.Status == storage.Finished && m.Reason != ByBye || len(m.Games) > 1, nil
	}
	g, err := r.Game(m.Games[0].ID)
	return err == nil && (hasMoved(g, engine.White) || hasMoved(g, engine.Black)), err
}

// inPlay locks the game that an act needs.
func inPlay(tx *storage.Tx, m *storage.Match) (*storage.Game, error) {
	g, err := lockCurrentGame(tx, m)
	if err == nil && g == nil {
		return nil, fault.Conflict("match_not_in_play")
	}
	return g, err
}

// Adjudicate ends the game in play with an outcome, unrated. The match goes on if it is not decided.
func (s *Service) Adjudicate(tx *storage.Tx, m *storage.Match, outcome match.Outcome) error {
	g, err := inPlay(tx, m)
	if err != nil {
		return err
	}
	result := engine.Draw
	if winner, won := g.ColorOf(m.PlayerID(outcome)); won {
		result = winFor(winner)
	}
	g.Rated = false
	return s.endGame(tx, m, g, result, ByArbiter)
}

// Pause stops an active match's clock and refuses its moves. Any other match is left alone.
func (s *Service) Pause(tx *storage.Tx, m *storage.Match) error {
	return s.switchStatus(tx, m, storage.Active, storage.Paused, func(g *storage.Game) {
		g.Stop(g.Turn(), tx.Now.Play)
		g.Deadline = 0
	})
}

// Resume undoes Pause. A clock that had started starts again after 30 s, and
// otherwise the time to turn up begins anew.
func (s *Service) Resume(tx *storage.Tx, m *storage.Match) error {
	return s.switchStatus(tx, m, storage.Paused, storage.Active, func(g *storage.Game) {
		g.MovedAt = tx.Now.Play
		if !g.WhiteReady || !g.BlackReady {
			awaitPlayers(g, m, tx.Now.Play)
			return
		}
		g.StartBy(tx.Now.Play.Add(turnUpTime))
		setFlag(g)
	})
}

func (s *Service) switchStatus(tx *storage.Tx, m *storage.Match, from, to storage.Status, adjust func(*storage.Game)) error {
	if m.Status != from {
		return nil
	}
	g, err := lockCurrentGame(tx, m)
	if err != nil {
		return err
	}
	if m.Status = to; g != nil {
		g.Status = to
		adjust(g)
		if err := s.saveGame(tx, g); err != nil {
			return err
		}
	}
	return s.SaveMatch(tx, m)
}

// AddTime adds to the clock of match.First or match.Second in the game in play, or to both for "".
func (s *Service) AddTime(tx *storage.Tx, m *storage.Match, side match.Outcome, extra time.Duration) error {
	g, err := inPlay(tx, m)
	if err != nil {
		return err
	}
	if !g.Timed() {
		return fault.Conflict("game_untimed")
	}
	for _, c := range []engine.Color{engine.White, engine.Black} {
		if side == "" || g.PlayerID(c) == m.PlayerID(side) {
			g.Add(c, extra)
		}
	}
	setFlag(g)
	return s.saveGame(tx, g)
}

// ExtendTurnUp allows more time to turn up for game 1.
func (s *Service) ExtendTurnUp(tx *storage.Tx, m *storage.Match, extra time.Duration) error {
	g, err := inPlay(tx, m)
	if err != nil {
		return err
	}
	if g.RunsFrom != 0 || g.Deadline == 0 {
		return fault.Conflict("not_awaiting_players")
	}
	g.Deadline = g.Deadline.Add(extra)
	return s.saveGame(tx, g)
}

// SetCap changes the cap of a match, to no fewer games than it has begun.
func (s *Service) SetCap(tx *storage.Tx, m *storage.Match, maxGames int) error {
	played := len(m.Games)
	switch {
	case m.Status.Over():
		return fault.Conflict("match_over")
	case played > 0 && m.Games[played-1].Stage != match.Regular:
		return fault.Conflict("deciders_begun")
	case maxGames != 0 && maxGames < played:
		return fault.Invalid("max_games", "cap_below_played", "Count", played)
	}
	options := m.Rules.Options()
	options.MaxGames = &maxGames
	rules, err := ResolveRules(options)
	if err != nil {
		fault.From(err).Field = "max_games"
		return err
	}
	m.Rules = rules
	g, err := lockCurrentGame(tx, m)
	if err == nil && g != nil {
		err = s.saveGame(tx, g) // A game shows its match's rules.
	}
	if err != nil {
		return err
	}
	return s.SaveMatch(tx, m)
}

// Hold is Pause, and also keeps a match that has not begun from beginning.
func (s *Service) Hold(tx *storage.Tx, m *storage.Match) error {
	if m.Status != storage.Pending {
		return s.Pause(tx, m)
	}
	m.Terms.Held = true
	return s.SaveMatch(tx, m)
}

// Release undoes Hold.
func (s *Service) Release(tx *storage.Tx, m *storage.Match) error {
	if m.Terms.Held && m.Status == storage.Pending {
		return s.Begin(tx, m)
	}
	return s.Resume(tx, m)
}
