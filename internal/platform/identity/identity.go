// Package identity keeps the site's name, logo, contact and privacy page. Every
// process holds a copy, so that showing them costs no query.
package identity

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/storage"
)

// Limits of the texts.
const (
	MaxName    = 40
	MaxContact = 200
	MaxPrivacy = 20_000
	// MaxChangeBytes has room for all three, however a request escapes them.
	MaxChangeBytes = 256 << 10
)

const (
	defaultName = "Damiera"
	// refreshEvery bounds how long another process shows the old identity.
	refreshEvery = 2 * time.Second
)

// Identity is how the site presents itself.
type Identity struct {
	Name    string `json:"name"`
	Logo    string `json:"logo,omitempty" doc:"The path of a picture."`
	Contact string `json:"contact"`
	Privacy string `json:"privacy" doc:"The operator's own text. While it is empty, /privacy shows a standard one."`
	Version int64  `json:"version"`
}

// IdentityChange sets the texts that it names. An empty one returns to its default.
type IdentityChange struct {
	Name    *string `json:"name,omitempty" doc:"Up to 40 characters."`
	Contact *string `json:"contact,omitempty" doc:"One line of up to 200 characters, such as an e-mail address."`
	Privacy *string `json:"privacy,omitempty" doc:"Plain text of up to 20,000 characters. A blank line ends a paragraph."`
	Version int64   `json:"version,omitempty" doc:"If given, the change is refused unless this is the present version."`

	// SetsLogo replaces the logo with Logo, or for nil removes it.
	SetsLogo bool             `json:"-"`
	Logo     *storage.Picture `json:"-"`
}

// Read returns the stored identity.
func Read(r storage.Reader) (Identity, error) {
	stored, err := r.SiteIdentity()
	return Identity{
		Name: cmp.Or(stored.Name, defaultName), Logo: pictures.Path(stored.LogoID),
		Contact: stored.Contact, Privacy: stored.Privacy, Version: stored.Version,
	}, err
}

// Store makes a change. The caller has checked who asks.
func Store(tx *storage.Tx, change IdentityChange) error {
	if err := tx.TakeTurn("site identity"); err != nil {
		return err
	}
	stored, err := tx.SiteIdentity()
	if err != nil {
		return err
	}
	if change.Version != 0 && change.Version != stored.Version {
		return fault.Conflict("site_changed")
	}
	for text, given := range map[*string]*string{&stored.Name: change.Name, &stored.Contact: change.Contact, &stored.Privacy: change.Privacy} {
		if given != nil {
			*text = strings.TrimSpace(*given)
		}
	}
	err = cmp.Or(fault.CheckLine("name", stored.Name, 0, MaxName), fault.CheckLine("contact", stored.Contact, 0, MaxContact),
		fault.CheckText("privacy", stored.Privacy, 0, MaxPrivacy))
	if err == nil && change.SetsLogo {
		stored.LogoID, err = pictures.Replace(tx, stored.LogoID, change.Logo)
	}
	if err != nil {
		return err
	}
	stored.Version++
	return tx.Upsert(stored)
}

// Copy is one process's copy of the identity.
type Copy struct {
	db      *storage.DB
	current atomic.Pointer[Identity]
	// refreshing keeps an earlier reading from replacing a later one.
	refreshing sync.Mutex
}

// NewCopy reads the identity, and keeps it fresh while c runs.
func NewCopy(ctx context.Context, c *core.Core) (*Copy, error) {
	kept := &Copy{db: c.DB}
	c.Sweep("read the site's identity", refreshEvery, kept.Refresh)
	return kept, kept.Refresh(ctx)
}

// Current returns the identity as it was last read.
func (c *Copy) Current() Identity { return *c.current.Load() }

// Refresh reads it again.
func (c *Copy) Refresh(ctx context.Context) error {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	read, err := Read(c.db.Read(ctx))
	if err == nil {
		c.current.Store(&read)
	}
	return err
}
