package archivepages

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

// archiveAddress adds name, value pairs to a path, leaving out the empty ones.
func archiveAddress(path string, pairs ...any) string {
	query := url.Values{}
	for _, pair := range ui.Options(pairs...) {
		if pair.Label != "" {
			query.Set(pair.Value, pair.Label)
		}
	}
	if len(query) == 0 {
		return path
	}
	// Left as they are, these keep a position readable in the address bar.
	return path + "?" + strings.NewReplacer("%3A", ":", "%2C", ",").Replace(query.Encode())
}

// archiveDate writes as much of a date as is known.
func archiveDate(v *ui.Visit, date string) string {
	var year, month, day int
	known, _ := fmt.Sscanf(date, "%d-%d-%d", &year, &month, &day)
	if known < 2 {
		return date
	}
	text := fmt.Sprintf("%s %d", strings.Fields(v.T("time.months"))[month-1], year)
	if known == 3 {
		return fmt.Sprintf("%d %s", day, text)
	}
	return text
}

// archiveCount groups a large number's digits.
func archiveCount(v *ui.Visit, count int) string {
	text := strconv.Itoa(count)
	for at := len(text) - 3; at > 0 && count >= 10_000; at -= 3 {
		text = text[:at] + v.T("archive.thousands") + text[at:]
	}
	return text
}

func readFilter(f *ui.Form) archive.Filter {
	return archive.Filter{
		Player: f.Text("player"), Opponent: f.Text("opponent"), Color: f.Text("color"), Event: f.Text("event"),
		Variant: f.Text("variant"), Result: f.Text("result"), From: f.Text("from"), To: f.Text("to"),
		Opening: f.Text("opening"), FEN: f.Text("fen"), Collection: f.Text("collection"), Source: f.Text("source"),
	}
}

type archivePage struct {
	archive.Search
	Games      paging.List[archive.Summary]
	Within     *archive.Collection
	Download   string
	IsFiltered bool
}

func searchArchive(v *ui.Visit) error {
	page := archivePage{Search: archive.Search{Filter: readFilter(v.Form), Order: v.Form.Text("order")}}
	page.IsFiltered = page.Filter != archive.Filter{}
	show := func(v *ui.Visit) error { return v.Render("archive", page) }
	var err error
	if page.Collection != "" {
		if page.Within, err = v.App.Archive.Collection(v.Ctx, page.Collection); err != nil {
			return err
		}
	}
	if page.Games, err = v.App.Archive.Search(v.Ctx, page.Search, paging.Request{Cursor: v.Form.Text("cursor")}); err != nil {
		return v.Refuse(err, show)
	}
	var asked []any
	for name := range v.QueryParams() {
		if name != "cursor" {
			asked = append(asked, name, v.Form.Text(name))
		}
	}
	page.Download = archiveAddress("/api/v1/archive/pdn", asked...)
	return show(v)
}

func listCollections(v *ui.Visit) error {
	collections, err := v.App.Archive.Collections(v.Ctx, paging.Request{Cursor: v.Form.Text("cursor")})
	if err != nil {
		return err
	}
	return v.Render("archive_collections", collections)
}

func showCollection(v *ui.Visit) error {
	collection, err := v.App.Archive.Collection(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	search := archive.Search{Filter: archive.Filter{Collection: collection.ID}, Order: "oldest"}
	games, err := v.App.Archive.Search(v.Ctx, search, paging.Request{Cursor: v.QueryParam("cursor")})
	if err != nil {
		return err
	}
	return v.Render("archive_collection", map[string]any{
		"Collection": collection, "Games": games, "Manages": collection.ManagedBy(v.Viewer), "Refused": v.Refusal != nil,
	})
}

func renameCollection(v *ui.Visit) error {
	if _, err := v.App.Archive.RenameCollection(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("name")); err != nil {
		return v.Refuse(err, showCollection)
	}
	return v.Done("/archive/collections/"+v.Param("id"), "archive.collection.renamed")
}

func deleteCollection(v *ui.Visit) error {
	if err := v.App.Archive.DeleteCollection(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	return v.Done("/archive/collections", "archive.collection.deleted")
}
