package apptest

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
)

// Cup is a tournament driven through the API.
type Cup struct {
	*Site
	ID, Path  string
	Organiser *Client
	// Reader is a stranger, unless a test chooses another.
	Reader *Client
}

// NewCup creates a tournament. Later plans override earlier ones.
func (c *Client) NewCup(plans ...JSON) Cup {
	c.Site.T.Helper()
	body := JSON{"name": "Test cup"}
	for _, plan := range plans {
		maps.Copy(body, plan)
	}
	id := c.Post("/tournaments", body).Want(http.StatusCreated).String("id")
	return Cup{Site: c.Site, ID: id, Path: "/tournaments/" + id, Organiser: c, Reader: c.Site.Stranger()}
}

// Desk posts an organiser's act to a path under the tournament's.
func (c Cup) Desk(path string, body any) *Response {
	c.T.Helper()
	return c.Organiser.Post(c.Path+path, body)
}

// Read gets a path under the tournament's.
func (c Cup) Read(path string) *Response {
	c.T.Helper()
	return c.Reader.On(c.Site).Get(c.Path + path).OK()
}

// Status is the tournament's.
func (c Cup) Status() string { return c.Read("").String("status") }

// Table writes the standings as "rank:name=points", with "/board points" for a team.
func (c Cup) Table() string {
	c.T.Helper()
	var texts []string
	for _, row := range List[events.Standing](c, "/standings") {
		text := fmt.Sprintf("%d:%s=%v", row.Rank, row.Participant.Name, row.Points)
		if row.BoardPoints != nil {
			text += fmt.Sprint("/", *row.BoardPoints)
		}
		texts = append(texts, text)
	}
	return Short(strings.Join(texts, " "))
}

// List follows the cursors of one of a tournament's lists to its end.
func List[T any](c Cup, path string) []T {
	c.T.Helper()
	if !strings.Contains(path, "?") {
		path += "?limit=200"
	}
	page := As[paging.List[T]](c.Read(path))
	items := page.Items
	for page.Next != nil {
		page = As[paging.List[T]](c.Read(path + "&cursor=" + *page.Next))
		items = append(items, page.Items...)
	}
	return items
}

// Short drops the prefix of test accounts from a text.
func Short(text string) string { return strings.ReplaceAll(text, "test-", "") }

// Expect ends the test unless a value is the wanted one.
func Expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}
