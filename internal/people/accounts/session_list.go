package accounts

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Session is a place where a player is logged in.
type Session struct {
	ID        string              `json:"id"`
	Kind      storage.SessionKind `json:"kind" enum:"browser,api"`
	UserAgent string              `json:"user_agent"`
	Current   bool                `json:"current" doc:"Whether it made this request."`
	CreatedAt time.Time           `json:"created_at"`
	UsedAt    time.Time           `json:"used_at" doc:"To the hour."`
}

// Sessions lists where the actor is logged in, newest first.
func (s *Service) Sessions(ctx context.Context, actor auth.Actor) ([]Session, error) {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return nil, err
	}
	stored, err := s.DB.Read(ctx).Sessions(actor.PlayerID, storage.BrowserSession, storage.APISession)
	now, sessions := s.DB.Estimate().Wall, []Session{}
	for _, session := range stored {
		if session.ExpiresAt > now {
			sessions = append(sessions, Session{
				ID: session.ID, Kind: session.Kind, UserAgent: session.Name, Current: session.ID == actor.SessionID,
				CreatedAt: session.CreatedAt.Time(), UsedAt: session.UsedAt.Time(),
			})
		}
	}
	return sessions, err
}

// LogoutOf ends one of the actor's sessions.
func (s *Service) LogoutOf(ctx context.Context, actor auth.Actor, sessionID string) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		session, err := tx.LockSession(sessionID)
		if err != nil {
			return err
		}
		if session == nil || session.PlayerID != actor.PlayerID || session.Kind == storage.TokenSession {
			return fault.NotFound("session")
		}
		return s.EndSession(tx, session)
	})
}

// LogoutElsewhere ends all the actor's sessions but the one in use. API tokens stay.
func (s *Service) LogoutElsewhere(ctx context.Context, actor auth.Actor) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		sessions, err := tx.Sessions(actor.PlayerID, storage.BrowserSession, storage.APISession)
		for i := 0; err == nil && i < len(sessions); i++ {
			if sessions[i].ID != actor.SessionID {
				err = s.EndSession(tx, &sessions[i])
			}
		}
		return err
	})
}
