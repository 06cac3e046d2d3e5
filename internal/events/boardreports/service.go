// Package boardreports takes the results that players send from their board's
// card, and keeps them until an arbiter confirms or dismisses them.
//
// A report is no change to the tournament, so it wakes no spectator. It is
// stored under the tournament's lock, and so never outlives its board.
package boardreports

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/rounddb"
	"github.com/damiera/damiera/tournament"
)

const topic = "result_reports"

// Service keeps the reports.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	s := &Service{Runner: runner, reading: reader}
	runner.Saved.Add(s.dropSettled)
	runner.EventDeleted.Add(func(tx *storage.Tx, id string) error { return rounddb.DeleteReports(tx, id) })
	runner.Hub.Serve(topic, live.Source{Subject: storage.TournamentSubject, Authorise: s.authorise, Load: s.liveIDs})
	return s
}

// ReportedResult is how a match ended at the board. A forfeit is for the arbiter to give.
type ReportedResult struct {
	Outcome     tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw" doc:"If absent, the games decide."`
	FirstGames  int                `json:"first_games,omitempty"`
	SecondGames int                `json:"second_games,omitempty"`
	DrawnGames  int                `json:"drawn_games,omitempty"`
}

func (r ReportedResult) input() desk.ResultInput {
	return desk.ResultInput{Outcome: r.Outcome, FirstGames: r.FirstGames, SecondGames: r.SecondGames, DrawnGames: r.DrawnGames}
}

func resultOf(row *rounddb.BoardReport) ReportedResult {
	return ReportedResult{row.Outcome, row.FirstGames, row.SecondGames, row.DrawnGames}
}

func asReported(r tournament.Result) ReportedResult {
	return ReportedResult{r.Outcome, r.FirstGames, r.SecondGames, r.DrawnGames}
}

// takesReports reports whether a pairing, which may be nil, waits for its result in a room.
func takesReports(s *state.State, p *storage.Pairing) bool {
	return s.Plan.OverTheBoard && s.RequireRunning() == nil && p != nil && p.SecondID != "" && state.IsOpen(p) && !s.IsEncounter(p)
}

func (s *Service) dropSettled(tx *storage.Tx, c *running.Change) error {
	if !c.Plan.OverTheBoard || !c.Before.Started() {
		return nil
	}
	if c.Row.Status.Over() {
		s.Hub.ChangedBy(tx, topic, c.Row.ID)
		return rounddb.DeleteReports(tx, c.Row.ID)
	}
	dropped, err := rounddb.DeleteSettledReports(tx, c.Row.ID)
	if dropped {
		s.Hub.ChangedBy(tx, topic, c.Row.ID)
	}
	return err
}

func (s *Service) authorise(ctx context.Context, actor auth.Actor, id string) (string, error) {
	r := s.DB.Read(ctx)
	if err := r.RequireVisible(actor, id); err != nil {
		return "", err
	}
	return id, state.RequireOrganiser(r, actor, id)
}

// liveIDs tells no result, since a subscriber may have stopped being an organiser.
func (s *Service) liveIDs(ctx context.Context, id string) (live.Snapshot, error) {
	rows, err := rounddb.Reports(s.DB.Read(ctx), id)
	reportIDs := make([]string, len(rows))
	for i, row := range rows {
		reportIDs[i] = row.ID
	}
	return live.Snapshot{Data: map[string][]string{"reports": reportIDs}}, err
}
