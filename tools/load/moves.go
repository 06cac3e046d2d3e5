package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/rig"
)

type movesScenario struct {
	Games   int  `default:"64" help:"Games played at once, each as fast as it is answered."`
	Pgbench bool `default:"true" negatable:"" help:"Also measure pgbench's single inserts, with as many clients."`
}

func (s *movesScenario) Run(ctx context.Context, b *bench) error {
	var inserts float64
	if s.Pgbench {
		var err error
		if inserts, err = b.pgbench(ctx, s.Games); err != nil {
			return err
		}
	}
	tables, err := b.seat(ctx, s.Games, longClock)
	if err != nil {
		return err
	}
	timed, cancel := context.WithTimeout(ctx, b.Duration)
	defer cancel()
	var answers samples
	began := time.Now()
	if err := b.playOverHTTP(timed, tables, 0, &answers); err != nil {
		return err
	}
	rate := float64(len(answers.taken)) / time.Since(began).Seconds()
	fmt.Printf("%s: %.0f acknowledged moves a second; %v\n", b.Database, rate, &answers)
	if s.Pgbench {
		fmt.Printf("pgbench: %.0f inserts a second; moves reach %.0f%% of that\n", inserts, 100*rate/inserts)
	}
	b.printMemory()
	return nil
}

// playOverHTTP plays at every table, with a pause between moves, until ctx ends.
func (b *bench) playOverHTTP(ctx context.Context, tables []*table, pause time.Duration, answers *samples) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, t := range tables {
		group.Go(func() error {
			l, err := b.dial()
			if err != nil {
				return err
			}
			defer l.conn.Close()
			g, err := b.currentGame(context.WithoutCancel(ctx), t)
			for err == nil && g != nil && ctx.Err() == nil {
				sent := time.Now()
				g, err = l.move(t, g)
				answers.add(time.Since(sent))
				time.Sleep(pause)
			}
			return err
		})
	}
	return group.Wait()
}

// move plays one move, and returns the game in which the next is due.
func (l *line) move(t *table, g *game) (*game, error) {
	username, ply, move := g.advance()
	body := `{"ply":` + strconv.Itoa(ply) + `,"move":"` + move.String() + `"}`
	answer, err := l.call(http.MethodPost, "/api/v1/games/"+g.id+"/moves", t.tokens[username], body)
	if err != nil || !g.over() {
		return g, err
	}
	var ended play.GameState
	if err := json.Unmarshal(answer, &ended); err != nil {
		return nil, err
	}
	return g.next(&ended), nil
}

var pgbenchRate = regexp.MustCompile(`tps = ([0-9.]+)`)

// pgbench measures one insert a transaction, with its usual settings, on a PostgreSQL of its own.
func (b *bench) pgbench(ctx context.Context, clients int) (rate float64, err error) {
	postgres, err := rig.StartPostgres()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, postgres.Remove()) }()
	program, err := rig.PostgresProgram("pgbench")
	if err != nil {
		return 0, err
	}
	run := func(script string, args ...string) ([]byte, error) {
		command := exec.CommandContext(ctx, program, append(args, "--no-vacuum", "--file=-", rig.URLAt(postgres.Address))...)
		command.Stdin = strings.NewReader(script)
		return command.CombinedOutput()
	}
	output, err := run("CREATE TABLE moves (id bigserial PRIMARY KEY, game bigint, move text);", "--transactions=1")
	if err == nil {
		output, err = run("INSERT INTO moves (game, move) VALUES (:client_id, '22-18');",
			"--jobs=2", fmt.Sprint("--client=", clients), fmt.Sprint("--time=", max(int(b.Duration.Seconds()), 1)))
	}
	found := pgbenchRate.FindSubmatch(output)
	if err != nil || found == nil {
		return 0, errors.Join(err, fmt.Errorf("pgbench printed: %s", output))
	}
	return strconv.ParseFloat(string(found[1]), 64)
}
