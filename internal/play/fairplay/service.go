// Package fairplay measures finished rated games in the background, and reports on them to
// administrators and organisers. It changes nothing about a player, and tells nobody by itself.
package fairplay

import (
	"context"
	"errors"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/fairplay/method"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
	"github.com/damiera/damiera/tournament/match"
)

const (
	lookEvery = 10 * time.Second
	// lease is how long the game of a server that stopped waits for another.
	lease = 10 * time.Minute
)

// OrganiserCheck refuses an actor who may not run a tournament.
type OrganiserCheck func(r storage.Reader, actor auth.Actor, tournamentID string) error

// Service measures games and reports on them.
type Service struct {
	*core.Core
	computer         *computer.Service
	requireOrganiser OrganiserCheck
	measuring        bool
}

// New returns the service. Unless it is measuring, games wait for a server that is.
func New(c *core.Core, games *play.Service, searches *computer.Service, requireOrganiser OrganiserCheck, measuring bool) *Service {
	s := &Service{Core: c, computer: searches, requireOrganiser: requireOrganiser, measuring: measuring}
	c.OnErase(func(tx *storage.Tx, playerID string) error { return fairplaydb.EraseMeasures(tx, playerID) })
	games.OnGameEnd(func(tx *storage.Tx, game *storage.Game) error {
		if !game.Rated || game.Ply <= method.BookPlies {
			return nil
		}
		return tx.Insert(&fairplaydb.UnmeasuredGame{GameID: game.ID})
	})
	if measuring {
		c.Every("fair play", lookEvery, s.MeasureWaiting)
	}
	return s
}

// MeasureWaiting measures games, the newest first, until none waits or ctx ends.
func (s *Service) MeasureWaiting(ctx context.Context) error {
	for {
		if found, err := s.MeasureNext(ctx); ctx.Err() != nil {
			return nil
		} else if err != nil || !found {
			return err
		}
	}
}

// MeasureNext measures one game, and is false if none was waiting.
func (s *Service) MeasureNext(ctx context.Context) (found bool, err error) {
	next, err := fairplaydb.NextUnmeasured(s.DB.Read(ctx), s.DB.Estimate().Wall)
	if next == nil {
		return false, err
	}
	var taken bool
	err = s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		taken, err = fairplaydb.Take(tx, next.GameID, tx.Now.Wall.Add(lease))
		return err
	})
	if err != nil || !taken {
		return true, err
	}
	return true, s.measure(ctx, next.GameID)
}

func (s *Service) measure(ctx context.Context, gameID string) error {
	r := s.DB.Read(ctx)
	game, err := r.Game(gameID)
	if err != nil {
		return err
	}
	m, err := r.Match(game.MatchID)
	if err != nil {
		return err
	}
	// A game that cannot be replayed leaves the queue too, and is reported once.
	var samples [2]method.Sample
	board, unreadable := play.Replay(game, m.Rules.DrawRules())
	if unreadable == nil && brain.Plays(m.Rules.Variant) {
		var clock method.Clock
		if game.Realtime() {
			clock = method.Clock{Readings: play.Readings(game), IncrementMS: game.IncrementMS}
		}
		err := s.computer.Background(ctx, m.Rules.Variant, func(player *brain.Player, options brain.Options) (err error) {
			samples, err = method.Measure(ctx, player, options, board, clock)
			return err
		})
		if err != nil {
			return err
		}
	}
	return errors.Join(unreadable, s.DB.Write(ctx, func(tx *storage.Tx) error { return store(tx, game, m.Rules.Speed(), samples) }))
}

func store(tx *storage.Tx, game *storage.Game, speed match.Speed, samples [2]method.Sample) error {
	// The locks keep an account from being erased between the look and the write.
	if err := tx.LockPlayers(game.WhiteID, game.BlackID); err != nil {
		return err
	}
	people, err := tx.Players(game.WhiteID, game.BlackID)
	if err != nil {
		return err
	}
	for colour, rating := range [...]int{engine.White: game.WhiteRating, engine.Black: game.BlackRating} {
		sample, player := samples[colour], people[game.PlayerID(engine.Color(colour))]
		if sample.Choices == 0 || player.Kind != storage.Account || player.Bot {
			continue
		}
		err := tx.Upsert([]fairplaydb.Measure{{
			PlayerID: player.ID, GameID: game.ID, TournamentID: game.TournamentID, Variant: game.Variant, Speed: speed,
			Rating: rating, Band: method.BandOf(rating), FinishedAt: game.FinishedAt,
			Choices: sample.Choices, Loss: sample.Loss, Timed: sample.Timed, Variation: sample.Variation,
		}})
		if err != nil {
			return err
		}
	}
	return tx.Delete(&fairplaydb.UnmeasuredGame{GameID: game.ID})
}
