package events

import (
	"context"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/fault"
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
func (s *Service) Release(ctx context.Context, actor auth.Actor, id string) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		if err := c.require(storage.Active); err != nil {
			return err
		}
		draft, edited := c.row.Draft, c.row.DraftEdited
		if len(draft) == 0 {
			return fault.Conflict("nothing_to_release")
		}
		c.row.Draft, c.row.DraftEdited, c.row.Attention = nil, false, ""
		for _, p := range draft {
			c.release(p.Slot)
		}
		if edited {
			round, err := c.event().CheckRound(draft)
			if err != nil {
				return fault.Conflict("draft_outdated")
			}
			if err := c.publish(round); err != nil {
				return err
			}
		}
		return c.log(boardAct(actReleased, "", "", "stage", string(draft[0].Stage), "round", strconv.Itoa(draft[0].Round)))
	})
}
