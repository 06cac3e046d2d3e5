package persons

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// ClaimPath is the page of a link, which takes the parameter "code".
	ClaimPath     = "/claim"
	claimLifetime = 14 * 24 * time.Hour
)

// ClaimLink lets one account take over a record. It is shown once.
type ClaimLink struct {
	Code      string    `json:"code"`
	Path      string    `json:"path" doc:"The page to give to the person."`
	ExpiresAt time.Time `json:"expires_at"`
}

// IssueClaimLink makes a link to a record that the actor keeps. Any earlier one ends.
func (s *Service) IssueClaimLink(ctx context.Context, actor auth.Actor, handle string) (link ClaimLink, err error) {
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		kept, err := RequireKeeper(tx.Reader, actor, handle)
		if err != nil {
			return err
		}
		code, hash := auth.NewSecret()
		expires := tx.Now.Wall.Add(claimLifetime)
		link = ClaimLink{Code: code, Path: ClaimPath + "?code=" + code, ExpiresAt: expires.Time()}
		return tx.Upsert([]storage.ClaimLink{{PlayerID: kept.PlayerID, SecretHash: hash, MakerID: actor.PlayerID, ExpiresAt: expires}})
	})
	return link, err
}

// RevokeClaimLink ends a record's link, if it has one.
func (s *Service) RevokeClaimLink(ctx context.Context, actor auth.Actor, handle string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		kept, err := RequireKeeper(tx.Reader, actor, handle)
		if err != nil {
			return err
		}
		return tx.DropClaimLinks(kept.PlayerID)
	})
}

// ClaimLinkExpiry is when the link to a record that the actor keeps ends, or nil without one.
func (s *Service) ClaimLinkExpiry(ctx context.Context, actor auth.Actor, handle string) (*time.Time, error) {
	r := s.DB.Read(ctx)
	kept, err := RequireKeeper(r, actor, handle)
	if err != nil {
		return nil, err
	}
	link, err := r.ClaimLinkOf(kept.PlayerID, s.DB.Estimate().Wall)
	if link == nil {
		return nil, err
	}
	return link.ExpiresAt.Optional(), nil
}

// CheckClaimLink refuses a code that leads to no record.
func (s *Service) CheckClaimLink(ctx context.Context, code string) error {
	_, err := s.Claimable(s.DB.Read(ctx), code)
	return err
}

// Claimable finds the record to which a code leads. A link lasts only while its maker is a keeper.
func (s *Service) Claimable(r storage.Reader, code string) (Kept, error) {
	refusal := fault.Invalid("code", "bad_claim_link")
	link, err := r.ClaimLinkByHash(auth.HashSecret(code), s.DB.Estimate().Wall)
	if link == nil {
		return Kept{}, cmp.Or(err, error(refusal))
	}
	kept, err := Read(r, link.PlayerID)
	if err != nil {
		return Kept{}, err
	}
	maker, err := r.Player(link.MakerID)
	if err != nil {
		return Kept{}, err
	}
	if keeps, err := kept.isKeptBy(r, maker.ID, maker.Admin); !keeps {
		return Kept{}, cmp.Or(err, error(refusal))
	}
	return kept, nil
}
