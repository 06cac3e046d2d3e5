// Package computer puts the computer player on the platform: it takes its turns
// in games, analyses finished ones and evaluates positions, all within one
// bounded pool of searches.
package computer

import (
	"cmp"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
)

// Config is what an operator decides. The zero value suits tests.
type Config struct {
	// Workers is how many searches run at once; 0 means half the processors.
	Workers int
	// Endgames says whether to build and use the endgame tables.
	Endgames bool
	// CacheDir keeps the tables between starts, unless it is empty.
	CacheDir string
	// Pace is the least time that a reply to a person takes, so that it can be
	// followed. Two computers play each other four times slower.
	Pace time.Duration
}

// Service is the computer player.
type Service struct {
	*core.Core
	play     *play.Service
	config   Config
	pool     *pool
	turns    turns
	endgames map[engine.Variant]*atomic.Pointer[brain.Endgames]
	sources  []GameSource
}

// New returns the service.
func New(c *core.Core, games *play.Service, challenges *lobby.Service, config Config) *Service {
	workers := cmp.Or(config.Workers, max(runtime.GOMAXPROCS(0)/2, 1))
	s := &Service{Core: c, play: games, config: config, pool: newPool(workers)}
	s.endgames = map[engine.Variant]*atomic.Pointer[brain.Endgames]{}
	for _, variant := range engine.Variants() {
		s.endgames[variant] = new(atomic.Pointer[brain.Endgames])
	}
	s.sources = []GameSource{s.playedGame}
	challenges.AdmitToComputer(s.admit)
	games.OnGameChange(s.notice)
	c.Go(s.takeTurns)
	c.Sweep("computer turns", time.Second, s.sweepTurns)
	c.Jobs.Handle(analysisJob, s.analyse)
	if config.Endgames {
		c.Go(s.loadEndgames)
	}
	return s
}

// errBusy tells a player that the pool is full.
func errBusy() error {
	return &fault.Error{Kind: fault.KindUnavailable, Code: "computer_busy", RetryAfter: 10 * time.Second}
}
