package play

import (
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// Freeze stops all play in a tournament that is about to be deleted, and returns whether it has any match.
func (s *Service) Freeze(tx *storage.Tx, tournamentID string) (bool, error) {
	matches, games, err := tx.LockPlayOf(tournamentID)
	tx.AfterCommit(func() {
		for _, g := range games {
			s.cache.drop(g.ID)
		}
		for _, m := range matches {
			if !m.Status.Over() {
				s.Hub.Changed(core.AgendaTopic, m.FirstID)
				s.Hub.Changed(core.AgendaTopic, m.SecondID)
			}
		}
		s.Hub.Changed(core.LobbyTopic, "")
	})
	return len(matches) > 0, err
}

// DeleteMatches removes the matches and games of a frozen tournament, none of which may have been rated.
func (s *Service) DeleteMatches(tx *storage.Tx, tournamentID string) error {
	if err := s.MatchesDeleted.Run(tx, tournamentID); err != nil {
		return err
	}
	return tx.DeleteTournamentData(tournamentID, "games", "matches")
}
