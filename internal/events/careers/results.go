package careers

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// EventResult is how someone did in one event, with the club, category and rating that they had then.
type EventResult struct {
	TournamentID string            `json:"tournament_id"`
	Name         string            `json:"name"`
	Format       tournament.Format `json:"format" enum:"$formats"`
	Status       storage.Status    `json:"status" enum:"pending,active,paused,finished,cancelled"`
	Date         *time.Time        `json:"date" doc:"When it started, or is to."`
	Entrants     int               `json:"entrants"`
	Standing     events.Standing   `json:"standing" doc:"Its rank is 0 for someone who is not in the draw. A team's player has the team's rank and their own points."`
}

// Results lists a participant's events that are listed to the actor, newest first.
func (s *Service) Results(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (paging.List[EventResult], error) {
	return paging.ByKey(page, func(r EventResult) string { return r.TournamentID }, func(w paging.Window) ([]EventResult, error) {
		r := s.DB.Read(ctx)
		player, err := r.PlayerByHandle(handle)
		if err != nil {
			return nil, err
		}
		rows, err := r.Tournaments(storage.TournamentFilter{EntrantID: player.ID, Viewer: actor}, w)
		results := make([]EventResult, 0, len(rows))
		for _, row := range rows {
			result, err := s.resultIn(ctx, row.ID, player.ID)
			if err != nil {
				return nil, err
			}
			if result != nil {
				results = append(results, *result)
			}
		}
		return results, err
	})
}

// resultIn is nil if the entry has just been merged away.
func (s *Service) resultIn(ctx context.Context, id, playerID string) (*EventResult, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil || snap.Entry(playerID) == nil {
		return nil, err
	}
	row := snap.Row
	result := &EventResult{TournamentID: id, Name: row.Name, Format: row.Format, Status: row.Status, Entrants: row.Entrants}
	result.Standing.Entry = state.EntryView(snap.Entry(playerID), *snap.Cards[playerID])
	if entry := snap.Entry(playerID); entry.State == storage.EntryMember {
		result.Standing = snap.MemberStanding(entry)
	}
	if !snap.Started() {
		result.Date = row.StartsAt.Optional()
		return result, nil
	}
	result.Date = row.StartedAt.Optional()
	for _, standing := range snap.Ranking() {
		if standing.Entrant.ID == playerID {
			result.Standing = snap.StandingView(standing, true)
			result.Standing.TieBreaks = nil
		}
	}
	return result, nil
}
