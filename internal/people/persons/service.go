package persons

import (
	"github.com/damiera/damiera/internal/platform/core"
)

// Service keeps the records of people.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core) *Service {
	return &Service{Core: c}
}
