package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/testkit/rig"
	"github.com/damiera/damiera/tournament/match"
)

const (
	password    = "load-test-password"
	maxQuantity = 20_000
)

// bench is a database and the server on it.
type bench struct {
	*options
	folder   string
	postgres *rig.Postgres
	server   *rig.Server
	// seeding writes accounts and matches straight to the database, with cheap password hashes.
	seeding *app.App
}

func (b *bench) open(ctx context.Context) (err error) {
	if b.folder, err = os.MkdirTemp("", "damiera-load-"); err != nil {
		return err
	}
	b.server = &rig.Server{Binary: b.Server, Folder: b.folder, Database: filepath.Join(b.folder, "damiera.db")}
	if err := b.offerProfiles(); err != nil {
		return err
	}
	if b.Server == "" {
		if b.server.Binary, err = rig.Build(b.folder); err != nil {
			return err
		}
	}
	if b.Database == "postgres" {
		if b.postgres, err = rig.StartPostgres(); err != nil {
			return err
		}
		b.server.Database = rig.URLAt(b.postgres.Address)
	}
	config := app.Config{Unlimited: true}
	config.Storage.Location, config.Accounts.PasswordCost = b.server.Database, auth.Cost{MemoryKiB: 8, Passes: 1}
	b.seeding, err = app.Open(ctx, config)
	return err
}

func (b *bench) close() (err error) {
	if b.server != nil {
		b.server.Kill()
	}
	if b.seeding != nil {
		err = b.seeding.Close()
	}
	if b.postgres != nil {
		err = errors.Join(err, b.postgres.Remove())
	}
	return errors.Join(err, os.RemoveAll(b.folder))
}

// table is two players and their match.
type table struct {
	// tokens are by username.
	tokens  map[string]string
	actors  [2]auth.Actor
	rules   match.Options
	matchID string
}

// seat makes rated matches, first to 50, each between two new accounts. Then it starts the server.
func (b *bench) seat(ctx context.Context, count int, clock match.Clock) ([]*table, error) {
	if count < 1 || count > maxQuantity {
		return nil, fmt.Errorf("the number of games must be from 1 to %d", maxQuantity)
	}
	tables := make([]*table, count)
	err := inParallel(count, func(i int) (err error) {
		tables[i], err = b.seatOne(ctx, i, match.Options{Wins: new(50), Clock: &clock})
		return err
	})
	if err != nil {
		return nil, err
	}
	return tables, b.server.Start()
}

func (b *bench) seatOne(ctx context.Context, number int, rules match.Options) (*table, error) {
	t := &table{tokens: map[string]string{}, rules: rules}
	for side := range t.actors {
		credentials := accounts.Credentials{Username: fmt.Sprintf("load-%d-%d", number, side), Password: password}
		card, err := b.seeding.Accounts.Register(ctx, credentials, accounts.Client{})
		if err != nil {
			return nil, err
		}
		tokens, err := b.seeding.Accounts.Login(ctx, credentials, accounts.Client{})
		if err != nil {
			return nil, err
		}
		t.actors[side], t.tokens[card.Username] = auth.Actor{PlayerID: card.ID, Scopes: auth.AllScopes()}, tokens.AccessToken
	}
	return t, b.beginMatch(ctx, t)
}

func (b *bench) beginMatch(ctx context.Context, t *table) error {
	challenge, err := b.seeding.Lobby.CreateChallenge(ctx, t.actors[0], lobby.ChallengeRequest{Rules: t.rules})
	if err != nil {
		return err
	}
	if challenge, err = b.seeding.Lobby.Accept(ctx, t.actors[1], challenge.ID); err != nil {
		return err
	}
	t.matchID = *challenge.MatchID
	m, err := b.seeding.Play.Match(ctx, t.matchID)
	if err != nil {
		return err
	}
	for _, actor := range t.actors {
		if _, err := b.seeding.Play.Ready(ctx, actor, m.Games[0]); err != nil {
			return err
		}
	}
	return nil
}

// longClock outlasts any run.
var longClock = match.Clock{InitialSeconds: 3600, IncrementSeconds: 2}

func (b *bench) printMemory() {
	if megabytes, err := b.server.PeakMemoryMB(); err == nil {
		fmt.Printf("server's peak memory: %d MB\n", megabytes)
	}
}

// meterCPU returns a function that prints what each move has cost the server since this call.
func (b *bench) meterCPU() (printFor func(moves int)) {
	before, _ := b.server.CPU() // It fails again below.
	return func(moves int) {
		if after, err := b.server.CPU(); err == nil && moves > 0 {
			fmt.Printf("server's processor time: %d µs a move\n", (after-before).Microseconds()/int64(moves))
		}
	}
}

// samples collects durations.
type samples struct {
	mu    sync.Mutex
	taken []time.Duration
}

func (s *samples) add(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken = append(s.taken, d)
}

func (s *samples) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.taken) == 0 {
		return "no samples"
	}
	slices.Sort(s.taken)
	at := func(percent int) time.Duration {
		return s.taken[(len(s.taken)-1)*percent/100].Round(100 * time.Microsecond)
	}
	return fmt.Sprintf("p50 %v, p99 %v, max %v (%d samples)", at(50), at(99), at(100), len(s.taken))
}
