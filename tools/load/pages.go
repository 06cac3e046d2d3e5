package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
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
	Few  int `default:"100000" help:"Stored games on the smaller site."`
	Many int `default:"1000000" help:"Stored games on the larger."`
}

// Run keeps both sites up and visits them by turns, so that a change in the machine's speed is shared.
func (s *pagesScenario) Run(ctx context.Context, b *bench) (err error) {
	if s.Few < 2 || s.Many <= s.Few || s.Many > maxStoredGames {
		return fmt.Errorf("--few must be at least 2, and --many above it and at most %d", maxStoredGames)
	}
	larger := &bench{options: b.options}
	defer func() { err = errors.Join(err, larger.close()) }()
	if err := larger.open(ctx); err != nil {
		return err
	}
	var sites [2]*history
	for i, site := range []*bench{b, larger} {
		if sites[i], err = newHistory(ctx, site); err != nil {
			return err
		}
		if err := sites[i].growTo(ctx, []int{s.Few, s.Many}[i]); err != nil {
			return err
		}
	}
	times, err := visit(sites)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, median ms of %d visits\t%d games\t%d\tratio\tasked again\t\tratio\tfirst visit\n", b.Database, visitsPerPage, s.Few, s.Many)
	for i, question := range questions() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\n", question, times[i].asked, times[i].again, milliseconds(times[i].asked[1][0]))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	larger.printMemory()
	return nil
}

// visitTimes are those of one question, on the smaller site and on the larger.
type visitTimes [2][]time.Duration

// String gives the medians and their ratio, as three columns.
func (t visitTimes) String() string {
	few, many := slices.Sorted(slices.Values(t[0]))[len(t[0])/2], slices.Sorted(slices.Values(t[1]))[len(t[1])/2]
	return fmt.Sprintf("%.2f\t%.2f\t%.2f", milliseconds(few), milliseconds(many), float64(many)/float64(few))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// questionTimes tell a question from its immediate repetition, for which a server may have kept more.
type questionTimes struct{ asked, again visitTimes }

// visit starts the servers, and takes the questions in turn.
func visit(sites [2]*history) ([]questionTimes, error) {
	var lines [2]*line
	for i, site := range sites {
		err := site.server.Start()
		if err == nil {
			lines[i], err = site.dial()
		}
		if err != nil {
			return nil, err
		}
		defer lines[i].conn.Close()
	}
	all, random := questions(), rand.New(rand.NewPCG(1, 0))
	times := make([]questionTimes, len(all))
	for visit := range visitsPerPage {
		for q, question := range all {
			number := random.IntN(sites[0].imported) // Both sites have that game.
			paths := [2]string{sites[0].fillIn(question, visit, number), sites[1].fillIn(question, visit, number)}
			for _, taken := range []*visitTimes{&times[q].asked, &times[q].again} {
				for _, i := range []int{visit % 2, 1 - visit%2} {
					began := time.Now()
					if _, err := lines[i].call(http.MethodGet, paths[i], "", ""); err != nil {
						return nil, err
					}
					taken[i] = append(taken[i], time.Since(began))
				}
			}
		}
	}
	return times, nil
}
