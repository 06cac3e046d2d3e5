package play

import (
	"context"
	"sync"
)

// StoreMoveAfter judges a move now, and runs meanwhile before it stores it.
func (s *Service) StoreMoveAfter(ctx context.Context, playerID, gameID string, request MoveRequest, meanwhile func()) error {
	now, once := s.DB.Estimate().Play, sync.OnceFunc(meanwhile)
	_, err := s.storeMove(ctx, gameID, func(st *state) (*state, error) {
		defer once()
		return st.afterMove(playerID, request, now)
	})
	return err
}

// Expire is what a timer does when it is due, whatever has happened since it was set.
func (s *Service) Expire(ctx context.Context, gameID string) error { return s.expire(ctx, gameID) }
