package accounts

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	minUsername, maxUsername = 2, 32
	minPassword, maxPassword = 8, 256

	// registrationSetting is "closed" while no one may register.
	registrationSetting = "registration"
)

var (
	// A whole club may sign up from one address in one evening.
	registrations = limits.Rate{Name: "register", Burst: 100, Every: time.Minute}

	usernameForm = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)
	// Participants without an account have handles such as guest-7kq2.
	reservedUsername = regexp.MustCompile(`^(?i:guest|computer|deleted)(-|$)`)
)

// Credentials are what a player types to register or log in.
type Credentials struct {
	Username string `json:"username" doc:"2 to 32 letters, digits, dots, hyphens and underscores; unique regardless of case."`
	Password string `json:"password" doc:"8 to 256 characters."`
}

// CheckUsername accepts a name that an account may have, if it is free.
func CheckUsername(username string) error {
	switch err := fault.CheckLine("username", username, minUsername, maxUsername); {
	case err != nil:
		return err
	case !usernameForm.MatchString(username):
		return fault.Invalid("username", "bad_username")
	case reservedUsername.MatchString(username):
		return fault.Invalid("username", "reserved_username")
	}
	return nil
}

// UsernameTaken is the refusal of a name that someone has, or once had.
func UsernameTaken() error {
	taken := fault.Conflict("username_taken")
	taken.Field = "username"
	return taken
}

func checkPassword(field, password string) error {
	return fault.CheckLine(field, password, minPassword, maxPassword)
}

// normalise lets an accented password match however a keyboard composes it.
func normalise(password string) string { return norm.NFKC.String(password) }

// Register creates an account.
func (s *Service) Register(ctx context.Context, credentials Credentials, client Client) (players.Card, error) {
	return s.RegisterAs(ctx, auth.Actor{}, credentials, client)
}

// RegisterAs is Register, except that a visitor becomes the account, and so keeps all that they have played.
func (s *Service) RegisterAs(ctx context.Context, actor auth.Actor, credentials Credentials, client Client) (players.Card, error) {
	err := cmp.Or(CheckUsername(credentials.Username), checkPassword("password", credentials.Password))
	if err != nil {
		return players.Card{}, err
	}
	if err := s.admit(ctx, credentials.Username, client); err != nil {
		return players.Card{}, err
	}
	hash, err := s.HashPassword(ctx, "password", credentials.Password)
	if err != nil {
		return players.Card{}, err
	}
	var player *storage.Player
	err = s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		if actor.Visitor {
			player, err = s.promote(tx, actor.PlayerID, credentials.Username, hash)
			return err
		}
		player = &storage.Player{ID: ids.New(), Handle: credentials.Username, Kind: storage.Account, PasswordHash: hash, CreatedAt: tx.Now.Wall}
		return players.Add(tx, player)
	})
	switch {
	case storage.IsDuplicate(err):
		return players.Card{}, UsernameTaken()
	case err != nil:
		return players.Card{}, err
	}
	return players.CardOf(player), nil
}

// admit makes the checks that can spare the work of a hash.
func (s *Service) admit(ctx context.Context, username string, client Client) error {
	if open, err := s.RegistrationOpen(ctx); err != nil || !open {
		return cmp.Or[error](err, fault.Forbidden("registration_closed"))
	}
	if _, err := s.DB.Read(ctx).PlayerByHandle(username); !fault.Is(err, "not_found") {
		return cmp.Or(err, UsernameTaken())
	}
	return s.Limits.Attempt(ctx, registrations, limits.Network(client.Address))
}

// RegistrationOpen reports whether new accounts may be made.
func (s *Service) RegistrationOpen(ctx context.Context) (bool, error) {
	state, err := s.DB.Read(ctx).Setting(registrationSetting)
	return state != "closed", err
}

// SetRegistration lets people register, or stops them. The caller has checked who asks.
func (s *Service) SetRegistration(tx *storage.Tx, open bool) error {
	if open {
		return tx.SetSetting(registrationSetting, "open")
	}
	return tx.SetSetting(registrationSetting, "closed")
}
