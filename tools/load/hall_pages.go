package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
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
	// counts has the open boards that a page shows, by its ETag. Unpacking every copy would take the server's cores.
	counts        sync.Map
	delays        samples
	fetches, wire atomic.Int64
}

func (b *bench) measureOpenPages(ctx context.Context, r *room, pages int) error {
	// Two boards stay open, so that the round goes on.
	a := &audience{room: r, boards: len(r.open), typedAt: make([]atomic.Pointer[time.Time], max(1, min(int(b.Duration/resultEvery), len(r.open)-2)))}
	ctx, cancel := context.WithTimeout(ctx, b.Duration+2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	err := inParallel(pages, func(number int) error {
		// Most of a hall has said who they are.
		cookie := ""
		if number%4 > 0 {
			cookie = r.seatCookie(number)
		}
		l, err := b.dial()
		if err == nil {
			err = l.browse(http.MethodGet, r.path+"/rounds", cookie, "")
			l.tag = "" // A script gets the mark of a loaded page, but not its text.
		}
		if err != nil {
			return err
		}
		hints, err := b.watchEvent(ctx, r.id)
		if err == nil {
			group.Go(func() error { return errors.Join(a.follow(ctx, l, cookie, hints), l.conn.Close()) })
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
	fmt.Printf("%d open pages, %d results in %v: %.2f cores; %d bytes a fetch; from typing a result until a page has it: %v\n",
		pages, len(a.typedAt), took.Round(resultEvery), float64(spent)/float64(took), a.wire.Load()/a.fetches.Load(), &a.delays)
	b.printMemory()
	return nil
}

// watchEvent subscribes to a tournament until ctx ends. The channel holds the version of the last snapshot that has not been acted on.
func (b *bench) watchEvent(ctx context.Context, id string) (<-chan string, error) {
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
	hints := make(chan string, 1)
	go func() {
		for {
			_, snapshot, err := conn.Read(context.Background())
			if err != nil {
				return
			}
			_, version, _ := bytes.Cut(snapshot, []byte(`"version":`))
			version, _, _ = bytes.Cut(version, []byte(","))
			select {
			case <-hints:
			default:
			}
			hints <- string(version)
		}
	}()
	return hints, nil
}

// follow is one page, which fetches itself at each hint until it has shown every result.
func (a *audience) follow(ctx context.Context, l *line, cookie string, hints <-chan string) error {
	for seen, next := 0, time.Now(); seen < len(a.typedAt); {
		time.Sleep(time.Until(next))
		var version string
		select {
		case version = <-hints:
		case <-ctx.Done():
			return fmt.Errorf("a page showed %d results of %d: %w", seen, len(a.typedAt), ctx.Err())
		}
		next = time.Now().Add(refreshPause)
		if err := l.redraw(a.room.path+"/rounds", cookie+"Damiera-Version: "+version+"\r\n"); err != nil {
			return err
		}
		a.fetches.Add(1)
		a.wire.Add(int64(l.body.Len()))
		open, err := a.countOpen(l, a.boards-seen)
		if err != nil {
			return err
		}
		for ; seen < a.boards-open; seen++ {
			a.delays.add(time.Since(*a.typedAt[seen].Load()))
		}
	}
	return nil
}

// countOpen reads a whole page, or the changes to one that showed so many open boards.
func (a *audience) countOpen(l *line, before int) (int, error) {
	if count, known := a.counts.Load(l.tag); known {
		return count.(int), nil
	} else if l.body.Len() == 0 {
		return before, nil
	}
	unpacked, err := gzip.NewReader(&l.body)
	if err != nil {
		return 0, err
	}
	page, err := io.ReadAll(unpacked)
	found := openBoards.FindSubmatch(page)
	if found == nil {
		return before, err
	}
	count, err := strconv.Atoi(string(found[1]))
	a.counts.Store(l.tag, count)
	return count, err
}
