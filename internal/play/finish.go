package play

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

func winFor(c engine.Color) engine.Result {
	if c == engine.White {
		return engine.WhiteWins
	}
	return engine.BlackWins
}

// outcomeOf says what a game's result means for its match.
func outcomeOf(m *storage.Match, g *storage.Game) match.Outcome {
	switch g.Result {
	case engine.WhiteWins:
		return m.SideOf(g.WhiteID)
	case engine.BlackWins:
		return m.SideOf(g.BlackID)
	case engine.Draw:
		return match.Draw
	}
	return match.Neither
}

// endGame finishes a game, and then finishes its match or starts the next game.
func (s *Service) endGame(tx *storage.Tx, m *storage.Match, g *storage.Game, result engine.Result, reason string) error {
	if err := s.scoreGame(tx, m, g, result, reason); err != nil {
		return err
	}
	if outcome := match.Judge(m.Rules, m.Terms.Terms, m.Games); outcome != "" {
		return s.endMatch(tx, m, outcome, "")
	}
	if err := s.startGames(tx, m); err != nil {
		return err
	}
	return s.SaveMatch(tx, m)
}

// scoreGame finishes a game that counts: in the match, between the two players, and for ratings.
func (s *Service) scoreGame(tx *storage.Tx, m *storage.Match, g *storage.Game, result engine.Result, reason string) error {
	g.Result = result
	m.Games[g.Number-1].Outcome = outcomeOf(m, g)
	score := match.Tally(m.Games)
	m.FirstWins, m.SecondWins, m.Draws = score.First, score.Second, score.Draws
	if g.Rated {
		if err := rate(tx, g); err != nil {
			return err
		}
	}
	if err := tx.AddToRivalry(rivalryOf(g)); err != nil {
		return err
	}
	return s.closeGame(tx, g, storage.Finished, reason)
}

func rivalryOf(g *storage.Game) storage.Rivalry {
	rivalry := storage.Rivalry{PlayerID: g.WhiteID, OpponentID: g.BlackID}
	switch g.Result {
	case engine.WhiteWins:
		rivalry.Wins = 1
	case engine.BlackWins:
		rivalry.Losses = 1
	default:
		rivalry.Draws = 1
	}
	return rivalry
}

func (s *Service) closeGame(tx *storage.Tx, g *storage.Game, status storage.Status, reason string) error {
	if g.WhiteOfferFrom > 0 || g.BlackOfferFrom > 0 || g.TakebackOffer != "" {
		if err := s.dropNotices(tx, g, drawOffered, stopOffered, takebackOffered); err != nil {
			return err
		}
	}
	g.Stop(g.Turn(), tx.Now.Play)
	g.Status, g.Reason, g.FinishedAt = status, reason, tx.Now.Wall
	g.Deadline, g.DrawOffer = 0, ""
	if err := s.saveGame(tx, g); err != nil || status != storage.Finished {
		return err
	}
	return runHooks(s.gameEnded, tx, g)
}

func (s *Service) endMatch(tx *storage.Tx, m *storage.Match, outcome match.Outcome, reason string) error {
	kind := Recorded
	if m.Status == storage.Finished {
		kind = Corrected
	}
	m.Status, m.Outcome, m.Reason = storage.Finished, outcome, reason
	if m.FinishedAt == 0 {
		m.FinishedAt = tx.Now.Wall
	}
	if err := s.SaveMatch(tx, m); err != nil {
		return err
	}
	if err := s.tellResults(tx, kind, m); err != nil {
		return err
	}
	return runHooks(s.matchEnded, tx, m)
}

// forfeit gives a match away. Its game, if it has one in play, is unrated and adds nothing to the score.
func (s *Service) forfeit(tx *storage.Tx, m *storage.Match, g *storage.Game, outcome match.Outcome) error {
	if g != nil {
		if winner, won := g.ColorOf(m.PlayerID(outcome)); won {
			g.Result = winFor(winner)
		}
		g.Rated = false
		if err := s.closeGame(tx, g, storage.Finished, ByForfeit); err != nil {
			return err
		}
	}
	return s.endMatch(tx, m, outcome, ByForfeit)
}

// cancel leaves a match without a result. Its finished games stay on record.
func (s *Service) cancel(tx *storage.Tx, m *storage.Match, g *storage.Game, reason string) error {
	if err := s.cancelGame(tx, g, reason); err != nil {
		return err
	}
	was := m.Status
	m.Status, m.Outcome, m.Reason, m.FinishedAt = storage.Cancelled, "", reason, tx.Now.Wall
	return s.saveWithoutResult(tx, m, was)
}

func (s *Service) cancelGame(tx *storage.Tx, g *storage.Game, reason string) error {
	if g == nil {
		return nil
	}
	g.Rated = false
	return s.closeGame(tx, g, storage.Cancelled, reason)
}

func runHooks[T any](hooks []func(*storage.Tx, T) error, tx *storage.Tx, record T) error {
	for _, hook := range hooks {
		if err := hook(tx, record); err != nil {
			return err
		}
	}
	return nil
}
