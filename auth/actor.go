package auth

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/platform/fault"
)

// Scope is a group of acts that a credential allows.
type Scope string

// The scopes. A login has them all; an API token has those chosen for it.
const (
	// ScopeRead reads the player's own challenges, games and notices. Every credential has it.
	ScopeRead Scope = "read"
	// ScopePlay challenges, moves and enters tournaments.
	ScopePlay Scope = "play"
	// ScopeChat reads and writes chat, blocks and reports.
	ScopeChat Scope = "chat"
	// ScopeOrganise creates and runs tournaments, and imports games. No pupil has it.
	ScopeOrganise Scope = "organise"
	// ScopeAccount changes the account itself, and administers. No API token has it.
	ScopeAccount Scope = "account"
)

// TokenScopes lists the scopes that an API token may be given.
func TokenScopes() []Scope { return []Scope{ScopeRead, ScopePlay, ScopeChat, ScopeOrganise} }

// AllScopes lists the scopes of a login.
func AllScopes() []Scope { return append(TokenScopes(), ScopeAccount) }

// Actor is whoever asks for something. The zero value is a stranger.
type Actor struct {
	PlayerID  string
	Username  string
	SessionID string
	Admin     bool
	Scopes    []Scope
	// PupilOf is the club that looks after the account of a pupil.
	PupilOf string
	// Visitor is set for someone who plays without having registered.
	Visitor bool
}

// Known reports whether the actor is an account or a visitor.
func (a Actor) Known() bool { return a.PlayerID != "" }

// SignedIn reports whether the actor has an account.
func (a Actor) SignedIn() bool { return a.Known() && !a.Visitor }

// Require refuses a stranger, a visitor, and a credential without the scope.
func (a Actor) Require(scope Scope) error {
	if a.Visitor {
		return fault.Forbidden("not_for_visitors")
	}
	return a.RequireOrVisitor(scope)
}

// RequireOrVisitor is Require for an act that a visitor may do too.
func (a Actor) RequireOrVisitor(scope Scope) error {
	switch {
	case !a.Known():
		return fault.Unauthenticated("unauthenticated")
	case scope != ScopeRead && !slices.Contains(a.Scopes, scope):
		return fault.Forbidden("missing_scope", "Scope", scope)
	case scope == ScopeOrganise:
		return a.RefusePupil()
	}
	return nil
}

// Pupil reports whether the actor's account was made for a class.
func (a Actor) Pupil() bool { return a.PupilOf != "" }

// RefusePupil refuses an account that was made for a class.
func (a Actor) RefusePupil() error {
	if a.Pupil() {
		return fault.Forbidden("not_for_pupils")
	}
	return nil
}

// RequireIndependent is Require for an act that a pupil may not do.
func (a Actor) RequireIndependent(scope Scope) error {
	return cmp.Or(a.Require(scope), a.RefusePupil())
}

// RequireAdmin refuses anyone but an administrator who has logged in.
func (a Actor) RequireAdmin() error {
	if err := a.Require(ScopeAccount); err != nil {
		return err
	}
	if !a.Admin {
		return fault.Forbidden("not_admin")
	}
	return nil
}
