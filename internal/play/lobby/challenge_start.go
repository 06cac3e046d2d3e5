package lobby

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// startMatch makes the match of a locked challenge, or of two waits for quick pairing.
func (s *Service) startMatch(tx *storage.Tx, c *storage.Challenge, opponentID string, counterpart *storage.Challenge) error {
	m, err := matchFor(tx.Reader, c, opponentID)
	if err != nil {
		return err
	}
	if err := s.play.Create(tx, m); err != nil {
		return err
	}
	if err := s.fulfil(tx, c, opponentID, m.ID); err != nil {
		return err
	}
	if counterpart != nil {
		if err := s.fulfil(tx, counterpart, c.ChallengerID, m.ID); err != nil {
			return err
		}
	}
	if !isRealtime(c) {
		return nil
	}
	if err := s.sitDown(tx, c.ChallengerID); err != nil {
		return err
	}
	return s.sitDown(tx, opponentID)
}

func matchFor(r storage.Reader, c *storage.Challenge, opponentID string) (*storage.Match, error) {
	opponent, err := r.Player(opponentID)
	if err != nil {
		return nil, err
	}
	m := &storage.Match{FirstID: c.ChallengerID, SecondID: opponentID, Rules: c.Rules}
	// An invitation is read at any hour, and nobody is kept waiting by a game against the computer.
	if c.Kind == storage.LinkChallenge || opponent.Kind == storage.Computer {
		m.Terms.TurnUpMS = play.LongTurnUp.Milliseconds()
	}
	if c.Colour == "" {
		m.Terms.ColoursByLot = true
		return m, nil
	}
	starter, err := firstMover(c.Rules)
	if starter.String() != c.Colour {
		m.FirstID, m.SecondID = m.SecondID, m.FirstID
	}
	return m, err
}

// firstMover is the colour that begins each game.
func firstMover(rules match.Rules) (engine.Color, error) {
	if rules.FEN == "" {
		return rules.Variant.FirstMover(), nil
	}
	position, err := engine.ParseFEN(rules.Variant, rules.FEN)
	return position.Turn(), err
}

func (s *Service) fulfil(tx *storage.Tx, c *storage.Challenge, opponentID, matchID string) error {
	c.Status, c.OpponentID, c.MatchID = storage.Finished, opponentID, matchID
	return s.save(tx, c)
}

func isRealtime(c *storage.Challenge) bool {
	return c.Speed != match.Correspondence && c.Speed != match.Untimed
}

// sitDown withdraws whatever could call a player to a second game against the clock. An
// invitation's game waits for them, and a program plays many games at once.
func (s *Service) sitDown(tx *storage.Tx, playerID string) error {
	player, err := tx.Player(playerID)
	if err != nil {
		return err
	}
	return s.WithdrawChallenges(tx, playerID, func(c *storage.Challenge) bool {
		return isQuick(c) || c.ChallengerID == playerID && isRealtime(c) && c.Kind != storage.LinkChallenge && !player.Bot
	})
}
