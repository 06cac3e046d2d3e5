package accounts

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// VisitorLifetime is how long a visitor is kept after their last use of the site.
	VisitorLifetime = 7 * 24 * time.Hour
	// ClearVisitorJob is due when a visitor's time may be up. Package visitors handles it.
	ClearVisitorJob = "clear_visitor"
)

// A whole class may try the board from one address in one lesson.
var newVisitors = limits.Rate{Name: "visitor", Burst: 40, Every: time.Minute}

// VisitorTokens are the credentials of a new visitor.
type VisitorTokens struct {
	Tokens
	Username string `json:"username" doc:"The visitor's handle."`
}

// VisitorsWelcome reports whether a stranger may become a visitor. A site that takes no new accounts takes no visitors.
func (s *Service) VisitorsWelcome(ctx context.Context) (bool, error) {
	if s.noVisitors {
		return false, nil
	}
	return s.RegistrationOpen(ctx)
}

// Visit makes a visitor, with an API session.
func (s *Service) Visit(ctx context.Context, client Client) (*VisitorTokens, error) {
	visitor, session, secret, err := s.visit(ctx, client, storage.APISession)
	if err != nil {
		return nil, err
	}
	tokens, err := s.tokens(session, secret)
	return &VisitorTokens{Tokens: *tokens, Username: visitor.Handle}, err
}

// VisitInBrowser makes a visitor, and returns the value of their cookie.
func (s *Service) VisitInBrowser(ctx context.Context, client Client) (string, error) {
	_, session, secret, err := s.visit(ctx, client, storage.BrowserSession)
	if err != nil {
		return "", err
	}
	return credential(session, secret), nil
}

func (s *Service) visit(
	ctx context.Context, client Client, kind storage.SessionKind,
) (visitor *storage.Player, session *storage.Session, secret string, err error) {
	if welcome, err := s.VisitorsWelcome(ctx); err != nil || !welcome {
		return nil, nil, "", cmp.Or[error](err, fault.Forbidden("visitors_off"))
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		if err := s.Limits.Take(tx, newVisitors, limits.Network(client.Address)); err != nil {
			return err
		}
		visitor = players.NewVisitor(tx.Now.Wall)
		if err := players.Add(tx, visitor); err != nil {
			return err
		}
		if session, secret, err = s.startSession(tx, visitor.ID, kind, []auth.Scope{auth.ScopeRead, auth.ScopePlay}, client); err != nil {
			return err
		}
		return s.Jobs.Schedule(tx, ClearVisitorJob, visitor.ID, tx.Now.Wall.Add(VisitorLifetime))
	})
	return visitor, session, secret, err
}

// promote makes a visitor an account. Their session ends, since whoever holds it has not shown the password.
func (s *Service) promote(tx *storage.Tx, visitorID, username, passwordHash string) (*storage.Player, error) {
	player, err := tx.LockPlayer(visitorID)
	if err != nil {
		return nil, err
	}
	if player.Kind != storage.Visitor {
		return nil, fault.Conflict("visit_over")
	}
	// First, so that those who hear of it still find the games that were kept out of lists.
	if err := s.Renamed.Run(tx, []string{visitorID}); err != nil {
		return nil, err
	}
	if free, err := players.Promote(tx, player, username, passwordHash); err != nil || !free {
		return nil, cmp.Or(err, UsernameTaken())
	}
	s.Revoke(tx, visitorID)
	return player, s.EndLogins(tx, visitorID)
}

// RefuseStaleVisitor refuses a visitor's access token that has only to be refreshed. Taken for
// a stranger's, it would let them register and leave their games behind.
func (s *Service) RefuseStaleVisitor(ctx context.Context, token string) error {
	access, err := s.signer.Verify(token, time.Unix(0, 0))
	if err != nil || s.noVisitors {
		return nil
	}
	r := s.DB.Read(ctx)
	if session, err := r.Session(access.SessionID); session == nil {
		return err
	}
	player, err := r.Player(access.PlayerID)
	if err == nil && player.Kind == storage.Visitor {
		return fault.Unauthenticated("unauthenticated")
	}
	return err
}
