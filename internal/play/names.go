package play

import "github.com/damiera/damiera/internal/storage"

// renamedHint tells every process the id of a participant who has another name.
const renamedHint = "renamed"

// ForgetNames has a player's games read again, since they may have been renamed.
func (s *Service) ForgetNames(playerID string) {
	s.cache.dropIf(func(held *state) bool { return held.white.ID == playerID || held.black.ID == playerID })
}

func (s *Service) followNames() {
	s.Hub.Watch(renamedHint, s.ForgetNames)
	s.Renamed.Add(func(tx *storage.Tx, playerIDs []string) error {
		for _, id := range playerIDs {
			s.Hub.ChangedBy(tx, renamedHint, id)
		}
		return nil
	})
}

// Reassign gives the matches and games of someone without an account, which are
// all over the board and unrated, to another participant. Each gets a new version.
func (s *Service) Reassign(tx *storage.Tx, fromID, intoID string) error {
	return tx.ReassignPlay(fromID, intoID)
}
