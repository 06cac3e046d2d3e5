package moderation

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/storage"
)

// Identity returns the site's identity as it is stored now, to be edited.
func (s *Service) Identity(ctx context.Context, actor auth.Actor) (identity.Identity, error) {
	if err := actor.RequireAdmin(); err != nil {
		return identity.Identity{}, err
	}
	return identity.Read(s.DB.Read(ctx))
}

// SetIdentity changes how the site presents itself. Unless logo is nil, it is the file of a new logo.
func (s *Service) SetIdentity(ctx context.Context, actor auth.Actor, change identity.IdentityChange, logo []byte) (identity.Identity, error) {
	err := actor.RequireAdmin()
	if err == nil && logo != nil {
		change.SetsLogo = true
		change.Logo, err = pictures.Decode("logo", logo)
	}
	if err != nil {
		return identity.Identity{}, err
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := identity.Store(tx, change); err != nil {
			return err
		}
		return logAct(tx, actor, "change_site", "", "")
	})
	if err == nil {
		err = s.uses.Identity.Refresh(ctx)
	}
	return s.uses.Identity.Current(), err
}
