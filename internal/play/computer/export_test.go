package computer

import (
	"context"

	"github.com/damiera/damiera/engine"
)

// Occupy takes the pool's places and queues more turns behind them, until ctx ends.
func (s *Service) Occupy(ctx context.Context, turns int) {
	taken := make(chan struct{}, s.pool.workers+turns)
	for i := range cap(taken) {
		go func() {
			_ = s.pool.run(ctx, forTurn, func(*seat) error {
				taken <- struct{}{}
				<-ctx.Done()
				return nil
			})
		}()
		if i < s.pool.workers {
			<-taken
		}
	}
}

func (s *Service) WaitingTurns() int       { return s.pool.waitingFor(forTurn) }
func (s *Service) WaitingEvaluations() int { return s.pool.waitingFor(forEvaluation) }

func (s *Service) HasEndgames(v engine.Variant) bool { return s.endgames[v].Load() != nil }

// TurnsInHand counts the games in which this process is acting for a computer.
func (s *Service) TurnsInHand() int {
	s.turns.mu.Lock()
	defer s.turns.mu.Unlock()
	return len(s.turns.inHand)
}
