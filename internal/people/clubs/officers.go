// Package clubs keeps clubs, their officers and their members.
package clubs

import (
	"cmp"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// RequireOfficer refuses anyone but a club's officers and the site's administrators.
func RequireOfficer(r storage.Reader, actor auth.Actor, clubID string) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	role, err := r.Role(clubID, actor.PlayerID)
	if err != nil || role == storage.Officer {
		return err
	}
	if _, err = r.Club(clubID); actor.RequireAdmin() == nil {
		return err
	}
	return cmp.Or(err, error(fault.Forbidden("not_officer")))
}
