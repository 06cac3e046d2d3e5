package clubs

import (
	"github.com/damiera/damiera/internal/platform/core"
)

// Service keeps all clubs.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core) *Service {
	return &Service{Core: c}
}
