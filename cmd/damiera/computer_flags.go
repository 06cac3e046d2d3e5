package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play/computer"
)

const (
	maxComputerWorkers = 256
	computerPace       = 500 * time.Millisecond
)

// computerFlags are shared by the commands that serve the site.
type computerFlags struct {
	ComputerWorkers int    `env:"DAMIERA_COMPUTER_WORKERS" placeholder:"N" help:"Searches that the computer player runs at once; half the processors by default."`
	Endgames        string `env:"DAMIERA_ENDGAMES" enum:"on,off" default:"on" help:"on, or off to play without the endgame tables and save 20 MB."`
	MinePuzzles     string `env:"DAMIERA_MINE_PUZZLES" enum:"on,off" default:"on" help:"on, or off to look for no puzzles in the site's public games."`
	FairPlay        string `env:"DAMIERA_FAIR_PLAY" enum:"on,off" default:"on" help:"on, or off to measure no rated games for the fair-play report."`
	CacheDir        string `env:"DAMIERA_CACHE_DIR" placeholder:"PATH" help:"Where the endgame tables are kept; damiera in the user's cache folder by default."`
}

func (f computerFlags) apply(config *app.Config) error {
	if f.ComputerWorkers < 0 || f.ComputerWorkers > maxComputerWorkers {
		return fmt.Errorf("--computer-workers must be from 1 to %d", maxComputerWorkers)
	}
	config.Computer = computer.Config{
		Workers: f.ComputerWorkers, Endgames: f.Endgames == "on", CacheDir: f.CacheDir, Pace: computerPace,
	}
	config.Puzzles.Mine = f.MinePuzzles == "on"
	config.FairPlay = f.FairPlay == "on"
	// A user without a home has no cache, and builds the tables at each start.
	if folder, err := os.UserCacheDir(); err == nil && f.CacheDir == "" {
		config.Computer.CacheDir = filepath.Join(folder, "damiera")
	}
	return nil
}
