package ui

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
)

// Known is SignedIn that lets a visitor in too.
func Known(h Handler) Handler {
	return func(v *Visit) error {
		if err := v.Viewer.RequireOrVisitor(auth.ScopeRead); err != nil {
			return err
		}
		return h(v)
	}
}

// Visiting is Known for a form that may be someone's first act: it makes a stranger a
// visitor, where the site takes them. Check what can be checked before calling it.
func Visiting(h Handler) Handler {
	return func(v *Visit) error {
		if v.Viewer.Known() {
			return h(v)
		}
		session, err := v.App.Accounts.VisitInBrowser(v.Ctx, v.Client())
		if fault.Is(err, "visitors_off") {
			return Known(h)(v)
		} else if err != nil {
			return err
		}
		v.KeepSession(session)
		if v.Viewer, err = v.App.Accounts.AuthenticateCookie(v.Ctx, session); err != nil {
			return err
		}
		return h(v)
	}
}

// MayVisit reports whether Visiting would let the viewer in.
func (v *Visit) MayVisit() (bool, error) {
	if v.Viewer.Known() {
		return true, nil
	}
	return v.App.Accounts.VisitorsWelcome(v.Ctx)
}
