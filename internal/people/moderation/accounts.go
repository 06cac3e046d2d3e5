package moderation

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

const maxPrefixLength = 40

// AccountStanding is an account in the administrators' list.
type AccountStanding struct {
	players.Card
	Admin     bool      `json:"admin"`
	Suspended bool      `json:"suspended"`
	CreatedAt time.Time `json:"created_at"`
}

// ManagedAccount is an account as administrators see it. Its e-mail address is not theirs to see.
type ManagedAccount struct {
	AccountStanding
	FormerUsernames []string `json:"former_usernames" doc:"In lower case."`
}

func standingOf(p *storage.Player) AccountStanding {
	return AccountStanding{Card: players.CardOf(p), Admin: p.Admin, Suspended: p.Suspended, CreatedAt: p.CreatedAt.Time()}
}

// Accounts lists the accounts whose usernames begin with prefix.
func (s *Service) Accounts(
	ctx context.Context, actor auth.Actor, prefix string, page paging.Request,
) (paging.List[AccountStanding], error) {
	if err := actor.RequireAdmin(); err != nil {
		return paging.List[AccountStanding]{}, err
	}
	if err := fault.CheckLine("prefix", prefix, 0, maxPrefixLength); err != nil {
		return paging.List[AccountStanding]{}, err
	}
	key := func(account AccountStanding) string { return strings.ToLower(account.Username) }
	return paging.ByKey(page, key, func(w paging.Window) (accounts []AccountStanding, err error) {
		found, err := s.DB.Read(ctx).AccountsByPrefix(prefix, w)
		for _, player := range found {
			accounts = append(accounts, standingOf(player))
		}
		return accounts, err
	})
}

func findAccount(r storage.Reader, handle string) (*storage.Player, error) {
	player, err := r.PlayerByHandle(handle)
	if err == nil && player.Kind != storage.Account {
		return nil, fault.NotFound("account")
	}
	return player, err
}

// Account finds an account by a present or former username.
func (s *Service) Account(ctx context.Context, actor auth.Actor, handle string) (*ManagedAccount, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	player, err := findAccount(r, handle)
	if err != nil {
		return nil, err
	}
	handles, err := r.Handles(player.ID)
	return &ManagedAccount{
		AccountStanding: standingOf(player),
		FormerUsernames: slices.DeleteFunc(handles, func(h string) bool { return strings.EqualFold(h, player.Handle) }),
	}, err
}
