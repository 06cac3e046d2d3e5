package accounts

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxTokenName = 60
	maxTokens    = 20
)

// TokenRequest asks for an API token.
type TokenRequest struct {
	Name   string       `json:"name" doc:"Up to 60 characters, to tell it from the others."`
	Scopes []auth.Scope `json:"scopes" doc:"Any of read, play, chat and organise."`
}

// Token is a named API token, which lasts until it is revoked.
type Token struct {
	ID        string       `json:"id"`
	Name      string       `json:"name"`
	Scopes    []auth.Scope `json:"scopes"`
	CreatedAt time.Time    `json:"created_at"`
	UsedAt    *time.Time   `json:"used_at" doc:"To the hour; null if never."`
	Token     string       `json:"token,omitempty" doc:"The secret. It is shown only when the token is made."`
}

func tokenOf(session *storage.Session) Token {
	return Token{
		ID: session.ID, Name: session.Name, Scopes: session.Scopes,
		CreatedAt: session.CreatedAt.Time(), UsedAt: session.UsedAt.Optional(),
	}
}

func (r TokenRequest) check() error {
	if err := fault.CheckLine("name", r.Name, 1, maxTokenName); err != nil {
		return err
	}
	if len(r.Scopes) == 0 {
		return fault.Invalid("scopes", "required")
	}
	for _, scope := range r.Scopes {
		if err := fault.CheckChoice("scopes", scope, auth.TokenScopes()...); err != nil {
			return err
		}
	}
	return nil
}

// CreateToken makes an API token.
func (s *Service) CreateToken(ctx context.Context, actor auth.Actor, request TokenRequest) (*Token, error) {
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return nil, err
	}
	if err := request.check(); err != nil {
		return nil, err
	}
	secret, hash := auth.NewSecret()
	session := &storage.Session{
		ID: ids.New(), PlayerID: actor.PlayerID, Kind: storage.TokenSession, SecretHash: hash,
		Name: strings.TrimSpace(request.Name),
		Scopes: slices.DeleteFunc(auth.TokenScopes(), func(scope auth.Scope) bool {
			return scope != auth.ScopeRead && !slices.Contains(request.Scopes, scope)
		}),
	}
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		others, err := tx.Sessions(actor.PlayerID, storage.TokenSession)
		if err != nil {
			return err
		}
		if err := s.Limits.Quota("tokens", len(others), maxTokens); err != nil {
			return err
		}
		session.CreatedAt = tx.Now.Wall
		return tx.Insert(session)
	})
	if err != nil {
		return nil, err
	}
	token := tokenOf(session)
	token.Token = credential(session, secret)
	return &token, nil
}

// Tokens lists the actor's API tokens, newest first.
func (s *Service) Tokens(ctx context.Context, actor auth.Actor) ([]Token, error) {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return nil, err
	}
	sessions, err := s.DB.Read(ctx).Sessions(actor.PlayerID, storage.TokenSession)
	tokens := make([]Token, len(sessions))
	for i := range sessions {
		tokens[i] = tokenOf(&sessions[i])
	}
	return tokens, err
}

// RevokeToken ends one of the actor's API tokens.
func (s *Service) RevokeToken(ctx context.Context, actor auth.Actor, id string) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		session, err := tx.LockSession(id)
		if err != nil {
			return err
		}
		if session == nil || session.PlayerID != actor.PlayerID || session.Kind != storage.TokenSession {
			return fault.NotFound("token")
		}
		return s.EndSession(tx, session)
	})
}
