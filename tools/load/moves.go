package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/damiera/damiera/internal/testkit/rig"
)

const maxRuns = 25

type movesScenario struct {
	Games   int  `default:"64" help:"Games played at once, each as fast as it is answered."`
	Runs    int  `default:"5" help:"Runs, each on a new database."`
	Pgbench bool `default:"true" negatable:"" help:"Before each run, measure pgbench's single inserts with as many clients."`
}

func (s *movesScenario) Run(ctx context.Context, b *bench) error {
	if err := checkRuns(s.Runs); err != nil {
		return err
	}
	var rates, ratios []float64
	for range s.Runs {
		var inserts float64
		if s.Pgbench {
			var err error
			if inserts, err = b.pgbench(ctx, s.Games); err != nil {
				return err
			}
		}
		rate, err := s.runAfresh(ctx, b)
		if err != nil {
			return err
		}
		if rates = append(rates, rate); s.Pgbench {
			ratios = append(ratios, rate/inserts)
			fmt.Printf("pgbench: %.0f inserts a second; moves over inserts: %.2f\n", inserts, rate/inserts)
		}
	}
	fmt.Printf("median of %d runs: %.0f moves a second\n", s.Runs, median(rates))
	if s.Pgbench {
		fmt.Printf("median of moves over inserts: %.2f\n", median(ratios))
	}
	return nil
}

func checkRuns(runs int) error {
	if runs < 1 || runs > maxRuns {
		return fmt.Errorf("--runs must be from 1 to %d", maxRuns)
	}
	return nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// runAfresh removes its server and database afterwards, so that their leftover work does not slow pgbench.
func (s *movesScenario) runAfresh(ctx context.Context, like *bench) (rate float64, err error) {
	b := &bench{options: new(*like.options)}
	b.Server = like.server.Binary
	defer func() { err = errors.Join(err, b.close()) }()
	if err := b.open(ctx); err != nil {
		return 0, err
	}
	tables, err := b.seat(ctx, s.Games, longClock)
	if err != nil {
		return 0, err
	}
	timed, cancel := context.WithTimeout(ctx, b.Duration)
	defer cancel()
	var answers samples
	began, printCPU, awaitProfile := time.Now(), b.meterCPU(), b.profile(ctx)
	if err := b.playOverHTTP(timed, tables, 0, &answers); err != nil {
		return 0, err
	}
	rate = float64(len(answers.taken)) / time.Since(began).Seconds()
	fmt.Printf("%s: %.0f acknowledged moves a second; %v\n", b.Database, rate, &answers)
	printCPU(len(answers.taken))
	b.printMemory()
	return rate, errors.Join(awaitProfile(), ctx.Err())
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
			for err == nil && ctx.Err() == nil {
				sent := time.Now()
				g, err = l.move(t, g)
				answers.add(time.Since(sent))
				if g == nil && err == nil {
					g, err = b.rematch(context.WithoutCancel(ctx), t)
				}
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
	var ended ending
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
