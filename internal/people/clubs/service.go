package clubs

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

// Limits of a club.
const (
	MaxName        = 100
	MaxPlace       = 200
	MaxDescription = 2000
	MaxSearch      = 100
	MaxMembers     = 5000
	maxFounded     = 5
	// maxRequests bounds those that wait at one club, and maxJoined the clubs that one account has joined or asked to.
	maxRequests = 200
	maxJoined   = 50
)

// Service keeps all clubs.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core) *Service {
	s := &Service{Core: c}
	c.Merged.Add(s.merge)
	c.Redacted.Add(redact)
	c.OnErase(s.forget)
	return s
}

// Path is the address of a club's page.
func Path(id string) string { return "/clubs/" + id }

// manage runs an officer's change, with the club locked.
func (s *Service) manage(ctx context.Context, actor auth.Actor, id string, change func(*storage.Tx, *storage.Club) error) error {
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		club, err := tx.LockClub(id)
		if err != nil {
			return err
		}
		if err := RequireOfficer(tx.Reader, actor, id); err != nil {
			return err
		}
		return change(tx, club)
	})
}
