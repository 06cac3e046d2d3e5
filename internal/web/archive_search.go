package web

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/paging"
)

func init() {
	addRoutes(func(r router) {
		r.get("/archive", searchArchive)
		r.get("/archive/collections", listCollections)
		r.get("/archive/collections/:id", showCollection)
		r.post("/archive/collections/:id/rename", signedIn(renameCollection))
		r.post("/archive/collections/:id/delete", signedIn(deleteCollection))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"archiveAddress": archiveAddress, "archiveDate": v.archiveDate, "archiveCount": v.archiveCount,
			"archiveScore": strings.NewReplacer("1/2", "½", "-", "–").Replace,
		}
	})
}

// archiveAddress adds name, value pairs to a path, leaving out the empty ones.
func archiveAddress(path string, pairs ...any) string {
	query := url.Values{}
	for _, pair := range options(pairs...) {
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
func (v *visit) archiveDate(date string) string {
	var year, month, day int
	known, _ := fmt.Sscanf(date, "%d-%d-%d", &year, &month, &day)
	if known < 2 {
		return date
	}
	text := fmt.Sprintf("%s %d", strings.Fields(v.t("time.months"))[month-1], year)
	if known == 3 {
		return fmt.Sprintf("%d %s", day, text)
	}
	return text
}

// archiveCount groups a large number's digits.
func (v *visit) archiveCount(count int) string {
	text := strconv.Itoa(count)
	for at := len(text) - 3; at > 0 && count >= 10_000; at -= 3 {
		text = text[:at] + v.t("archive.thousands") + text[at:]
	}
	return text
}

func (f *form) archiveFilter() archive.Filter {
	return archive.Filter{
		Player: f.text("player"), Opponent: f.text("opponent"), Color: f.text("color"), Event: f.text("event"),
		Variant: f.text("variant"), Result: f.text("result"), From: f.text("from"), To: f.text("to"),
		Opening: f.text("opening"), FEN: f.text("fen"), Collection: f.text("collection"), Source: f.text("source"),
	}
}

type archivePage struct {
	archive.Search
	Games      paging.List[archive.Summary]
	Within     *archive.Collection
	Download   string
	IsFiltered bool
}

func searchArchive(v *visit) error {
	page := archivePage{Search: archive.Search{Filter: v.form.archiveFilter(), Order: v.form.text("order")}}
	page.IsFiltered = page.Filter != archive.Filter{}
	show := func(v *visit) error { return v.render("archive", page) }
	var err error
	if page.Collection != "" {
		if page.Within, err = v.app.Archive.Collection(v.ctx, page.Collection); err != nil {
			return err
		}
	}
	if page.Games, err = v.app.Archive.Search(v.ctx, page.Search, paging.Request{Cursor: v.form.text("cursor")}); err != nil {
		return v.refuse(err, show)
	}
	var asked []any
	for name := range v.QueryParams() {
		if name != "cursor" {
			asked = append(asked, name, v.form.text(name))
		}
	}
	page.Download = archiveAddress("/api/v1/archive/pdn", asked...)
	return show(v)
}

func listCollections(v *visit) error {
	collections, err := v.app.Archive.Collections(v.ctx, paging.Request{Cursor: v.form.text("cursor")})
	if err != nil {
		return err
	}
	return v.render("archive_collections", collections)
}

func showCollection(v *visit) error {
	collection, err := v.app.Archive.Collection(v.ctx, v.Param("id"))
	if err != nil {
		return err
	}
	search := archive.Search{Filter: archive.Filter{Collection: collection.ID}, Order: "oldest"}
	games, err := v.app.Archive.Search(v.ctx, search, paging.Request{Cursor: v.QueryParam("cursor")})
	if err != nil {
		return err
	}
	return v.render("archive_collection", map[string]any{
		"Collection": collection, "Games": games, "Manages": collection.ManagedBy(v.viewer), "Refused": v.refusal != nil,
	})
}

func renameCollection(v *visit) error {
	if _, err := v.app.Archive.RenameCollection(v.ctx, v.viewer, v.Param("id"), v.form.text("name")); err != nil {
		return v.refuse(err, showCollection)
	}
	return v.done("/archive/collections/"+v.Param("id"), "archive.collection.renamed")
}

func deleteCollection(v *visit) error {
	if err := v.app.Archive.DeleteCollection(v.ctx, v.viewer, v.Param("id")); err != nil {
		return err
	}
	return v.done("/archive/collections", "archive.collection.deleted")
}
