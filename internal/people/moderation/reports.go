package moderation

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/storage"
)

// Report is a complaint about a player.
type Report struct {
	ID         string        `json:"id"`
	Reporter   players.Card  `json:"reporter"`
	Player     players.Card  `json:"player"`
	MatchID    string        `json:"match_id,omitempty"`
	Text       string        `json:"text"`
	CreatedAt  time.Time     `json:"created_at"`
	ClosedAt   *time.Time    `json:"closed_at"`
	ClosedBy   *players.Card `json:"closed_by,omitempty"`
	Resolution string        `json:"resolution"`
}

// ReportInFull is a report with its evidence.
type ReportInFull struct {
	Report
	Chat []lobby.ChatMessage `json:"chat" doc:"The last 100 lines of the match's chat, oldest first."`
}

func reportsOf(r storage.Reader, stored ...storage.Report) ([]Report, error) {
	var named []string
	for _, report := range stored {
		named = append(named, report.ReporterID, report.SubjectID, report.ClosedBy)
	}
	cards, err := players.Cards(r, named...)
	reports := make([]Report, len(stored))
	for i, report := range stored {
		reports[i] = Report{
			ID: report.ID, Reporter: cards[report.ReporterID], Player: cards[report.SubjectID], MatchID: report.MatchID,
			Text: report.Text, CreatedAt: report.CreatedAt.Time(), ClosedAt: report.ClosedAt.Optional(),
			ClosedBy: optionalCard(cards, report.ClosedBy), Resolution: report.Resolution,
		}
	}
	return reports, err
}

// Reports lists the open reports, or the closed ones, newest first.
func (s *Service) Reports(ctx context.Context, actor auth.Actor, open bool, page paging.Request) (paging.List[Report], error) {
	if err := actor.RequireAdmin(); err != nil {
		return paging.List[Report]{}, err
	}
	return paging.ByKey(page, func(r Report) string { return r.ID }, func(w paging.Window) ([]Report, error) {
		r := s.DB.Read(ctx)
		stored, err := r.Reports(open, w)
		if err != nil {
			return nil, err
		}
		return reportsOf(r, stored...)
	})
}

// CountOpenReports counts the reports that await an administrator.
func (s *Service) CountOpenReports(ctx context.Context, actor auth.Actor) (int, error) {
	if err := actor.RequireAdmin(); err != nil {
		return 0, err
	}
	return s.DB.Read(ctx).CountOpenReports()
}

// Report returns a report. It is the only way for an administrator to read a chat.
func (s *Service) Report(ctx context.Context, actor auth.Actor, id string) (*ReportInFull, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	stored, err := r.Report(id)
	if err != nil {
		return nil, err
	}
	reports, err := reportsOf(r, *stored)
	full := &ReportInFull{Report: reports[0], Chat: []lobby.ChatMessage{}}
	if err != nil || stored.MatchID == "" {
		return full, err
	}
	match, err := r.Match(stored.MatchID)
	if err != nil {
		return nil, err
	}
	if match.SideOf(stored.SubjectID) == "" {
		return full, nil // A chat with somebody else is no evidence.
	}
	full.Chat, err = lobby.ChatLog(r, match, "")
	return full, err
}

// CloseReport records what was done about a report, and tells its author that it was dealt with.
func (s *Service) CloseReport(ctx context.Context, actor auth.Actor, id, resolution string) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	if err := fault.CheckText("resolution", resolution, 0, maxNoteLength); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		reporterID, err := lobby.CloseReport(tx, id, actor.PlayerID, resolution)
		if err != nil {
			return err
		}
		return s.Notify(tx, storage.Notice{Code: "report_closed", Args: map[string]string{}}, reporterID)
	})
}
