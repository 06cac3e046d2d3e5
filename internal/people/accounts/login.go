package accounts

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

// Only failed logins count. One person's typing must not lock out the room,
// and a stranger must not easily lock out an account's owner.
var (
	failuresAtOneDoor   = limits.Rate{Name: "login", Burst: 10, Every: time.Minute}
	failuresFromNetwork = limits.Rate{Name: "login-network", Burst: 150, Every: 6 * time.Second}
	failuresOnAccount   = limits.Rate{Name: "login-account", Burst: 100, Every: 10 * time.Second}
)

// Tokens are the credentials of an API session.
type Tokens struct {
	AccessToken  string `json:"access_token"`
	RefreshToken string `json:"refresh_token" doc:"Good for one use."`
	TokenType    string `json:"token_type" enum:"Bearer"`
	ExpiresIn    int    `json:"expires_in" doc:"Seconds for which the access token is valid."`
}

// Login starts an API session.
func (s *Service) Login(ctx context.Context, credentials Credentials, client Client) (*Tokens, error) {
	session, secret, err := s.login(ctx, credentials, client, storage.APISession)
	if err != nil {
		return nil, err
	}
	return s.tokens(session, secret)
}

// LoginBrowser starts a browser session, and returns the value of its cookie.
func (s *Service) LoginBrowser(ctx context.Context, credentials Credentials, client Client) (string, error) {
	session, secret, err := s.login(ctx, credentials, client, storage.BrowserSession)
	if err != nil {
		return "", err
	}
	return credential(session, secret), nil
}

func (s *Service) login(
	ctx context.Context, credentials Credentials, client Client, kind storage.SessionKind,
) (session *storage.Session, secret string, err error) {
	username := strings.TrimSpace(credentials.Username)
	if err := fault.CheckLine("username", username, 1, maxUsername); err != nil {
		return nil, "", err
	}
	if err := fault.CheckLine("password", credentials.Password, 1, maxPassword); err != nil {
		return nil, "", err
	}
	player, err := s.DB.Read(ctx).PlayerByHandle(username)
	if err != nil && !fault.Is(err, "not_found") {
		return nil, "", err
	}
	if right, err := s.tryPassword(ctx, player, username, credentials.Password, client); err != nil {
		return nil, "", err
	} else if !right {
		return nil, "", fault.Unauthenticated("wrong_credentials")
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		current, err := tx.LockPlayer(player.ID)
		switch {
		case err != nil:
			return err
		case current.PasswordHash != player.PasswordHash:
			return fault.Unauthenticated("wrong_credentials")
		case current.Suspended:
			return fault.Forbidden("account_suspended")
		}
		session, secret, err = s.startSession(tx, player.ID, kind, auth.AllScopes(), client)
		return err
	})
	return session, secret, err
}

// tryPassword checks a password within the limits on failures.
func (s *Service) tryPassword(
	ctx context.Context, player *storage.Player, username, password string, client Client,
) (right bool, err error) {
	account, network := strings.ToLower(username), limits.Network(client.Address)
	count := func(apply func(*storage.Tx, limits.Rate, string) error) error {
		if !s.Limits.On() {
			return nil
		}
		return s.DB.Write(ctx, func(tx *storage.Tx) error {
			if err := apply(tx, failuresFromNetwork, network); err != nil {
				return err
			}
			if err := apply(tx, failuresOnAccount, account); err != nil {
				return err
			}
			return apply(tx, failuresAtOneDoor, account+" "+network)
		})
	}
	// Counting first keeps parallel guesses within the limit too.
	if err := count(s.Limits.Take); err != nil {
		return false, err
	}
	if right, err = s.isPassword(ctx, player, password); !right {
		return false, err
	}
	return true, count(s.Limits.Refund)
}

// ConfirmPassword has a player prove again who they are, before a grave change.
func (s *Service) ConfirmPassword(ctx context.Context, actor auth.Actor, field, password string, client Client) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	if err := fault.CheckLine(field, password, 1, maxPassword); err != nil {
		return err
	}
	player, err := s.DB.Read(ctx).Player(actor.PlayerID)
	if err != nil {
		return err
	}
	right, err := s.tryPassword(ctx, player, player.Handle, password, client)
	if err == nil && !right {
		return fault.Invalid(field, "wrong_password")
	}
	return err
}

// ForgetLoginFailures clears the counts that are kept under a username.
func (s *Service) ForgetLoginFailures(tx *storage.Tx, username string) error {
	account := strings.ToLower(username)
	if err := s.Limits.Forget(tx, failuresOnAccount, account); err != nil {
		return err
	}
	return s.Limits.Forget(tx, failuresAtOneDoor, account)
}
