package play

// ForgetNames has a player's games read again, since they may have been renamed.
func (s *Service) ForgetNames(playerID string) {
	s.cache.dropIf(func(held *state) bool { return held.white.ID == playerID || held.black.ID == playerID })
}
