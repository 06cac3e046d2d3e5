package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

// toolMemory is where the tool collects its garbage even during a measurement.
const toolMemory = 2 << 30

type socketsScenario struct {
	Games int           `default:"5000" help:"Live games, each on two sockets."`
	Every time.Duration `default:"3s" help:"The time between two moves of a game."`
	Runs  int           `default:"5" help:"Runs, one after another with the same games and server."`
}

// socket is a live connection whose snapshots of games arrive on a channel.
type socket struct {
	conn     *websocket.Conn
	arrivals chan arrival
}

type arrival struct {
	at  time.Time
	ply int
	// ended is set by the last snapshot of a game.
	ended *ending
	err   error
}

func (b *bench) connect(ctx context.Context, token string) (*socket, error) {
	header := http.Header{}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	//nolint:bodyclose // The library owns the body.
	conn, _, err := websocket.Dial(ctx, b.server.URL()+"/api/v1/live", &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		return nil, err
	}
	s := &socket{conn: conn, arrivals: make(chan arrival, 8)}
	go s.read()
	return s, nil
}

func (s *socket) read() {
	var frame bytes.Buffer
	for {
		frame.Reset()
		_, reader, err := s.conn.Reader(context.Background())
		if err == nil {
			_, err = frame.ReadFrom(reader)
		}
		switch {
		case err != nil:
			s.arrivals <- arrival{err: err}
			return
		case bytes.HasPrefix(frame.Bytes(), []byte(`{"type":"error"`)):
			s.arrivals <- arrival{err: fmt.Errorf("the server sent %s", frame.Bytes())}
		case bytes.HasPrefix(frame.Bytes(), []byte(`{"type":"snapshot","topic":"game:`)):
			s.arrivals <- readSnapshot(frame.Bytes())
		}
	}
}

// readSnapshot decodes no more than it must.
func readSnapshot(frame []byte) (a arrival) {
	a.at = time.Now()
	_, rest, _ := bytes.Cut(frame, []byte(`"ply":`))
	digits, _, _ := bytes.Cut(rest, []byte(","))
	if a.ply, a.err = strconv.Atoi(string(digits)); a.err == nil && !bytes.Contains(rest, []byte(`"result":null`)) {
		var message struct{ Data *ending }
		a.err = json.Unmarshal(frame, &message)
		a.ended = message.Data
	}
	return a
}

func (s *socket) send(format string, args ...any) error {
	return s.conn.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

// await returns the first snapshot that has reached the ply.
func (s *socket) await(ply int) arrival {
	limit := time.NewTimer(time.Minute)
	defer limit.Stop()
	for {
		select {
		case a := <-s.arrivals:
			if a.err != nil || a.ply >= ply {
				return a
			}
		case <-limit.C:
			return arrival{err: fmt.Errorf("ply %d did not arrive in a minute", ply)}
		}
	}
}

// follow subscribes to a game that has not begun.
func (s *socket) follow(gameID string) error {
	if err := s.send(`{"type":"subscribe","topic":"game:%s"}`, gameID); err != nil {
		return err
	}
	return s.await(0).err
}

// liveTable is a table whose players are connected as their pages would be.
type liveTable struct {
	game    *game
	sockets map[string]*socket
}

func (b *bench) connectTable(ctx context.Context, t *table) (live *liveTable, err error) {
	live = &liveTable{sockets: map[string]*socket{}}
	if live.game, err = b.currentGame(ctx, t); err != nil {
		return nil, err
	}
	for username, token := range t.tokens {
		s, err := b.connect(ctx, token)
		if err != nil {
			return nil, err
		}
		live.sockets[username] = s
		if err := s.send(`{"type":"subscribe","topic":"me"}`); err != nil {
			return nil, err
		}
		if err := s.follow(live.game.id); err != nil {
			return nil, err
		}
	}
	return live, nil
}

// move plays a move, and returns how long it took to reach the opponent.
func (t *liveTable) move() (delay time.Duration, err error) {
	g := t.game
	mover, ply, move := g.advance()
	sent := time.Now()
	if err := t.sockets[mover].send(`{"type":"move","game":%q,"ply":%d,"move":%q}`, g.id, ply, move); err != nil {
		return 0, err
	}
	for username, s := range t.sockets {
		a := s.await(ply + 1)
		if a.err != nil {
			return 0, a.err
		}
		if username != mover {
			delay = a.at.Sub(sent)
		}
		if a.ended != nil {
			t.game = g.next(a.ended)
			if err := s.send(`{"type":"unsubscribe","topic":"game:%s"}`, g.id); err != nil {
				return 0, err
			}
			if err := s.follow(t.game.id); err != nil {
				return 0, err
			}
		}
	}
	return delay, nil
}

// inParallel does count pieces of setting up, a few at a time.
func inParallel(count int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(64)
	for i := range count {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

func (s *socketsScenario) Run(ctx context.Context, b *bench) error {
	if err := checkRuns(s.Runs); err != nil {
		return err
	}
	tables, err := b.seat(ctx, s.Games, longClock)
	if err != nil {
		return err
	}
	live := make([]*liveTable, len(tables))
	err = inParallel(len(tables), func(i int) (err error) {
		live[i], err = b.connectTable(ctx, tables[i])
		// Games start at different stages, so that they end at their usual rate while measured.
		for plies := rand.IntN(60); err == nil && plies > 0; plies-- {
			_, err = live[i].move()
		}
		return err
	})
	if err != nil {
		return err
	}
	fmt.Println("every game is under way; measuring")
	for run := 0; run < s.Runs && ctx.Err() == nil; run++ {
		if err := s.measure(ctx, b, live); err != nil {
			return err
		}
	}
	b.printMemory()
	return ctx.Err()
}

func (s *socketsScenario) measure(ctx context.Context, b *bench, live []*liveTable) error {
	// The tool's own collector would delay its reading of the sockets, and so runs between the measurements.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(toolMemory))
	var delays samples
	printCPU, awaitProfile := b.meterCPU(), b.profile(ctx)
	timed, cancel := context.WithTimeout(ctx, b.Duration)
	defer cancel()
	group, timed := errgroup.WithContext(timed)
	for _, t := range live {
		group.Go(func() error {
			for due := time.Now().Add(rand.N(s.Every)); ; due = due.Add(s.Every) {
				if time.Sleep(time.Until(due)); timed.Err() != nil {
					return nil
				}
				delay, err := t.move()
				if err != nil {
					return err
				}
				delays.add(delay)
			}
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Printf("%s: %d games on %d sockets; from a move to the opponent: %v\n", b.Database, s.Games, 2*s.Games, &delays)
	printCPU(len(delays.taken))
	return awaitProfile()
}
