package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

type flagsScenario struct {
	Games int `default:"100" help:"Games in which nobody moves or is connected, with a flag due every 50 ms."`
}

func (s *flagsScenario) Run(ctx context.Context, b *bench) error {
	tables, err := b.seat(ctx, s.Games, match.Clock{InitialSeconds: 15})
	if err != nil {
		return err
	}
	var gameIDs []string
	for i, t := range tables {
		err := b.seeding.DB.Write(ctx, func(tx *storage.Tx) error {
			m, err := tx.LockMatch(t.matchID)
			if err != nil {
				return err
			}
			gameIDs = append(gameIDs, m.Games[0].ID)
			return b.seeding.Play.AddTime(tx, m, "", time.Duration(i)*50*time.Millisecond)
		})
		if err != nil {
			return err
		}
	}
	// The deadlines must hold across a restart.
	b.server.Kill()
	if err := b.server.Start(); err != nil {
		return err
	}
	lateness, err := b.watchFlags(ctx, gameIDs)
	if err == nil {
		fmt.Printf("%s: from the end of the allowance until the loss can be read: %v\n", b.Database, lateness)
	}
	return err
}

// watchFlags polls the database, since a socket would be someone connected.
func (b *bench) watchFlags(ctx context.Context, gameIDs []string) (*samples, error) {
	db, lateness := b.seeding.DB, &samples{}
	running, err := db.Read(ctx).Games(gameIDs)
	if err != nil {
		return nil, err
	}
	// In any other order, the wait for one flag would be charged to the next.
	slices.SortFunc(running, func(a, b *storage.Game) int { return cmp.Compare(a.Deadline, b.Deadline) })
	for _, game := range running {
		for {
			stored, err := db.Read(ctx).Game(game.ID)
			if err != nil {
				return nil, err
			}
			now, err := db.Now(ctx)
			if err != nil {
				return nil, err
			}
			late := now.Play.Sub(game.Deadline)
			if stored.Status.Over() || late > time.Minute {
				lateness.add(late)
				break
			}
			time.Sleep(max(-late, time.Millisecond))
		}
	}
	return lateness, nil
}
