package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	resultEvery = 100 * time.Millisecond
	// refreshPause is what regions.js leaves between two fetches of a shared page.
	refreshPause = 400 * time.Millisecond
)

var openBoards = regexp.MustCompile(`(\d+) results to come`)

// audience is the open pages of a room's pairings.
type audience struct {
	room *room
	// boards were open before the first result, and typedAt has the time at which each was sent.
	boards  int
	typedAt []atomic.Pointer[time.Time]
	// counts has the open boards that a page shows, by its checksum. Unpacking every copy would take the server's cores.
	counts sync.Map
	delays samples
}

func (b *bench) measureOpenPages(ctx context.Context, r *room, pages int) error {
	// Two boards stay open, so that the round goes on.
	a := &audience{room: r, boards: len(r.open), typedAt: make([]atomic.Pointer[time.Time], max(1, min(int(b.Duration/resultEvery), len(r.open)-2)))}
	ctx, cancel := context.WithTimeout(ctx, b.Duration+2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	err := inParallel(pages, func(int) error {
		l, err := b.dial()
		if err == nil {
			// The server hangs up on a connection that has asked for nothing.
			err = l.browse(http.MethodGet, r.path+"/rounds", scriptHeader, "")
		}
		if err != nil {
			return err
		}
		hints, err := b.watchEvent(ctx, r.id)
		if err == nil {
			group.Go(func() error { return errors.Join(a.follow(ctx, l, hints), l.conn.Close()) })
		}
		return err
	})
	if err != nil {
		return err
	}
	desk, err := b.dial()
	if err != nil {
		return err
	}
	defer desk.conn.Close()
	began := time.Now()
	spent, err := b.cost(func() error {
		for i := range a.typedAt {
			time.Sleep(time.Until(began.Add(time.Duration(i) * resultEvery)))
			a.typedAt[i].Store(new(time.Now()))
			if err := r.typeResult(desk); err != nil {
				return err
			}
		}
		return group.Wait()
	})
	if err != nil {
		return err
	}
	took := time.Since(began)
	fmt.Printf("%d open pages, %d results in %v: %.2f cores; from typing a result until a page has it: %v\n",
		pages, len(a.typedAt), took.Round(resultEvery), float64(spent)/float64(took), &a.delays)
	b.printMemory()
	return nil
}

// watchEvent subscribes to a tournament until ctx ends. The channel holds a hint while a snapshot has not been acted on.
func (b *bench) watchEvent(ctx context.Context, id string) (<-chan struct{}, error) {
	//nolint:bodyclose // The library owns the body.
	conn, _, err := websocket.Dial(ctx, b.server.URL()+"/api/v1/live", nil)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	if err := conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"subscribe","topic":"tournament:%s"}`, id)); err != nil {
		return nil, err
	}
	// The first snapshot is of the version that the page has.
	if _, _, err := conn.Read(ctx); err != nil {
		return nil, err
	}
	hints := make(chan struct{}, 1)
	go func() {
		for {
			if _, _, err := conn.Read(context.Background()); err != nil {
				return
			}
			select {
			case hints <- struct{}{}:
			default:
			}
		}
	}()
	return hints, nil
}

// follow is one page, which fetches itself at each hint until it has shown every result.
func (a *audience) follow(ctx context.Context, l *line, hints <-chan struct{}) error {
	for seen, next := 0, time.Now(); seen < len(a.typedAt); {
		select {
		case <-hints:
		case <-ctx.Done():
			return fmt.Errorf("a page showed %d results of %d: %w", seen, len(a.typedAt), ctx.Err())
		}
		time.Sleep(time.Until(next))
		next = time.Now().Add(refreshPause)
		if err := l.browse(http.MethodGet, a.room.path+"/rounds", scriptHeader, ""); err != nil {
			return err
		}
		open, err := a.countOpen(l.body.Bytes())
		if err != nil {
			return err
		}
		for ; seen < a.boards-open; seen++ {
			a.delays.add(time.Since(*a.typedAt[seen].Load()))
		}
	}
	return nil
}

func (a *audience) countOpen(packed []byte) (int, error) {
	sum := crc32.ChecksumIEEE(packed)
	if count, known := a.counts.Load(sum); known {
		return count.(int), nil
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return 0, err
	}
	page, err := io.ReadAll(unpacked)
	found := openBoards.FindSubmatch(page)
	if found == nil {
		return 0, errors.Join(errors.New("the page does not say how many boards are open"), err)
	}
	count, err := strconv.Atoi(string(found[1]))
	a.counts.Store(sum, count)
	return count, err
}
