// Package following keeps the players and clubs that each player follows, and says who of them is
// there to be challenged. Nobody is told, or can read, who follows whom.
package following

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/followdb"
)

const maxPlayers = 500

// Service holds the rules of following.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core, challenges *lobby.Service) *Service {
	c.OnErase(func(tx *storage.Tx, playerID string) error { return followdb.Erase(tx, playerID) })
	c.ClubDeleted.Add(func(tx *storage.Tx, clubID string) error { return followdb.ForgetClub(tx, clubID) })
	challenges.BlockMade.Add(func(tx *storage.Tx, block storage.Block) error {
		if err := tx.Delete(&followdb.Follow{PlayerID: block.PlayerID, FollowedID: block.BlockedID}); err != nil {
			return err
		}
		return tx.Delete(&followdb.Follow{PlayerID: block.BlockedID, FollowedID: block.PlayerID})
	})
	return &Service{Core: c}
}

// Contact is someone whom the reader follows, or a member of a club that they follow.
type Contact struct {
	Player       players.Card `json:"player"`
	Followed     bool         `json:"followed" doc:"False for someone who is listed only through a club."`
	Online       bool         `json:"online" doc:"Never true of someone whom you may not challenge."`
	CanChallenge bool         `json:"can_challenge"`
}

// Offer says whether the reader follows something and, if not, whether they may.
type Offer struct{ Following, Allowed bool }

// refusePlayer lets one follow only an account that one could challenge.
func refusePlayer(r storage.Reader, actor auth.Actor, other *storage.Player) error {
	switch {
	case other.ID == actor.PlayerID:
		return fault.Invalid("player", "yourself")
	case other.Kind != storage.Account:
		return fault.Forbidden("cannot_follow", "Name", players.CardOf(other).Name)
	}
	err := lobby.CheckCanMeet(r, actor.PlayerID, other.ID)
	if fault.Is(err, "cannot_play_them") {
		return fault.Forbidden("cannot_follow", "Name", players.CardOf(other).Name)
	}
	return err
}

// change runs the actor's changes one at a time, so that a quota holds.
func (s *Service) change(ctx context.Context, actor auth.Actor, act func(*storage.Tx) error) error {
	if err := actor.Require(auth.ScopePlay); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(actor.PlayerID); err != nil {
			return err
		}
		return act(tx)
	})
}

// Follow makes the actor follow a player, or stop.
func (s *Service) Follow(ctx context.Context, actor auth.Actor, handle string, follow bool) error {
	return s.change(ctx, actor, func(tx *storage.Tx) error {
		if _, err := tx.See(actor, storage.PlayerSubject, handle); err != nil {
			return err
		}
		other, err := tx.PlayerByHandle(handle)
		if err != nil {
			return err
		}
		record := &followdb.Follow{PlayerID: actor.PlayerID, FollowedID: other.ID}
		if !follow {
			return tx.Delete(record)
		}
		followed, err := followdb.FollowedIDs(tx, actor.PlayerID)
		if err != nil || slices.Contains(followed, other.ID) {
			return err
		}
		if err := refusePlayer(tx.Reader, actor, other); err != nil {
			return err
		}
		if err := s.Limits.Quota("follows", len(followed), maxPlayers); err != nil {
			return err
		}
		return tx.Insert(record)
	})
}

// PlayerOffer says what Follow would let the actor do.
func (s *Service) PlayerOffer(ctx context.Context, actor auth.Actor, other players.Card) (Offer, error) {
	if actor.Require(auth.ScopePlay) != nil {
		return Offer{}, nil
	}
	r := s.DB.Read(ctx)
	followed, err := followdb.FollowedIDs(r, actor.PlayerID)
	if err != nil || slices.Contains(followed, other.ID) {
		return Offer{Following: true}, err
	}
	err = refusePlayer(r, actor, &storage.Player{ID: other.ID, Kind: other.Kind})
	if err != nil && !slices.Contains([]fault.Kind{fault.KindForbidden, fault.KindInvalid}, fault.From(err).Kind) {
		return Offer{}, err
	}
	return Offer{Allowed: err == nil}, nil
}

// Players lists those whom the actor follows, first those who are online.
func (s *Service) Players(ctx context.Context, actor auth.Actor, page paging.Request) (paging.List[Contact], error) {
	return list(actor, page, func(offset, limit int) ([]followdb.Contact, error) {
		return followdb.Followed(s.DB.Read(ctx), actor.PlayerID, offset, limit)
	})
}

// Online lists whom the actor can challenge now: the followed players, and then the members of the followed clubs.
func (s *Service) Online(ctx context.Context, actor auth.Actor, page paging.Request) (paging.List[Contact], error) {
	return list(actor, page, func(offset, limit int) ([]followdb.Contact, error) {
		return followdb.Online(s.DB.Read(ctx), actor.PlayerID, offset, limit)
	})
}

func list(actor auth.Actor, page paging.Request, find func(offset, limit int) ([]followdb.Contact, error)) (paging.List[Contact], error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return paging.List[Contact]{}, err
	}
	return paging.ByOffset(page, func(offset, limit int) ([]Contact, error) {
		found, err := find(offset, limit)
		contacts := make([]Contact, len(found))
		for i, c := range found {
			contacts[i] = Contact{players.CardOf(&c.Player), c.Followed, c.Connected && c.Reachable, c.Reachable}
		}
		return contacts, err
	})
}
