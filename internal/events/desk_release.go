package events

import (
	"context"
	"errors"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Draft returns the pairings that await release. Only organisers see them.
func (s *Service) Draft(ctx context.Context, actor auth.Actor, id string) ([]Pairing, error) {
	sc, err := s.showToOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	views := make([]Pairing, len(sc.row.Draft))
	for i, p := range sc.row.Draft {
		views[i] = sc.plannedView(p)
	}
	return views, nil
}

// Release publishes the draft. A bracket's later matches of the same rounds
// then start as they become due.
func (s *Service) Release(ctx context.Context, actor auth.Actor, id string, guards ...Guard) error {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return err
	}
	for {
		row, err := s.DB.Read(ctx).Tournament(id)
		if err != nil {
			return err
		}
		// The stored draft may lag behind the last act. It is the one to publish only if an advance leaves it alone.
		if err := s.advance(ctx, id); err != nil {
			return err
		}
		err = s.organise(ctx, actor, id, func(c *change) error {
			if c.row.Version != row.Version {
				return errOvertaken
			}
			return c.releaseDraft(guards)
		})
		if !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func (c *change) releaseDraft(guards []Guard) error {
	if err := c.require(storage.Active); err != nil {
		return err
	}
	draft := c.row.Draft
	if len(draft) == 0 {
		return fault.Conflict("nothing_to_release")
	}
	if err := c.pass(guards); err != nil {
		return err
	}
	c.row.Draft, c.row.DraftEdited, c.row.Attention = nil, false, ""
	if err := c.publish(draft); err != nil {
		return err
	}
	return c.log(boardAct(actReleased, "", "", "stage", string(draft[0].Stage), "round", strconv.Itoa(draft[0].Round)))
}
