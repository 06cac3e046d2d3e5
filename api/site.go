package api

import (
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/pictures"
)

func siteRoutes(s *server) {
	handle(s, route{at: "GET /site", id: "getSite", tag: "Administration", summary: "Read the site's name, logo, contact and privacy text"},
		func(*call, *noInput) (identity.Identity, error) { return s.Identity.Current(), nil })
	change := forAdmins("PATCH /admin/site", "changeSite", "Set the site's name, contact or privacy text", "")
	change.maxBody = identity.MaxChangeBytes
	handle(s, change, func(c *call, in *withBody[identity.IdentityChange]) (identity.Identity, error) {
		return s.Moderation.SetIdentity(c, c.actor, in.Body, nil)
	})
	upload := forAdmins("PUT /admin/site/logo", "setSiteLogo", "Set the site's logo",
		"The body is a PNG, JPEG, GIF or WebP file, whatever its Content-Type.")
	upload.accepts, upload.maxBody = "image/png", pictures.MaxBytes
	handle(s, upload, func(c *call, _ *noInput) (identity.Identity, error) {
		file, err := c.wholeBody()
		if err != nil {
			return identity.Identity{}, err
		}
		return s.Moderation.SetIdentity(c, c.actor, identity.IdentityChange{}, file)
	})
	handle(s, forAdmins("DELETE /admin/site/logo", "removeSiteLogo", "Return to the standard logo", ""),
		func(c *call, _ *noInput) (identity.Identity, error) {
			return s.Moderation.SetIdentity(c, c.actor, identity.IdentityChange{SetsLogo: true}, nil)
		})
}
