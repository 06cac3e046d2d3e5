// Package puzzles sets puzzles, judges each move of their solvers and rates both. The
// puzzles are those shipped with the engine, and those mined from the site's public games.
package puzzles

import (
	"context"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/puzzledb"
)

const lookForGamesEvery = 30 * time.Second

// Config is what an operator decides. The zero value suits tests.
type Config struct {
	// Mine says whether this process mines the site's public games.
	Mine bool
}

// Service sets puzzles and judges their solvers.
type Service struct {
	*core.Core
	computer *computer.Service
}

// New returns the service. The shipped puzzles are not read until one is asked for.
func New(c *core.Core, games *play.Service, searches *computer.Service, config Config) *Service {
	s := &Service{Core: c, computer: searches}
	games.OnGameEnd(enqueue)
	c.EventHidden.Add(forgetTournament)
	c.EventDeleted.Add(forgetTournament)
	c.Merged.Add(reassign)
	c.HandedOver.Add(reassign)
	c.OnErase(func(tx *storage.Tx, playerID string) error { return puzzledb.DeleteOfPlayer(tx, playerID) })
	if config.Mine {
		c.Every("mine puzzles", lookForGamesEvery, func(ctx context.Context) error {
			for {
				if found, err := s.MineNext(ctx); !found || err != nil {
					return err
				}
			}
		})
	}
	return s
}

func forgetTournament(tx *storage.Tx, id string) error { return puzzledb.DeleteOfTournament(tx, id) }

func reassign(tx *storage.Tx, m core.Merge) error { return puzzledb.Reassign(tx, m.FromID, m.IntoID) }
