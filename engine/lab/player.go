package main

import (
	"context"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/internal/match"
)

// ownPlayer is one of our levels as a side of a match.
type ownPlayer struct {
	player  computer.Player
	level   computer.Level
	options computer.Options
}

func (p *ownPlayer) Move(ctx context.Context, game *engine.Game, allowed time.Duration) (match.Reply, error) {
	p.options.Time, p.options.Clock = allowed, cpuTime
	if p.options.Seed != 0 {
		p.options.Seed++
	}
	began := cpuTime()
	thought, err := p.player.Choose(ctx, game, p.level, p.options)
	if err != nil {
		return match.Reply{}, err
	}
	men := thought.Score.Men()
	if game.Position().Turn() == engine.Black {
		men = -men
	}
	return match.Reply{Move: thought.Line[0], Men: men, Spent: cpuTime() - began}, nil
}
