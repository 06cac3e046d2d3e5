// Package classes lets a club's officers make and look after accounts for pupils.
package classes

import (
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/core"
)

// Service keeps the accounts of pupils.
type Service struct {
	*core.Core
	accounts *accounts.Service
	clubs    *clubs.Service
}

// New returns the service.
func New(c *core.Core, a *accounts.Service, k *clubs.Service) *Service {
	return &Service{Core: c, accounts: a, clubs: k}
}
