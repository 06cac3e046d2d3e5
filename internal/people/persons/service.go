package persons

import (
	"context"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

const reviewsPerWrite = 200

// Service keeps the records of people.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core) *Service {
	s := &Service{Core: c}
	c.OnErase(forget)
	c.Sweep("review names", core.TidyEvery, s.review)
	return s
}

// review gives their full names to those who have come of age, and indexes migrated records.
func (s *Service) review(ctx context.Context) error {
	for {
		now, err := s.DB.Now(ctx)
		if err != nil {
			return err
		}
		due, err := s.DB.Read(ctx).PeopleToReview(now.Wall.Time().Year(), reviewsPerWrite)
		if err != nil || len(due) == 0 {
			return err
		}
		if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return Reshow(s.Core, tx, due...) }); err != nil {
			return err
		}
	}
}
