package computer

import (
	"context"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
)

// Background does work that nobody is waiting for, one piece at a time, when the pool
// has nothing else to do. The work's searches must use the options' Pause, by which
// they give way, and set their own Nodes.
func (s *Service) Background(ctx context.Context, v engine.Variant, work func(*brain.Player, brain.Options) error) error {
	return s.pool.runInBackground(ctx, func(seat *seat) error {
		return work(seat.player, brain.Options{Clock: seat.clock, Pause: seat.pause, Endgames: s.endgames[v].Load()})
	})
}

func (p *pool) runInBackground(ctx context.Context, work func(*seat) error) error {
	select {
	case p.background <- struct{}{}:
		defer func() { <-p.background }()
		return p.run(ctx, forBackground, work)
	case <-ctx.Done():
		return ctx.Err()
	}
}
