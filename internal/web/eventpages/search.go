package eventpages

import (
	"net/url"

	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// ReadSearch reads the form that the list and the calendar share.
func ReadSearch(v *ui.Visit) reading.Search {
	search := reading.Search{
		Text: v.Form.Text("q"), Variant: v.Form.Text("variant"), Club: v.Form.Text("club"),
		Format: tournament.Format(v.Form.Text("format")), Status: storage.Status(v.Form.Text("status")),
	}
	switch v.Form.Text("role") {
	case "player":
		search.Player = v.Viewer.Username
	case "organiser":
		search.Organiser = v.Viewer.Username
	}
	return search
}

// withSearch is a path with this page's search.
func withSearch(v *ui.Visit, path string) string {
	address, search := url.URL{Path: path}, url.Values{}
	for _, name := range []string{"q", "variant", "club", "format", "status", "role"} {
		if value := v.Form.Text(name); value != "" {
			search.Set(name, value)
		}
	}
	address.RawQuery = search.Encode()
	return address.String()
}

// searchedClub is the name of the club to which a search is confined, or the id where there is none.
func searchedClub(v *ui.Visit, id string) string {
	club, err := v.App.Clubs.Get(v.Ctx, v.Viewer, id)
	if err != nil {
		return id
	}
	return club.Name
}
