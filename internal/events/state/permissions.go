package state

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// RequireOrganiser refuses an actor who may not run the tournament.
func RequireOrganiser(r storage.Reader, actor auth.Actor, id string) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	organisers, err := r.Organisers(id)
	if err != nil || MayOrganise(actor, organisers) {
		return err
	}
	_, err = r.Tournament(id)
	return cmp.Or(err, error(fault.Forbidden("not_organiser")))
}

// MayOrganise reports whether the actor is among the organisers, or an administrator.
func MayOrganise(actor auth.Actor, organisers []*storage.Player) bool {
	return actor.RequireAdmin() == nil ||
		slices.ContainsFunc(organisers, func(p *storage.Player) bool { return p.ID == actor.PlayerID })
}

// MayOwn reports whether the actor may choose the organisers.
func MayOwn(actor auth.Actor, row *storage.Tournament) bool {
	return actor.PlayerID == row.OwnerID || actor.RequireAdmin() == nil
}
