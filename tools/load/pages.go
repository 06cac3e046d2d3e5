package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

const (
	maxStoredGames = 2_000_000
	visitsPerPage  = 41
)

type pagesScenario struct {
	Few  int `default:"100000" help:"Stored games at the first measurement."`
	Many int `default:"1000000" help:"Stored games at the second."`
}

func (s *pagesScenario) Run(ctx context.Context, b *bench) error {
	if s.Few < 1 || s.Many <= s.Few || s.Many > maxStoredGames {
		return fmt.Errorf("--few must be at least 1, and --many above it and at most %d", maxStoredGames)
	}
	tables, err := b.seat(ctx, historyPlayers/2, longClock)
	if err != nil {
		return err
	}
	h, err := newHistory(ctx, b)
	if err != nil {
		return err
	}
	var medians [2]map[string]time.Duration
	var pages []string
	for i, size := range []int{s.Few, s.Many} {
		b.server.Kill()
		if err := h.growTo(ctx, size); err != nil {
			return err
		}
		if err := b.server.Start(); err != nil {
			return err
		}
		pages = h.pages(tables[0])
		if medians[i], err = b.visit(pages); err != nil {
			return err
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, median of %d visits\t%d games\t%d games\tratio\n", b.Database, visitsPerPage, s.Few, s.Many)
	for _, page := range pages {
		few, many := medians[0][page], medians[1][page]
		fmt.Fprintf(table, "%s\t%v\t%v\t%.2f\n", page, few.Round(10*time.Microsecond), many.Round(10*time.Microsecond), float64(many)/float64(few))
	}
	return table.Flush()
}

// pages lists every public page that reads games, matches or ratings.
func (h *history) pages(live *table) []string {
	player := "/players/" + h.players[0].Handle
	search := "/archive?variant=" + h.first.Variant
	return []string{
		"/", "/play", "/games", "/players", player, "/tournaments", "/matches/" + live.matchID,
		"/matches/" + h.first.MatchID, "/games/" + h.first.ID, "/games/" + h.first.ID + "/record",
		"/archive", "/archive?player=" + h.players[0].Handle, search + "&result=draw",
		search + "&opening=1", search + "&fen=" + h.first.FEN, "/archive/collections", "/board",
		"/api/v1" + player + "/games", "/api/v1" + player + "/matches",
	}
}

// visit returns each page's median time. It takes the pages in turn, so that a disturbance is shared.
func (b *bench) visit(pages []string) (map[string]time.Duration, error) {
	l, err := b.dial()
	if err != nil {
		return nil, err
	}
	defer l.conn.Close()
	times := map[string][]time.Duration{}
	for range visitsPerPage {
		for _, page := range pages {
			began := time.Now()
			if _, err := l.call(http.MethodGet, page, "", ""); err != nil {
				return nil, err
			}
			times[page] = append(times[page], time.Since(began))
		}
	}
	medians := map[string]time.Duration{}
	for page, taken := range times {
		slices.Sort(taken)
		medians[page] = taken[len(taken)/2]
	}
	return medians, nil
}
