package state

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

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

func MayOrganise(actor auth.Actor, organisers []*storage.Player) bool {
	return actor.RequireAdmin() == nil ||
		slices.ContainsFunc(organisers, func(p *storage.Player) bool { return p.ID == actor.PlayerID })
}

func MayOwn(actor auth.Actor, row *storage.Tournament) bool {
	return actor.PlayerID == row.OwnerID || actor.RequireAdmin() == nil
}
