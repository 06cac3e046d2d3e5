package schoolpages

import (
	"net/mail"
	"regexp"

	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/web/ui"
)

func showIdentityForm(v *ui.Visit) error {
	stored, err := v.App.Moderation.Identity(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	return v.Render("admin_site", stored)
}

func setIdentity(v *ui.Visit) error {
	change := identity.IdentityChange{
		Name: new(v.Form.Text("name")), Contact: new(v.Form.Text("contact")), Privacy: new(v.Form.Text("privacy")),
		Version: int64(v.Form.Number("version", 0)), SetsLogo: v.Form.Checked("remove_logo"),
	}
	logo, err := v.UploadedFile("logo")
	if v.Form.Reject(err); v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showIdentityForm)
	}
	if _, err := v.App.Moderation.SetIdentity(v.Ctx, v.Viewer, change, logo); err != nil {
		return v.Refuse(err, showIdentityForm)
	}
	return v.Done("/admin/site", "identity.saved")
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

func paragraphs(text string) []string { return blankLines.Split(text, -1) }

// contactLink writes to a contact that is an e-mail address, and is empty for any other.
func contactLink(contact string) string {
	if address, err := mail.ParseAddress(contact); err == nil {
		return "mailto:" + address.Address
	}
	return ""
}
