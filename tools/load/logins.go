package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

type loginsScenario struct {
	Logins int `default:"500" help:"Logins sent at the same moment."`
	Games  int `default:"64" help:"Games that go on meanwhile, each moving ten times a second."`
}

func (s *loginsScenario) Run(ctx context.Context, b *bench) error {
	if s.Logins < 1 || s.Logins > maxQuantity {
		return fmt.Errorf("--logins must be from 1 to %d", maxQuantity)
	}
	tables, err := b.seat(ctx, s.Games, longClock)
	if err != nil {
		return err
	}
	// The server registers these accounts, so that their hashes have its real cost.
	post := func(path string, i int) error {
		l, err := b.dial()
		if err != nil {
			return err
		}
		defer l.conn.Close()
		_, err = l.call(http.MethodPost, "/api/v1"+path, "", fmt.Sprintf(`{"username":"burst-%d","password":%q}`, i%50, password))
		return err
	}
	if err := inParallel(50, func(i int) error { return post("/players", i) }); err != nil {
		return err
	}

	var moves, logins samples
	var playing, burst errgroup.Group
	during, stop := context.WithCancel(ctx)
	defer stop()
	playing.Go(func() error { return b.playOverHTTP(during, tables, 100*time.Millisecond, &moves) })
	began := time.Now()
	for i := range s.Logins {
		burst.Go(func() error {
			defer func() { logins.add(time.Since(began)) }()
			return post("/sessions", i)
		})
	}
	err = burst.Wait()
	stop()
	if failed := playing.Wait(); failed != nil {
		return failed
	}
	fmt.Printf("%s: logins: %v\nmoves meanwhile: %v\n", b.Database, &logins, &moves)
	b.printMemory()
	return err
}
