package players

import "context"

// Suspended tells, by id, which of some participants are suspended.
func (s *Service) Suspended(ctx context.Context, playerIDs ...string) (map[string]bool, error) {
	found, err := s.DB.Read(ctx).Players(playerIDs...)
	suspended := make(map[string]bool, len(found))
	for id, player := range found {
		suspended[id] = player.Suspended
	}
	return suspended, err
}
