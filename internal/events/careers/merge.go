package careers

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// A pair is a duplicate, and the participant who takes over all that it has.
type pair struct{ from, into persons.Kept }

// A pairFinder finds the two, or says why the actor may not join them.
type pairFinder func(storage.Reader) (pair, error)

// MergeRequest names the survivor of a merge.
type MergeRequest struct {
	Into      string `json:"into" maxLength:"100" doc:"The handle of the record that stays."`
	PreviewID string `json:"preview_id,omitempty" maxLength:"100" doc:"If given, the merge is refused unless the preview still holds."`
}

// PreviewMerge says what Merge would do, or gives its refusal.
func (s *Service) PreviewMerge(ctx context.Context, actor auth.Actor, handle, into string) (MergePreview, error) {
	return s.preview(ctx, actor, keptPair(actor, handle, into))
}

// Merge makes one of two records that the actor keeps. The duplicate's handle then leads to the survivor.
func (s *Service) Merge(ctx context.Context, actor auth.Actor, handle string, request MergeRequest) (persons.PersonRecord, error) {
	return s.join(ctx, actor, keptPair(actor, handle, request.Into), request.PreviewID)
}

func keptPair(actor auth.Actor, handle, into string) pairFinder {
	return func(r storage.Reader) (p pair, err error) {
		if p.from, err = persons.RequireKeeper(r, actor, handle); err != nil {
			return p, err
		}
		if err := fault.CheckLine("into", into, 1, maxHandle); err != nil {
			return p, err
		}
		if other, err := r.PlayerByHandle(into); err == nil && other.Kind == storage.Account {
			return p, fault.Conflict("merge_with_account")
		}
		if p.into, err = persons.RequireKeeper(r, actor, into); err == nil && p.into.PlayerID == p.from.PlayerID {
			return p, fault.Conflict("merge_with_self")
		}
		return p, err
	}
}

const maxHandle = 100

// ClaimRequest takes over the record to which a keeper's link leads.
type ClaimRequest struct {
	Code      string `json:"code" maxLength:"100"`
	ShowsName *bool  `json:"shows_name,omitempty" doc:"Whether to appear under the real name from now on. By default, as before."`
}

// PreviewClaim says what Claim would do, or gives its refusal.
func (s *Service) PreviewClaim(ctx context.Context, actor auth.Actor, code string) (MergePreview, error) {
	return s.preview(ctx, actor, s.claimedPair(actor, ClaimRequest{Code: code}))
}

// Claim merges a record into the actor's account.
func (s *Service) Claim(ctx context.Context, actor auth.Actor, request ClaimRequest) (persons.PersonRecord, error) {
	return s.join(ctx, actor, s.claimedPair(actor, request), "")
}

func (s *Service) claimedPair(actor auth.Actor, request ClaimRequest) pairFinder {
	return func(r storage.Reader) (p pair, err error) {
		if err := cmp.Or(actor.Require(auth.ScopeAccount), actor.RefusePupil()); err != nil {
			return p, err
		}
		if p.from, err = s.people.Claimable(r, request.Code); err != nil {
			return p, err
		}
		if p.into, err = persons.Read(r, actor.PlayerID); err != nil {
			return p, err
		}
		if p.into.Player.Kind != storage.Account {
			return p, fault.NotFound("player")
		}
		p.into.ShowsName = *cmp.Or(request.ShowsName, &p.into.ShowsName)
		return p, nil
	}
}

func (s *Service) join(ctx context.Context, actor auth.Actor, find pairFinder, previewID string) (record persons.PersonRecord, err error) {
	var p pair
	survey := func(r storage.Reader) (seen reach, err error) {
		if p, err = find(r); err != nil {
			return seen, err
		}
		seen.playerIDs = []string{p.from.PlayerID, p.into.PlayerID}
		seen.tournamentIDs, err = r.TournamentsEnteredBy(p.from.PlayerID)
		return seen, err
	}
	err = s.across(ctx, actor, survey, func(tx *storage.Tx, changes []*running.Change) error {
		preview, err := s.previewOf(tx.Reader, actor, p)
		if err != nil {
			return err
		}
		if previewID != "" && previewID != preview.ID {
			return fault.Conflict("record_changed")
		}
		if err := s.move(tx, changes, p); err != nil {
			return err
		}
		survivor, err := persons.Read(tx.Reader, p.into.PlayerID)
		if err == nil {
			record = survivor.Record()
		}
		return err
	})
	return record, err
}

func (s *Service) move(tx *storage.Tx, changes []*running.Change, p pair) error {
	fromID, intoID := p.from.PlayerID, p.into.PlayerID
	// First, so that those who hear of the lost name still find its games.
	if err := persons.Retire(s.Core, tx, p.from.Player); err != nil {
		return err
	}
	if err := s.Merged.Run(tx, core.Merge{FromID: fromID, IntoID: intoID}); err != nil {
		return err
	}
	if err := persons.Absorb(s.Core, tx, p.from, p.into); err != nil {
		return err
	}
	if err := s.Play.Reassign(tx, fromID, intoID); err != nil {
		return err
	}
	for _, c := range changes {
		if err := moveEntry(c, fromID, intoID); err != nil {
			return err
		}
		if err := c.Save(); err != nil {
			return err
		}
	}
	return tx.ReassignDeskActs(fromID, intoID)
}
