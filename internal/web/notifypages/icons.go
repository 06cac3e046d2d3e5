package notifypages

import (
	"fmt"
	"net/http"
	"path"
	"sync"

	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/web/ui"
)

// The sides of the installed site's icon.
const smallIcon, largeIcon = 192, 512

func standardIcon(side int) string { return ui.AssetPath(fmt.Sprintf("img/app-%d.png", side)) }

// iconPath changes with the logo, which is how a phone learns of a new one.
func iconPath(v *ui.Visit, side int) string {
	if logo := v.App.Identity.Current().Logo; logo != "" {
		return fmt.Sprintf("/icon-%d.png?v=%s", side, path.Base(logo))
	}
	return standardIcon(side)
}

// icon is the site's own logo at one size, drawn once for each logo.
type icon struct {
	side int

	mu    sync.Mutex
	logo  string
	drawn []byte
}

func (i *icon) show(v *ui.Visit) error {
	logo := v.App.Identity.Current().Logo
	if logo == "" {
		return v.Redirect(standardIcon(i.side))
	}
	drawn, err := i.of(v, logo)
	if err != nil {
		return err
	}
	v.Response().Header().Set("Cache-Control", "public, max-age=3600")
	return v.Blob(http.StatusOK, "image/png", drawn)
}

func (i *icon) of(v *ui.Visit, logo string) ([]byte, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.logo != logo {
		stored, err := v.App.DB.Read(v.Ctx).Picture(path.Base(logo))
		if err != nil {
			return nil, err
		}
		drawn, err := pictures.Icon(stored, i.side)
		if err != nil {
			return nil, err
		}
		i.logo, i.drawn = logo, drawn
	}
	return i.drawn, nil
}
