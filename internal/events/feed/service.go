// Package feed lists the results of public matches in one order, which only grows at its end.
//
// A result's row is written in its own transaction, without a number. Numbers are given
// afterwards, to committed rows, by one transaction at a time. So whoever sees a number
// sees every lower one, however late the result behind it was committed.
package feed

import (
	"context"
	"time"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/feeddb"
)

const (
	// releaseJob has a tournament that became public as its subject.
	releaseJob = "results.release"
	// numberEvery keeps short what a reader must number first.
	numberEvery = 15 * time.Second
)

// Service keeps and reads the feed.
type Service struct{ *core.Core }

// New returns the service, which hears of every result.
func New(runner *running.Runner) *Service {
	s := &Service{runner.Core}
	runner.Play.ResultStored.Add(record)
	runner.Saved.Add(s.noticePublication)
	s.EventDeleted.Add(func(tx *storage.Tx, id string) error { return feeddb.DeleteOf(tx, id) })
	s.Jobs.Handle(releaseJob, s.release)
	s.Sweep("number results", numberEvery, s.numberWaiting)
	return s
}

func record(tx *storage.Tx, news play.ResultNews) error {
	rows := make([]feeddb.Result, len(news.Matches))
	for i, m := range news.Matches {
		rows[i] = feeddb.Result{
			MatchID: m.ID, MatchVersion: m.Version, ID: ids.New(), TournamentID: m.TournamentID, Kind: string(news.Kind), StoredAt: tx.Now.Wall,
		}
		if row := &rows[i]; news.Kind != play.Retracted {
			row.Outcome, row.Reason, row.FirstWins, row.SecondWins, row.Draws = m.Outcome, m.Reason, m.FirstWins, m.SecondWins, m.Draws
		}
	}
	return tx.Insert(rows)
}

func (s *Service) noticePublication(tx *storage.Tx, c *running.Change) error {
	if !c.Before.Started() || c.Before.Row.Visibility == storage.Public || c.Row.Visibility != storage.Public {
		return nil
	}
	return s.Jobs.Schedule(tx, releaseJob, c.Row.ID, 0)
}

// release waits for whoever is numbering, who may still take the tournament for hidden.
func (s *Service) release(ctx context.Context, tournamentID string) error {
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(numberingTurn); err != nil {
			return err
		}
		return feeddb.Release(tx, tournamentID)
	})
}
