package desk

import (
	"context"
	"errors"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Draft returns the pairings that await release. Only organisers see them.
func (s *Service) Draft(ctx context.Context, actor auth.Actor, id string) ([]events.Pairing, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	views := make([]events.Pairing, len(snap.Row.Draft))
	for i, p := range snap.Row.Draft {
		views[i] = snap.PlannedView(p)
	}
	return views, nil
}

// Release publishes the draft. A bracket's later matches of the same rounds
// then start as they become due.
func (s *Service) Release(ctx context.Context, actor auth.Actor, id string, guards ...state.Guard) error {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return err
	}
	for {
		row, err := s.DB.Read(ctx).Tournament(id)
		if err != nil {
			return err
		}
		// The stored draft may lag behind the last act. It is the one to publish only if an advance leaves it alone.
		if err := s.Advance(ctx, id); err != nil {
			return err
		}
		err = s.Organise(ctx, actor, id, func(c *running.Change) error {
			if c.Row.Version != row.Version {
				return running.ErrOvertaken
			}
			return releaseDraft(c, guards)
		})
		if !errors.Is(err, running.ErrOvertaken) {
			return err
		}
	}
}

func releaseDraft(c *running.Change, guards []state.Guard) error {
	if err := c.RequireStatus(storage.Active); err != nil {
		return err
	}
	draft := c.Row.Draft
	if len(draft) == 0 {
		return fault.Conflict("nothing_to_release")
	}
	if err := c.Pass(guards); err != nil {
		return err
	}
	c.Row.Draft, c.Row.DraftEdited, c.Row.Attention = nil, false, ""
	if err := c.Publish(draft); err != nil {
		return err
	}
	return c.Log(events.LogLine(events.ActReleased, "", "", "stage", string(draft[0].Stage), "round", strconv.Itoa(draft[0].Round)))
}
