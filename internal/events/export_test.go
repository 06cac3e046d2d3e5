package events

// Forget empties the cache, as in a process that has just started.
func (s *Service) Forget() {
	s.cache.mu.Lock()
	defer s.cache.mu.Unlock()
	s.cache.states, s.cache.rows = nil, 0
}
