// Package demo fills an empty site with a finished and a running tournament of
// each format, and a club in mid-season. It uses only the services, so every game is a real one.
package demo

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// Organiser is the account that runs every event, and the only one with a password.
const Organiser = "demo-organiser"

const (
	accountCount = 8
	// arenaWaves is how many times the finished arena pairs its players.
	arenaWaves   = 3
	arenaMinutes = 12 * 60
)

// showpiece is one format as the demo shows it.
type showpiece struct {
	name  string
	plan  events.Plan
	field int
}

// Not every event is of the default variant.
var forAChange, largeBoard = match.Options{Variant: "english"}, match.Options{Variant: "international"}

var bySolkoff = []tournament.TieBreak{tournament.SolkoffTruncated, tournament.Solkoff, tournament.Lot}

var showpieces = withOtherFormats([]showpiece{
	{"knockout", events.Plan{Format: tournament.SingleElimination, ThirdPlace: true}, 8},
	{"double elimination", events.Plan{Format: tournament.DoubleElimination, Rules: forAChange}, 6},
	{"round robin", events.Plan{Format: tournament.RoundRobin}, 5},
	{"Swiss on 10×10", events.Plan{Format: tournament.Swiss, Rules: largeBoard, Rounds: 3, TieBreaks: bySolkoff}, 7},
	{"groups and knockout", events.Plan{Format: tournament.GroupsKnockout}, 6},
	{"arena", events.Plan{Format: tournament.Arena, Rules: forAChange, ArenaMinutes: arenaMinutes}, 6},
	{"Keizer ladder", events.Plan{Format: tournament.Keizer, Rounds: 3}, 5},
})

// withOtherFormats adds a short event of each format that has no showpiece of its own.
func withOtherFormats(pieces []showpiece) []showpiece {
	for _, format := range tournament.Formats() {
		if !slices.ContainsFunc(pieces, func(piece showpiece) bool { return piece.plan.Format == format }) {
			pieces = append(pieces, showpiece{string(format), events.Plan{Format: format, Rounds: 3}, 5})
		}
	}
	return pieces
}

type site struct {
	*app.App
	organiser auth.Actor
	players   []*storage.Player
	// levels holds the computer.Level at which each participant plays, by id.
	levels sync.Map
}

// Seed fills the site, and returns the password of Organiser.
func Seed(ctx context.Context, a *app.App) (password string, err error) {
	s := &site{App: a}
	password = ids.Random(12)
	if err := s.register(ctx, password); err != nil {
		return "", err
	}
	// Side by side, the games share their commits.
	group, groupCtx := errgroup.WithContext(ctx)
	for _, piece := range showpieces {
		group.Go(func() error { return s.finished(groupCtx, piece) })
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	group, groupCtx = errgroup.WithContext(ctx)
	for _, piece := range showpieces {
		group.Go(func() error { return s.running(groupCtx, piece) })
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	if err := s.clubInMidSeason(ctx); err != nil {
		return "", err
	}
	return password, s.open(ctx)
}

func actorOf(playerID string) auth.Actor {
	return auth.Actor{PlayerID: playerID, Scopes: auth.AllScopes()}
}

func (s *site) register(ctx context.Context, password string) error {
	card, err := s.Accounts.Register(ctx, accounts.Credentials{Username: Organiser, Password: password}, accounts.Client{})
	if err != nil {
		return err
	}
	s.organiser = actorOf(card.ID)
	for number := 1; number <= accountCount; number++ {
		s.players = append(s.players, &storage.Player{
			ID: ids.New(), Handle: fmt.Sprint("demo-player-", number), Kind: storage.Account, CreatedAt: s.DB.Estimate().Wall,
		})
		s.levels.Store(s.players[number-1].ID, levelAt(number-1))
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error { return players.Add(tx, s.players...) })
}

func (s *site) create(ctx context.Context, plan events.Plan, name, description string) (string, error) {
	plan.Name, plan.Description = name, description
	created, err := s.Events.Plans.Create(ctx, s.organiser, plan)
	return created.ID, err
}

func (s *site) finished(ctx context.Context, piece showpiece) error {
	id, err := s.create(ctx, piece.plan, "Finished demo "+piece.name, "A program made the moves of these demo accounts.")
	if err != nil {
		return err
	}
	for _, player := range s.players[:piece.field] {
		if _, err := s.Events.Entries.Enter(ctx, actorOf(player.ID), id, ""); err != nil {
			return err
		}
	}
	if err := s.Events.Plans.Start(ctx, s.organiser, id); err != nil {
		return err
	}
	for wave := 1; ; wave++ {
		if piece.plan.Format.Traits().Continuous && wave == arenaWaves {
			if err := s.Events.Desk.Finish(ctx, s.organiser, id, "Enough for a demo."); err != nil {
				return err
			}
		}
		if played, err := s.playBoards(ctx, id); err != nil || played == 0 {
			return err
		}
	}
}

// running starts an event of computers, and plays its first games so that it
// has something to show. The server's computer player carries it on.
func (s *site) running(ctx context.Context, piece showpiece) error {
	plan := piece.plan
	if !plan.Format.Traits().Continuous {
		plan.Rules.Wins = new(2)
	}
	id, err := s.create(ctx, plan, "Live demo "+piece.name, "Computers of several levels are playing this event now.")
	if err != nil {
		return err
	}
	for seat := range piece.field {
		entry, err := s.Events.Entries.AddEntrant(ctx, s.organiser, id, entries.NewEntrant{Named: entries.Named{Level: int(levelAt(seat))}})
		if err != nil {
			return err
		}
		s.levels.Store(entry.Participant.ID, levelAt(seat))
	}
	if err := s.Events.Plans.Start(ctx, s.organiser, id); err != nil {
		return err
	}
	_, err = s.playBoards(ctx, id)
	return err
}

// open leaves one event for a visitor to enter and to start.
func (s *site) open(ctx context.Context) error {
	id, err := s.create(ctx, events.Plan{Format: showpieces[0].plan.Format}, "Open demo "+showpieces[0].name,
		"Enter, start it from the desk as "+Organiser+", and play the computers.")
	for level := 1; level <= 3 && err == nil; level++ {
		_, err = s.Events.Entries.AddEntrant(ctx, s.organiser, id, entries.NewEntrant{Named: entries.Named{Level: level}})
	}
	return err
}
