// Package moderation is what administrators do: handle reports, suspend and
// rename accounts, mark cheats, issue one-time links, close registration and name the site. Every act is logged.
package moderation

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/privacy"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/people/withdrawal"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
)

const maxNoteLength = 1000

// Operator is whoever runs a command on the database. They have no account, and may act on administrators.
var Operator = auth.Actor{PlayerID: "operator", Admin: true, Scopes: auth.AllScopes()}

func isOperator(actor auth.Actor) bool { return actor.PlayerID == Operator.PlayerID }

// Services are those through which administrators act.
type Services struct {
	Accounts   *accounts.Service
	Recovery   *recovery.Service
	Privacy    *privacy.Service
	Withdrawal *withdrawal.Service
	Identity   *identity.Copy
}

// Service holds the rules of moderation.
type Service struct {
	*core.Core
	uses Services
}

// New returns the service.
func New(c *core.Core, uses Services) *Service {
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.ErasePersonalData(playerID, "admin_acts") })
	c.OnErase(func(tx *storage.Tx, playerID string) error {
		return tx.Delete(&fairplaydb.CheatMark{PlayerID: playerID})
	})
	return &Service{Core: c, uses: uses}
}

// AdminAct is a line of the administrators' log.
type AdminAct struct {
	ID        string        `json:"id"`
	Act       string        `json:"act" enum:"suspend,withdraw,reinstate,rename,reset_link,delete,close_registration,open_registration,change_site,mark_cheat,unmark_cheat,give_back_points"`
	Admin     *players.Card `json:"admin,omitempty" doc:"Absent for the command line."`
	Player    *players.Card `json:"player,omitempty"`
	Text      string        `json:"text" doc:"The reason for a suspension or a mark, the name before a renaming, or the points given back."`
	CreatedAt time.Time     `json:"created_at"`
}

func logAct(tx *storage.Tx, actor auth.Actor, act, playerID, text string) error {
	line := &storage.AdminAct{ID: ids.New(), Act: act, PlayerID: playerID, Text: text, CreatedAt: tx.Now.Wall}
	if !isOperator(actor) {
		line.AdminID = actor.PlayerID
	}
	return tx.Insert(line)
}

// Acts lists what administrators have done, newest first; to one player if a handle is given.
func (s *Service) Acts(ctx context.Context, actor auth.Actor, handle string, page paging.Request) (paging.List[AdminAct], error) {
	if err := actor.RequireAdmin(); err != nil {
		return paging.List[AdminAct]{}, err
	}
	r, about := s.DB.Read(ctx), &storage.Player{}
	return paging.ByKey(page, func(a AdminAct) string { return a.ID }, func(w paging.Window) (acts []AdminAct, err error) {
		if handle != "" {
			if about, err = r.PlayerByHandle(handle); err != nil {
				return nil, err
			}
		}
		lines, err := r.AdminActs(about.ID, w)
		if err != nil {
			return nil, err
		}
		var named []string
		for _, line := range lines {
			named = append(named, line.AdminID, line.PlayerID)
		}
		cards, err := players.Cards(r, named...)
		for _, line := range lines {
			acts = append(acts, AdminAct{
				ID: line.ID, Act: line.Act, Admin: optionalCard(cards, line.AdminID), Player: optionalCard(cards, line.PlayerID),
				Text: line.Text, CreatedAt: line.CreatedAt.Time(),
			})
		}
		return acts, err
	})
}

func optionalCard(cards map[string]players.Card, id string) *players.Card {
	if card, found := cards[id]; found {
		return &card
	}
	return nil
}

// SetRegistration lets people register, or stops them.
func (s *Service) SetRegistration(ctx context.Context, actor auth.Actor, open bool) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	act := "close_registration"
	if open {
		act = "open_registration"
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := s.uses.Accounts.SetRegistration(tx, open); err != nil {
			return err
		}
		return logAct(tx, actor, act, "", "")
	})
}
