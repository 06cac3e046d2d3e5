package careers

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// MergePreview is what a merge or a claim would do.
type MergePreview struct {
	ID        string               `json:"id"`
	Duplicate persons.PersonRecord `json:"duplicate"`
	Survivor  persons.PersonRecord `json:"survivor"`
	Result    persons.Details      `json:"result" doc:"The survivor's details, and the duplicate's where it has none."`
	Events    int                  `json:"events" doc:"How many entries move."`
	Matches   int                  `json:"matches" doc:"How many matches move, byes included."`
	Clubs     []string             `json:"clubs" doc:"The names of the clubs whose membership moves."`
}

func (s *Service) preview(ctx context.Context, actor auth.Actor, find pairFinder) (preview MergePreview, err error) {
	err = s.DB.Snapshot(ctx, func(r storage.Reader) error {
		p, err := find(r)
		if err == nil {
			preview, err = s.previewOf(r, actor, p)
		}
		return err
	})
	return preview, err
}

func (s *Service) previewOf(r storage.Reader, actor auth.Actor, p pair) (MergePreview, error) {
	preview := MergePreview{Duplicate: p.from.Record(), Survivor: p.into.Record()}
	preview.Result = persons.Combined(preview.Duplicate.Details, preview.Survivor.Details)
	if err := refuseSharedEvent(r, actor, p); err != nil {
		return preview, err
	}
	var err error
	if preview.Events, preview.Matches, err = r.CountCareer(p.from.PlayerID); err != nil {
		return preview, err
	}
	clubs, err := r.ClubNamesOf(p.from.PlayerID)
	preview.Clubs = append([]string{}, clubs...)
	preview.ID = events.MarkOf(preview)
	return preview, err
}

// refuseSharedEvent keeps one person from having two places in an event.
func refuseSharedEvent(r storage.Reader, actor auth.Actor, p pair) error {
	shared, err := r.SharedTournament(p.from.PlayerID, p.into.PlayerID, idle)
	if shared == nil {
		return err
	}
	if r.RequireVisible(actor, shared.ID) != nil {
		return fault.Conflict("merge_in_hidden_event")
	}
	return fault.Conflict("merge_in_one_event", "Name", shared.Name)
}
