package apptest

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/damiera/damiera/internal/people/classes"
)

// Class makes accounts for a list of names, first name first, and returns their slips.
func (c *Client) Class(clubID, class string, names ...string) []classes.Slip {
	c.Site.T.Helper()
	path := "/clubs/" + clubID + "/pupils?order=first_name_first&class=" + url.QueryEscape(class)
	return As[struct{ Slips []classes.Slip }](c.Post(path, strings.Join(names, "\n")).Want(http.StatusCreated)).Slips
}

// Pupil makes an account in a class of the officer's club, gives it the tests' password, and logs in.
func (c *Client) Pupil(clubID, name string) *Client {
	c.Site.T.Helper()
	slip := c.Class(clubID, "Test class", name)[0]
	pupil := &Client{Site: c.Site, ID: slip.ID, Username: slip.Username}
	pupil.Token = pupil.Post("/sessions", JSON{"username": slip.Username, "password": slip.Password}).
		Want(http.StatusCreated).String("access_token")
	pupil.Do(http.MethodPut, "/me/password", JSON{"current_password": slip.Password, "new_password": Password}).Want(http.StatusNoContent)
	return pupil.Login()
}
