package play

// ForgetNames has a player's games read again, since they may have been renamed.
func (s *Service) ForgetNames(playerID string) {
	s.cache.mu.Lock()
	defer s.cache.mu.Unlock()
	for id, held := range s.cache.states {
		if held.white.ID == playerID || held.black.ID == playerID {
			delete(s.cache.states, id)
		}
	}
}
