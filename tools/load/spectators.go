package main

import (
	"context"
	"fmt"
	"time"
)

type spectatorsScenario struct {
	Spectators int `default:"5000" help:"Sockets that watch the game."`
}

func (s *spectatorsScenario) Run(ctx context.Context, b *bench) error {
	if s.Spectators < 1 || s.Spectators > maxQuantity {
		return fmt.Errorf("--spectators must be from 1 to %d", maxQuantity)
	}
	tables, err := b.seat(ctx, 1, longClock)
	if err != nil {
		return err
	}
	players, err := b.connectTable(ctx, tables[0])
	if err != nil {
		return err
	}
	watched, audience := players.game, make([]*socket, s.Spectators)
	err = inParallel(len(audience), func(i int) (err error) {
		if audience[i], err = b.connect(ctx, ""); err != nil {
			return err
		}
		return audience[i].follow(watched.id)
	})
	if err != nil {
		return err
	}
	var toTheLast samples
	for end := time.Now().Add(b.Duration); !watched.over() && time.Now().Before(end) && ctx.Err() == nil; {
		time.Sleep(300 * time.Millisecond)
		sent, slowest := time.Now(), time.Duration(0)
		if _, err := players.move(); err != nil {
			return err
		}
		for _, spectator := range audience {
			a := spectator.await(watched.board.Ply())
			if a.err != nil {
				return a.err
			}
			slowest = max(slowest, a.at.Sub(sent))
		}
		toTheLast.add(slowest)
	}
	fmt.Printf("%s: from a move to the last of %d spectators: %v\n", b.Database, s.Spectators, &toTheLast)
	b.printMemory()
	return nil
}
