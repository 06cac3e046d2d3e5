package play

import (
	"context"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// withGame runs a change with a game and its match locked.
func (s *Service) withGame(
	ctx context.Context, gameID string, change func(*storage.Tx, *storage.Match, *storage.Game) error,
) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		m, err := tx.LockMatchOfGame(gameID)
		if err != nil {
			return err
		}
		game, err := tx.LockGame(gameID)
		if err != nil {
			return err
		}
		return change(tx, m, game)
	})
}

// lockCurrentGame locks the game that a locked match is playing, or returns nil.
func lockCurrentGame(tx *storage.Tx, m *storage.Match) (*storage.Game, error) {
	if id := CurrentGameID(m); id != "" {
		return tx.LockGame(id)
	}
	return nil, nil
}

// saveGame stores the next version of a locked game.
func (s *Service) saveGame(tx *storage.Tx, g *storage.Game) error {
	s.nextVersion(tx, g)
	return tx.UpdateGame(g)
}

func (s *Service) nextVersion(tx *storage.Tx, g *storage.Game) {
	g.Version++
	tx.AfterCommit(func() {
		s.cache.drop(g.ID)
		s.Hub.Changed(core.GameTopic, g.ID)
		s.announce(g, true)
	})
}

// announce tells this process of a committed game and, if asked, its players' agendas.
func (s *Service) announce(g *storage.Game, toAgendas bool) {
	s.deadlines.note(g.ID, g.Deadline, s.DB.Estimate().Play)
	if toAgendas {
		s.Hub.Changed(core.AgendaTopic, g.WhiteID)
		s.Hub.Changed(core.AgendaTopic, g.BlackID)
	}
	for _, observer := range s.gameChanged {
		observer(g)
	}
}

// SaveMatch stores the next version of a locked match.
func (s *Service) SaveMatch(tx *storage.Tx, m *storage.Match) error {
	m.Version++
	s.announceMatch(tx, m)
	return tx.Update(m)
}

// Touch raises a match's version, after a change to something else that its page shows.
func (s *Service) Touch(tx *storage.Tx, matchID string) error {
	m, err := tx.LockMatch(matchID)
	if err != nil {
		return err
	}
	return s.SaveMatch(tx, m)
}

// NoteRematch records the challenge that offers to play a match again.
func (s *Service) NoteRematch(tx *storage.Tx, matchID, challengeID string) error {
	m, err := tx.LockMatch(matchID)
	if err != nil {
		return err
	}
	m.RematchID = challengeID
	return s.SaveMatch(tx, m)
}

func (s *Service) announceMatch(tx *storage.Tx, m *storage.Match) {
	tx.AfterCommit(func() {
		s.Hub.Changed(core.MatchTopic, m.ID)
		s.Hub.Changed(core.LobbyTopic, "")
		if m.TournamentID != "" {
			s.Hub.Changed(core.TournamentTopic, m.TournamentID)
		}
		if m.Terms.Scheduled {
			s.Hub.Changed(core.AgendaTopic, m.FirstID)
			s.Hub.Changed(core.AgendaTopic, m.SecondID)
		}
	})
}
