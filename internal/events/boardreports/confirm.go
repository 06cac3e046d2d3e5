package boardreports

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/rounddb"
)

const (
	// MaxConfirmed is how many reports one act may name.
	MaxConfirmed = 500
	// confirmedTogether keeps each transaction short.
	confirmedTogether = 20
)

// ResultReport is a result that awaits an arbiter.
type ResultReport struct {
	ID          string         `json:"id"`
	Pairing     events.Pairing `json:"pairing"`
	Result      ReportedResult `json:"result"`
	Conflicting bool           `json:"conflicting" doc:"Another result was sent for the same board."`
	At          time.Time      `json:"at"`
}

// List returns a tournament's reports as they came.
func (s *Service) List(ctx context.Context, actor auth.Actor, id string) ([]ResultReport, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	return s.ListIn(ctx, snap)
}

// ListIn is List for the boards of a snapshot that an organiser is reading.
func (s *Service) ListIn(ctx context.Context, snap *reading.Snapshot) ([]ResultReport, error) {
	rows, err := rounddb.Reports(s.DB.Read(ctx), snap.Row.ID)
	reports, counts := []ResultReport{}, countByBoard(rows)
	for _, row := range rows {
		if p := snap.ByMatch()[row.MatchID]; takesReports(snap.State, p) {
			reports = append(reports, ResultReport{row.ID, snap.PairingView(p), resultOf(row), counts[row.MatchID] > 1, row.CreatedAt.Time()})
		}
	}
	return reports, err
}

func countByBoard(rows []*rounddb.BoardReport) map[string]int {
	counts := map[string]int{}
	for _, row := range rows {
		counts[row.MatchID]++
	}
	return counts
}

// Confirm makes one report its board's result, even against another.
func (s *Service) Confirm(ctx context.Context, actor auth.Actor, id, reportID string) error {
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		row, err := waitingReport(c.Tx, id, reportID)
		if err != nil {
			return err
		}
		return desk.SetFirstResult(c, row.MatchID, resultOf(row).input())
	})
}

func waitingReport(tx *storage.Tx, id, reportID string) (*rounddb.BoardReport, error) {
	rows, err := rounddb.Reports(tx, id)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(rows, func(row *rounddb.BoardReport) bool { return row.ID == reportID })
	if at < 0 {
		return nil, fault.NotFound("result_report")
	}
	return rows[at], nil
}

// ConfirmedReports says what became of the reports that were named.
type ConfirmedReports struct {
	Confirmed []string `json:"confirmed"`
	Skipped   []string `json:"skipped" doc:"Those that conflict with another, or are gone."`
}

// ConfirmAll confirms those of the named reports that nothing contradicts. After an error, some may stand confirmed.
func (s *Service) ConfirmAll(ctx context.Context, actor auth.Actor, id string, reportIDs []string) (ConfirmedReports, error) {
	done := ConfirmedReports{Confirmed: []string{}, Skipped: []string{}}
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return done, err
	}
	if err := fault.CheckRange("reports", len(reportIDs), 1, MaxConfirmed); err != nil {
		return done, err
	}
	for named := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(reportIDs))), confirmedTogether) {
		var confirmed []string
		err := s.Organise(ctx, actor, id, func(c *running.Change) (err error) {
			confirmed, err = confirmUndisputed(c, named)
			return err
		})
		if err != nil {
			return done, err
		}
		done.Confirmed = append(done.Confirmed, confirmed...)
		for _, reportID := range named {
			if !slices.Contains(confirmed, reportID) {
				done.Skipped = append(done.Skipped, reportID)
			}
		}
	}
	return done, nil
}

func confirmUndisputed(c *running.Change, named []string) (confirmed []string, err error) {
	rows, err := rounddb.Reports(c.Tx, c.Row.ID)
	if err != nil {
		return nil, err
	}
	counts := countByBoard(rows)
	for _, row := range rows {
		if counts[row.MatchID] == 1 && slices.Contains(named, row.ID) {
			if err := desk.SetFirstResult(c, row.MatchID, resultOf(row).input()); err != nil {
				return nil, err
			}
			confirmed = append(confirmed, row.ID)
		}
	}
	if len(confirmed) == 0 {
		return nil, running.ErrUnchanged
	}
	return confirmed, nil
}

// Dismiss removes a report. The players can send another.
func (s *Service) Dismiss(ctx context.Context, actor auth.Actor, id, reportID string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.LockTournament(id); err != nil {
			return err
		}
		if err := state.RequireOrganiser(tx.Reader, actor, id); err != nil {
			return err
		}
		if _, err := waitingReport(tx, id, reportID); err != nil {
			return err
		}
		s.Hub.ChangedBy(tx, topic, id)
		return rounddb.DeleteReport(tx, id, reportID)
	})
}
